package tiles

import (
	"encoding/binary"
	"iter"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/quad"
)

// A slot is which of a tile's 3×3 blocks is meant.
type slot struct{ x, y int }

// locate returns where the block (x, y) is kept.
func locate(x, y int64) (at place, s slot) {
	at.x, s.x = divide(x)
	at.y, s.y = divide(y)
	return at, s
}

// divide splits a block's coordinate into a tile's and a slot's, rounding down.
func divide(block int64) (tile int64, rest int) {
	tile = block / sideBlocks
	if block%sideBlocks < 0 {
		tile--
	}
	return tile, int(block - tile*sideBlocks)
}

// row returns a row of a tile, with its leftmost cell in bit 0.
func row(rows *kernel.TileRows, y int) uint32 {
	return binary.LittleEndian.Uint32(rows[rowBytes*y:]) >> margin
}

// blockBits returns the cells of one of a tile's blocks.
func blockBits(rows *kernel.TileRows, s slot) (block uint64) {
	for y := range cells.BlockSide {
		line := uint8(row(rows, cells.BlockSide*s.y+y) >> (cells.BlockSide * s.x))
		block |= uint64(line) << (cells.BlockSide * y)
	}
	return block
}

// Block returns the block at a place.
func (f *Field) Block(x, y int64) cells.Block {
	at, s := locate(x, y)
	return cells.Block{X: x, Y: y, Bits: blockBits(f.tiles[f.find(at)].Cells(f.present), s)}
}

// Blocks yields the blocks of an area that have a cell.
func (f *Field) Blocks(within cells.Area) iter.Seq[cells.Block] {
	return func(yield func(cells.Block) bool) {
		for t := range f.tilesIn(within) {
			if !f.yieldBlocks(t, within, yield) {
				return
			}
		}
	}
}

// tilesIn yields the tiles that touch an area. It looks up each place, or goes through all tiles if those are fewer.
func (f *Field) tilesIn(within cells.Area) iter.Seq[*tile] {
	first, _ := locate(within.Left, within.Top)
	last, _ := locate(within.Right, within.Bottom)
	places := cells.Area{Left: first.x, Top: first.y, Right: last.x, Bottom: last.y}
	return func(yield func(*tile) bool) {
		if float64(last.x-first.x+1)*float64(last.y-first.y+1) > float64(len(f.tiles)) {
			for i := range f.tiles {
				t := &f.tiles[i]
				if places.Has(t.X, t.Y) && !yield(t) {
					return
				}
			}
			return
		}
		for y := first.y; y <= last.y; y++ {
			for x := first.x; x <= last.x; x++ {
				i := f.find(place{x, y})
				if i != 0 && !yield(&f.tiles[i]) {
					return
				}
			}
		}
	}
}

// BlocksAfter yields the rest of a block's tile, and then the tiles that follow it in memory.
func (f *Field) BlocksAfter(last cells.Block) iter.Seq[cells.Block] {
	return func(yield func(cells.Block) bool) {
		at, _ := locate(last.X, last.Y)
		first := int(f.find(at))
		more := f.yieldBlocks(&f.tiles[first], cells.Everywhere, func(b cells.Block) bool {
			seen := b.Y < last.Y || b.Y == last.Y && b.X <= last.X
			return seen || yield(b)
		})
		for i := first + 1; more && i < len(f.tiles); i++ {
			more = f.yieldBlocks(&f.tiles[i], cells.Everywhere, yield)
		}
	}
}

// yieldBlocks yields, row by row, a tile's blocks that are in an area and have a cell. It returns false if yield did.
func (f *Field) yieldBlocks(t *tile, within cells.Area, yield func(cells.Block) bool) bool {
	rows := t.Cells(f.present)
	for y := range sideBlocks {
		var columns uint32
		for line := range cells.BlockSide {
			columns |= row(rows, cells.BlockSide*y+line)
		}
		for x := range sideBlocks {
			b := cells.Block{X: sideBlocks*t.X + int64(x), Y: sideBlocks*t.Y + int64(y)}
			if uint8(columns>>(cells.BlockSide*x)) == 0 || !within.Has(b.X, b.Y) {
				continue
			}
			b.Bits = blockBits(rows, slot{x, y})
			if !yield(b) {
				return false
			}
		}
	}
	return true
}

// Empty reports whether every cell is dead.
func (f *Field) Empty() bool {
	for i := range f.tiles {
		if !isEmpty(f.tiles[i].Cells(f.present)) {
			return false
		}
	}
	return true
}

// Population returns the number of live cells.
func (f *Field) Population() *big.Int { return big.NewInt(f.population()) }

func (f *Field) population() (n int64) {
	for i := range f.tiles {
		rows := f.tiles[i].Cells(f.present)
		for y := 0; y < side; y += 2 {
			twoRows := binary.LittleEndian.Uint64(rows[rowBytes*y:])
			n += int64(bits.OnesCount64(twoRows))
		}
	}
	return n
}

// Box returns the smallest box that holds the live cells. Only the outermost tiles are read block by block.
func (f *Field) Box() cells.Box {
	places := f.occupiedPlaces()
	var extent cells.Extent
	add := func(b cells.Block) bool {
		extent.Add(b)
		return true
	}
	for i := range f.tiles {
		t := &f.tiles[i]
		if t.X == places.Left || t.X == places.Right || t.Y == places.Top || t.Y == places.Bottom {
			f.yieldBlocks(t, cells.Everywhere, add)
		}
	}
	return extent.Box()
}

// occupiedPlaces returns the smallest area, counted in tiles, that holds the live cells.
func (f *Field) occupiedPlaces() cells.Area {
	all := cells.Everywhere
	a := cells.Area{Left: all.Right, Top: all.Bottom, Right: all.Left, Bottom: all.Top} // inside out, so that it has nothing
	for i := range f.tiles {
		t := &f.tiles[i]
		if !a.Has(t.X, t.Y) && !isEmpty(t.Cells(f.present)) {
			a = cells.Area{Left: min(a.Left, t.X), Top: min(a.Top, t.Y), Right: max(a.Right, t.X), Bottom: max(a.Bottom, t.Y)}
		}
	}
	return a
}

// Tree copies the cells to a quadtree, or returns nil if that takes more than maxBytes.
func (f *Field) Tree(maxBytes int64) *quad.Tree {
	return quad.FromBlocks(f.Blocks(cells.Everywhere), maxBytes)
}
