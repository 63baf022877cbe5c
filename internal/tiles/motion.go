package tiles

import "math"

// This file is the geometry of boxes that move. Times count passes.

const (
	// Cells this far apart do not affect each other within a pass: each side spreads by a cell
	// in each generation, and a dead cell still lies between them.
	safeGap = 2*maxStride + 2

	farthestTile = 1 << 40 // no ship is lifted beyond it, and no sum overflows
	forever      = math.MaxInt64 / 2
)

// A point is a cell's x and y, where tile (0, 0) starts at (0, 0).
type point [2]int64

func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1]} }

// after returns where p is after moving for some time.
func (p point) after(time int64, velocity point) point {
	return point{p[0] + time*velocity[0], p[1] + time*velocity[1]}
}

// A box is the cells from one corner to the other, both included.
type box struct{ first, last point }

var noBox = box{point{forever, forever}, point{-forever, -forever}}

func (b box) union(c box) box {
	return box{
		point{min(b.first[0], c.first[0]), min(b.first[1], c.first[1])},
		point{max(b.last[0], c.last[0]), max(b.last[1], c.last[1])},
	}
}

func (b box) holds(c box) bool {
	return b.first[0] <= c.first[0] && b.first[1] <= c.first[1] && c.last[0] <= b.last[0] && c.last[1] <= b.last[1]
}

// box returns the tile's cells. It counts a tile that is very far away as nearer, which is the safe side.
func (t *tile) box() box {
	const limit = farthestTile << 10
	x := side * min(max(t.X, -limit), limit)
	y := side * min(max(t.Y, -limit), limit)
	return box{point{x, y}, point{x + side - 1, y + side - 1}}
}

// passesApart returns for how many passes a stays clear of b, if in each it moves
// by velocity relative to b, and b spreads by some cells on every side.
func passesApart(a, b box, velocity point, spread int64) (passes int64) {
	if b == noBox {
		return forever
	}
	// A gap on any one side keeps them apart.
	for axis, v := range velocity {
		before := gapLasts(b.first[axis]-a.last[axis], spread+v)
		behind := gapLasts(a.first[axis]-b.last[axis], spread-v)
		passes = max(passes, before, behind)
	}
	return passes
}

// gapLasts returns for how many passes a gap stays safe, if it closes by some cells in each.
func gapLasts(gap, closing int64) int64 {
	switch {
	case gap < safeGap:
		return 0
	case closing <= 0:
		return forever
	}
	return (gap - safeGap) / closing
}
