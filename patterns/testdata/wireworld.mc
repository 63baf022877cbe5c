[M2] (life)
#R WireWorld
1 0 0 1 2
1 3 0 0 0
2 1 0 0 2
3 0 3 0 0
4 0 0 4 0
