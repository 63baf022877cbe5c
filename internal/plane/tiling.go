package plane

import (
	"iter"

	"github.com/life/life/internal/cells"
)

// A Place is a position counted in tiles.
type Place struct{ X, Y int64 }

// Plus returns the sum of two places.
func (p Place) Plus(q Place) Place { return Place{p.X + q.X, p.Y + q.Y} }

// Around lists the directions to a tile's neighbours.
var Around = [8]Place{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// Opposite returns the index in [Around] of the direction that leads back.
func Opposite(direction int) int { return len(Around) - 1 - direction }

// A Tiling is a plane that is held as numbered tiles of one size. Tile 0, like any that is not in use, has no cells.
// The functions here make most of a [Reader] of one.
type Tiling interface {
	// Numbers returns one more than the highest number of a tile.
	Numbers() int
	// PlaceOf returns where a tile is.
	PlaceOf(tile int) Place
	// Find returns the tile at a place, or 0.
	Find(at Place) int
	// Locate returns the place of the tile that would hold the block (x, y).
	Locate(x, y int64) Place
	// HasCells reports whether any of a tile's cells is not dead.
	HasCells(tile int) bool
	// YieldBlocks yields, row by row, a tile's blocks that are in an area and have a cell. It returns false if yield did.
	YieldBlocks(tile int, within cells.Area, yield func(cells.Block) bool) bool
}

// TiledBlocks yields the blocks of an area that have a cell. It looks up each place, or goes through all tiles if those are fewer.
func TiledBlocks(t Tiling, within cells.Area) iter.Seq[cells.Block] {
	first, last := t.Locate(within.Left, within.Top), t.Locate(within.Right, within.Bottom)
	places := cells.Area{Left: first.X, Top: first.Y, Right: last.X, Bottom: last.Y}
	across, down := float64(uint64(last.X-first.X))+1, float64(uint64(last.Y-first.Y))+1
	return func(yield func(cells.Block) bool) {
		if across*down > float64(t.Numbers()) {
			for tile := range t.Numbers() {
				at := t.PlaceOf(tile)
				if places.Has(at.X, at.Y) && !t.YieldBlocks(tile, within, yield) {
					return
				}
			}
			return
		}
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				tile := t.Find(Place{x, y})
				if tile != 0 && !t.YieldBlocks(tile, within, yield) {
					return
				}
			}
		}
	}
}

// TiledBlocksAfter yields the rest of a block's tile, and then the tiles with higher numbers.
func TiledBlocksAfter(t Tiling, last cells.Block) iter.Seq[cells.Block] {
	return func(yield func(cells.Block) bool) {
		first := t.Find(t.Locate(last.X, last.Y))
		more := t.YieldBlocks(first, cells.Everywhere, func(b cells.Block) bool {
			seen := b.Y < last.Y || b.Y == last.Y && b.X <= last.X
			return seen || yield(b)
		})
		for tile := first + 1; more && tile < t.Numbers(); tile++ {
			more = t.YieldBlocks(tile, cells.Everywhere, yield)
		}
	}
}

// TiledEmpty reports whether every cell is dead.
func TiledEmpty(t Tiling) bool {
	for tile := range t.Numbers() {
		if t.HasCells(tile) {
			return false
		}
	}
	return true
}

// TiledExtent returns the extent of the cells. Only the outermost tiles are read block by block.
func TiledExtent(t Tiling) *cells.Extent {
	places := occupiedPlaces(t)
	var extent cells.Extent
	add := func(b cells.Block) bool {
		extent.Add(b)
		return true
	}
	for tile := range t.Numbers() {
		at := t.PlaceOf(tile)
		if at.X == places.Left || at.X == places.Right || at.Y == places.Top || at.Y == places.Bottom {
			t.YieldBlocks(tile, cells.Everywhere, add)
		}
	}
	return &extent
}

// occupiedPlaces returns the smallest area, counted in tiles, that holds the cells.
func occupiedPlaces(t Tiling) cells.Area {
	all := cells.Everywhere
	a := cells.Area{Left: all.Right, Top: all.Bottom, Right: all.Left, Bottom: all.Top} // inside out, so that it has nothing
	for tile := range t.Numbers() {
		at := t.PlaceOf(tile)
		if !a.Has(at.X, at.Y) && t.HasCells(tile) {
			a = cells.Area{Left: min(a.Left, at.X), Top: min(a.Top, at.Y), Right: max(a.Right, at.X), Bottom: max(a.Bottom, at.Y)}
		}
	}
	return a
}
