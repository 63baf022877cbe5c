[M2] (life)
#R Fall
#TABLE @RULE Fall
#TABLE @TABLE
#TABLE n_states:3
#TABLE neighborhood:vonNeumann
#TABLE symmetries:none
#TABLE var s={1,2}
#TABLE var a={0,1,2}
#TABLE var b={a}
#TABLE var c={a}
#TABLE 0,s,a,b,c,s
#TABLE s,a,b,0,c,0
#TABLE @NAMES
#TABLE 1 sand
#TABLE 2 stone
#TABLE @COLORS
#TABLE 1 200 180 0
1 0 0 1 2
1 2 0 0 0
2 1 0 0 2
3 0 3 0 0
4 0 0 4 0
