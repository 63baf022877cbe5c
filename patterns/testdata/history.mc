[M2] (life)
#HISTORY
#R LifeHistory
1 0 0 1 2
1 5 0 0 0
2 1 0 0 2
3 0 3 0 0
4 0 0 4 0
