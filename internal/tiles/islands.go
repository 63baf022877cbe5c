package tiles

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/ships"
)

// This file finds islands, which are a few cells with empty space around them, and lifts those that are ships.

// islandScratch is memory that searches reuse.
type islandScratch struct {
	shape  ships.Shape
	blocks []cells.Block
}

// beginSearch lists the tiles that are awake.
func (f *Field) beginSearch() {
	f.toSearch = slices.AppendSeq(f.toSearch[:0], f.awake.all())
	for i := range id(len(f.tiles)) {
		if !f.forgotten {
			break
		}
		f.toSearch = append(f.toSearch, i)
	}
	f.searching, f.searched, f.found = true, len(f.toSearch), 0
}

// search goes on with the tiles that are listed, and reports whether it has finished.
func (f *Field) search(parity uint, poll plane.Poll) bool {
	for len(f.toSearch) > 0 {
		i := f.toSearch[len(f.toSearch)-1]
		f.toSearch = f.toSearch[:len(f.toSearch)-1]
		f.allSearched++
		for f.liftFrom(i, parity) {
			f.found++
		}
		if len(f.toSearch)%tilesPerPoll == tilesPerPoll-1 && poll.Stop() {
			return false
		}
	}
	return true
}

// liftFrom lifts the island that has a tile's first changing cell, and reports whether that was a ship.
func (f *Field) liftFrom(i id, parity uint) bool {
	seed, ok := f.changingCell(&f.tiles[i])
	if !ok {
		return false
	}
	box, ok := f.islandAround(seed)
	if !ok || !f.readIsland(box) {
		return false
	}
	if f.catalog == nil {
		f.catalog = ships.NewCatalog(f.stepper.Get(), f.stepper.Rule.States())
	}
	kind := f.catalog.Recognize(f.shape, parity)
	if kind == nil || !f.fleetFits() || !f.fleet.Add(kind, box.First) {
		return false
	}
	for _, b := range f.blocks {
		f.put(b, plane.Erase)
	}
	return true
}

// changingCell returns a cell of a tile that was dead a pass ago, unless the tile is too crowded or too far away for a ship.
func (f *Field) changingCell(t *tile) (cell ships.Point, ok bool) {
	now, before := t.Cells(f.present), t.Cells(f.present^1)
	n := population(now)
	if n == 0 || n > ships.MostCells {
		return cell, false
	}
	for y := range side {
		if born := row(now, y) &^ row(before, y); born != 0 {
			corner := t.box().First
			cell = ships.Point{corner[0] + int64(bits.TrailingZeros32(born)), corner[1] + int64(y)}
			return cell, max(t.X, -t.X, t.Y, -t.Y) < ships.Range/side
		}
	}
	return cell, false
}

// islandAround returns the box of the island that has a cell, if that is small enough for a ship.
func (f *Field) islandAround(cell ships.Point) (box ships.Box, ok bool) {
	box = ships.Box{First: cell, Last: cell}
	for {
		grown := box
		around := box.Grown(ships.Isolation - 1)
		for i := range f.tilesWithin(around) {
			if span, any := f.tiles[i].spanWithin(f.present, around); any {
				grown = grown.Union(span)
			}
			if grown.Size() >= ships.MostSide {
				return box, false
			}
		}
		if grown == box {
			return box, true
		}
		box = grown
	}
}

// readIsland copies an island's cells to f.blocks and f.shape, and reports whether they are few enough for a ship.
func (f *Field) readIsland(box ships.Box) bool {
	f.shape, f.blocks = f.shape[:0], f.blocks[:0]
	for y := box.First[1] >> cells.BlockLevel; y <= box.Last[1]>>cells.BlockLevel; y++ {
		for x := box.First[0] >> cells.BlockLevel; x <= box.Last[0]>>cells.BlockLevel; x++ {
			b := f.tileBlock(x, y) // no other cell is near enough to be in it
			f.blocks = append(f.blocks, b)
			left, top := int(cells.BlockSide*x-box.First[0]), int(cells.BlockSide*y-box.First[1])
			for rest := b.Bits; rest != 0; rest &= rest - 1 {
				index := bits.TrailingZeros64(rest)
				f.shape = append(f.shape, ships.CellAt(left+index%cells.BlockSide, top+index/cells.BlockSide, b.State(index)))
			}
		}
	}
	slices.Sort(f.shape)
	return len(f.shape) <= ships.MostCells
}
