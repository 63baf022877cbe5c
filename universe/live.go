package universe

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/plane"
)

// smallWindow is the most cells, about those of a large screen, that are always read straight from the engine.
const smallWindow = 1 << 24

// Live yields the cells in r that are not dead, with their states, row by row. It takes time for the cells that
// it yields, however large r is. The universe must not change until the loop over them has ended.
func (u *Universe) Live(r image.Rectangle) iter.Seq2[image.Point, uint8] {
	u.check()
	return func(yield func(image.Point, uint8) bool) {
		if r.Empty() {
			return
		}
		if isLarge(r) {
			if snapshot := u.snapshotForLargeRead(); snapshot != nil {
				snapshot.Live(r)(yield)
				return
			}
		}
		reader := rowReader{universe: u, yield: yield}
		reader.read(r)
	}
}

// isLarge reports whether the blocks that r touches have more than smallWindow cells.
func isLarge(r image.Rectangle) bool {
	width, height := float64(uint(r.Dx())), float64(uint(r.Dy())) // right even where Dx and Dy overflow
	return (width+cells.BlockSide)*(height+cells.BlockSide) > smallWindow
}

// blocksIn yields the blocks that have cells in r, which is not empty, with only those cells.
func (u *Universe) blocksIn(r image.Rectangle) iter.Seq[cells.Block] {
	window := cells.WindowOf(r)
	return func(yield func(cells.Block) bool) {
		for b := range u.engine.Blocks(window.Area) {
			b = window.Clip(b)
			if b.Bits != 0 && !yield(b) {
				return
			}
		}
	}
}

// A rowReader puts an engine's cells in order, holding a limited number of blocks at a time.
// Its methods return false if yield did.
type rowReader struct {
	universe *Universe
	yield    func(image.Point, uint8) bool
	blocks   []cells.Block
}

// read yields the cells in r, which is not empty. If they are too many to sort at once, it reads each half of r.
func (rr *rowReader) read(r image.Rectangle) bool {
	// The list takes a quarter of the margin, since growing it leaves garbage.
	blockBytes := int64(unsafe.Sizeof(cells.Block{}))
	if rr.universe.rule.States() > 2 {
		blockBytes += cells.BlockSide * cells.BlockSide
	}
	mostBlocks := max(rr.universe.margin()/4/blockBytes, plane.BatchBlocks)
	rr.blocks = rr.blocks[:0]
	for b := range rr.universe.blocksIn(r) {
		rr.blocks = append(rr.blocks, b)
		if int64(len(rr.blocks)) > mostBlocks {
			break
		}
	}
	if int64(len(rr.blocks)) > mostBlocks {
		first, second := halves(r.Intersect(rr.universe.Bounds()))
		return rr.read(first) && rr.read(second)
	}
	slices.SortFunc(rr.blocks, func(a, b cells.Block) int {
		if a.Y != b.Y {
			return cmp.Compare(a.Y, b.Y)
		}
		return cmp.Compare(a.X, b.X)
	})
	for rest := rr.blocks; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Y == rest[0].Y {
			n++
		}
		if !rr.yieldRows(rest[:n]) {
			return false
		}
		rest = rest[n:]
	}
	return true
}

// halves cuts r in two, in the order that Live gives them: across, unless it is a single row.
func halves(r image.Rectangle) (first, second image.Rectangle) {
	first, second = r, r
	if r.Dy() != 1 {
		first.Max.Y = r.Min.Y + int(uint(r.Dy())/2)
		second.Min.Y = first.Max.Y
	} else {
		first.Max.X = r.Min.X + int(uint(r.Dx())/2)
		second.Min.X = first.Max.X
	}
	return first, second
}

// yieldRows yields the cells of blocks that lie side by side, from left to right.
func (rr *rowReader) yieldRows(blocks []cells.Block) bool {
	for y := range cells.BlockSide {
		for _, b := range blocks {
			for row := uint8(b.Bits >> (cells.BlockSide * y)); row != 0; row &= row - 1 {
				x := bits.TrailingZeros8(row)
				if !rr.yield(b.Corner().Add(image.Pt(x, y)), b.State(cells.BlockSide*y+x)) {
					return false
				}
			}
		}
	}
	return true
}
