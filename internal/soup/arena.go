package soup

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// A pass steps each tile that is awake, in place. A tile whose window is as it was a pass ago would come out
// as it is, and so sleeps. That covers still lifes, and every oscillator whose period divides a pass.
//
//	┌───────────────┐
//	│  ┌─────────┐  │   A window is a tile of 24×24 cells, and 4 of its neighbours' on each side.
//	│  │  tile   │  │   Each generation spoils a cell on every side, so a pass is 4 generations.
//	│  └─────────┘  │
//	└─── window ────┘
const (
	windowSide      = 32
	margin          = 4
	tileSide        = windowSide - 2*margin
	passGenerations = margin
	rowBytes        = windowSide / 8

	// arenaSide is the tiles across an arena. A row of them has its flags in one word,
	// and an odd number keeps a column of them from crowding one set of the cache.
	arenaSide  = 47
	arenaTiles = arenaSide * arenaSide

	// rim has a bit for the two tiles at each end of a line. The outer ones lack neighbours,
	// so a soup is given up as soon as it has stepped one of the inner.
	rimTiles = 2
	rim      = 1<<rimTiles - 1 | (1<<rimTiles-1)<<(arenaSide-rimTiles)
)

// inner is the cells of an arena that no window on the rim holds.
var inner = image.Rect(0, 0, arenaSide*tileSide, arenaSide*tileSide).Inset(rimTiles*tileSide + margin)

// An arena is the cells of one soup. Its top left cell is (0, 0).
type arena struct {
	tiles []kernel.Tile // row by row; only buffer 0 is used
	first uint32        // the index of tiles[0] among the tiles of all arenas

	awake     tileSet // to be stepped in the next pass
	awakeRows uint64  // a bit for each row that has such a tile

	touched                     tileSet // ever stepped, which includes every tile with a cell in its window
	touchedRows, touchedColumns uint64
}

// A tileSet has bit x of word y set for the tile (x, y).
// Its length lets the compiler see that any three rows from a bit number are in range.
type tileSet [64 + 2]uint64

// link makes an arena of some of all the tiles, and tells each who its neighbours are.
func (a *arena) link(all []kernel.Tile, first int) {
	a.tiles, a.first = all[first:][:arenaTiles], uint32(first)
	for y := 1; y < arenaSide-1; y++ {
		for x := 1; x < arenaSide-1; x++ {
			own := a.first + uint32(y*arenaSide+x)
			above, below := own-arenaSide, own+arenaSide
			all[own].Neighbors = [8]uint32{above - 1, above, above + 1, own - 1, own + 1, below - 1, below, below + 1}
		}
	}
}

// reset empties the arena.
func (a *arena) reset() {
	for rows := a.touchedRows | a.awakeRows; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		for columns := a.touched[y] | a.awake[y]; columns != 0; columns &= columns - 1 {
			*a.tile(bits.TrailingZeros64(columns), y) = kernel.TileRows{}
		}
		a.touched[y], a.awake[y] = 0, 0
	}
	a.awakeRows, a.touchedRows, a.touchedColumns = 0, 0, 0
}

func (a *arena) tile(x, y int) *kernel.TileRows { return a.tiles[y*arenaSide+x].Cells(0) }

// corner returns the top left cell of one of the arena's tiles, given its index among all.
func (a *arena) corner(index uint32) image.Point {
	index -= a.first
	return image.Pt(int(index%arenaSide), int(index/arenaSide)).Mul(tileSide)
}

// tilesOf returns the arena's tiles that hold any of a box of cells.
func tilesOf(box image.Rectangle) image.Rectangle {
	const last = arenaSide*tileSide - 1
	tileOf := func(cell int) int { return int(uint(min(max(cell, 0), last)) / tileSide) }
	return image.Rectangle{
		Min: image.Pt(tileOf(box.Min.X), tileOf(box.Min.Y)),
		Max: image.Pt(tileOf(box.Max.X-1)+1, tileOf(box.Max.Y-1)+1),
	}
}

// span returns a word with the bits from one up to another.
func span(from, to int) uint64 { return 1<<to - 1<<from }

// toggle flips the cells of a shape of some size, with its top left at a place, and wakes the tiles that see them.
// The shape must lie within inner.
func (a *arena) toggle(s *shape, size, at image.Point) {
	box := image.Rectangle{Min: at, Max: at.Add(size)}
	tiles := tilesOf(box)
	for y, row := range s[:box.Dy()] {
		y += at.Y
		cells := uint64(row) << (at.X % tileSide)
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			bytes := a.tile(x, y/tileSide)[y%tileSide*rowBytes:]
			flipped := uint32(cells&span(0, tileSide)) << margin
			binary.LittleEndian.PutUint32(bytes, binary.LittleEndian.Uint32(bytes)^flipped)
			cells >>= tileSide
		}
	}
	seeing := tilesOf(box.Inset(-margin))
	for y := seeing.Min.Y; y < seeing.Max.Y; y++ {
		a.awake[y] |= span(seeing.Min.X, seeing.Max.X)
	}
	a.awakeRows |= span(seeing.Min.Y, seeing.Max.Y)
}

// population returns the number of live cells in a box.
func (a *arena) population(box image.Rectangle) (n int) {
	tiles := tilesOf(box)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		top, bottom := max(box.Min.Y-y*tileSide, 0), min(box.Max.Y-y*tileSide, tileSide)
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			left, right := max(box.Min.X-x*tileSide, 0), min(box.Max.X-x*tileSide, tileSide)
			if left >= right {
				continue
			}
			rows, columns := a.tile(x, y), uint32(span(left, right))<<margin
			for row := top; row < bottom; row++ {
				if cells := binary.LittleEndian.Uint32(rows[row*rowBytes:]) & columns; cells != 0 {
					n += bits.OnesCount32(cells)
				}
			}
		}
	}
	return n
}

// appendCells appends the live cells of a rectangle of tiles, tile by tile.
func (a *arena) appendCells(list []image.Point, tiles image.Rectangle) []image.Point {
	tiles = tiles.Intersect(image.Rect(0, 0, arenaSide, arenaSide))
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			var cells shape
			for row := range tileSide {
				cells[row] = binary.LittleEndian.Uint32(a.tile(x, y)[row*rowBytes:]) >> margin
			}
			list = cells.appendCells(list, image.Pt(x, y).Mul(tileSide))
		}
	}
	return list
}

// mayChange reports whether the next pass may change a cell in a box.
func (a *arena) mayChange(box image.Rectangle) bool {
	tiles := tilesOf(box)
	var columns uint64
	for _, row := range a.awake[tiles.Min.Y:tiles.Max.Y] {
		columns |= row
	}
	return columns&span(tiles.Min.X, tiles.Max.X) != 0
}

// touchedBox returns the box of cells around the tiles that have been stepped.
func (a *arena) touchedBox() image.Rectangle {
	first := image.Pt(bits.TrailingZeros64(a.touchedColumns), bits.TrailingZeros64(a.touchedRows))
	end := image.Pt(bits.Len64(a.touchedColumns), bits.Len64(a.touchedRows))
	return image.Rectangle{Min: first.Mul(tileSide), Max: end.Mul(tileSide)}
}

// touch widens touchedBox to hold a box of cells.
func (a *arena) touch(box image.Rectangle) {
	tiles := tilesOf(box)
	a.touchedRows |= span(tiles.Min.Y, tiles.Max.Y)
	a.touchedColumns |= span(tiles.Min.X, tiles.Max.X)
}
