package ships

import (
	"iter"
	"slices"

	"github.com/life/life/internal/cells"
)

// Nothing here changes the fleet, so any number of goroutines may read it at once.
// Ships are far enough from each other, and from the engine's cells, that no block has cells of two.

// mostBlocks is the most that one ship can lie in.
const mostBlocks = (MostSide/cells.BlockSide + 1) * (MostSide/cells.BlockSide + 1)

// cellsOf returns a ship's present cells, and where their top left is.
func (f *Fleet) cellsOf(i ID) (Shape, Point) {
	b := &f.bodies[i]
	shape, moved := b.kind.after(f.now - b.added)
	return shape, b.liftedAt.plus(moved)
}

// appendBlocks appends a body's blocks, which are none unless it is a ship.
func (f *Fleet) appendBlocks(dst []cells.Block, i ID) []cells.Block {
	if f.bodies[i].kind == nil {
		return dst
	}
	shape, at := f.cellsOf(i)
	return shape.appendBlocks(dst, at)
}

// Population returns the number of the ships' cells.
func (f *Fleet) Population() (n int64) {
	for i := range f.bodies {
		if f.bodies[i].kind != nil {
			shape, _ := f.cellsOf(ID(i))
			n += int64(len(shape))
		}
	}
	return n
}

// Block returns the ships' cells in the block at a place.
func (f *Fleet) Block(x, y int64) cells.Block {
	b, _ := f.find(x, y)
	return b
}

// find is Block that also returns the ship, or 0 if there is none.
func (f *Fleet) find(x, y int64) (cells.Block, ID) {
	var ids [4]ID
	var blocks [mostBlocks]cells.Block
	for _, i := range f.shipsNear(ids[:0], cells.Area{Left: x, Top: y, Right: x, Bottom: y}) {
		for _, b := range f.appendBlocks(blocks[:0], i) {
			if b.X == x && b.Y == y {
				return b, i
			}
		}
	}
	return cells.Block{X: x, Y: y}, 0
}

// shipsNear appends the ships that may have a cell in an area, and any that have been recalled from there.
func (f *Fleet) shipsNear(dst []ID, a cells.Area) []ID {
	const reach = 3 * Range / cells.BlockSide
	cell := func(block int64) int64 { return cells.BlockSide * min(max(block, -reach), reach) }
	corners := Box{Point{cell(a.Left), cell(a.Top)}, Point{cell(a.Right) + cells.BlockSide, cell(a.Bottom) + cells.BlockSide}}
	return f.allNear(dst, corners.inUnits())
}

// Blocks yields the ships' blocks that are in an area.
func (f *Fleet) Blocks(within cells.Area) iter.Seq[cells.Block] {
	const smallSide = 512 // blocks; in a larger area, going through all ships spares a long list
	return func(yield func(cells.Block) bool) {
		if uint64(within.Right-within.Left) > smallSide || uint64(within.Bottom-within.Top) > smallSide {
			f.yieldFrom(0, within, yield)
			return
		}
		var blocks [mostBlocks]cells.Block
		for _, i := range f.shipsNear(nil, within) {
			if !yieldWithin(f.appendBlocks(blocks[:0], i), within, yield) {
				return
			}
		}
	}
}

// BlocksAfter yields what Blocks would for the whole plane after one of its blocks.
func (f *Fleet) BlocksAfter(last cells.Block) iter.Seq[cells.Block] {
	return func(yield func(cells.Block) bool) {
		_, i := f.find(last.X, last.Y)
		blocks := f.appendBlocks(nil, i)
		seen := 1 + slices.IndexFunc(blocks, func(b cells.Block) bool { return b.X == last.X && b.Y == last.Y })
		if yieldWithin(blocks[seen:], cells.Everywhere, yield) {
			f.yieldFrom(i+1, cells.Everywhere, yield)
		}
	}
}

// yieldFrom yields the blocks in an area of the ships from one on.
func (f *Fleet) yieldFrom(first ID, within cells.Area, yield func(cells.Block) bool) {
	var blocks [mostBlocks]cells.Block
	for i := first; int(i) < len(f.bodies); i++ {
		if !yieldWithin(f.appendBlocks(blocks[:0], i), within, yield) {
			return
		}
	}
}

func yieldWithin(blocks []cells.Block, within cells.Area, yield func(cells.Block) bool) bool {
	for _, b := range blocks {
		if within.Has(b.X, b.Y) && !yield(b) {
			return false
		}
	}
	return true
}
