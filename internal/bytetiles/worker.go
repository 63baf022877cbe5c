package bytetiles

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/steppers"
)

// wordCells is how many cells are compared at once. The sides of what is stepped lie between such words.
const wordCells = 8

// wholeWords widens a part of a tile to whole words.
func wholeWords(r image.Rectangle) image.Rectangle {
	r.Min.X &= -wordCells
	r.Max.X = (r.Max.X + wordCells - 1) & -wordCells
	return r
}

// A worker is all that one thread needs to step tiles.
type worker struct {
	stepper cells.Stepper
	piece   image.Point // the most that is stepped in one call
	window  cells.Rect  // room for a piece and its margin
	result  cells.Rect  // room for a piece

	cellsPerPoll, cellsSincePoll int
}

// newWorker returns a worker that steps about some number of cells in a call at most, and between polls.
func newWorker(f *Field, cellsPerCall int) *worker {
	w := &worker{stepper: steppers.New(f.rule), piece: f.bounds.Max, cellsPerPoll: cellsPerCall}
	// A piece is kept nearly square, which gives it the least margin.
	for w.piece.X*w.piece.Y > max(w.cellsPerPoll, wordCells) {
		if w.piece.X > max(w.piece.Y, kernel.MaxWidth) || w.piece.Y == 1 {
			w.piece.X /= 2
		} else {
			w.piece.Y /= 2
		}
	}
	w.window = scratch(w.piece.X+2*f.reach, w.piece.Y+2*f.reach)
	w.result = scratch(w.piece.X, w.piece.Y)
	return w
}

// scratch returns a rectangle with the slack that a stepper needs, whose rows start on cache lines.
func scratch(width, height int) cells.Rect {
	stride := kernel.AVX512.RoundUp(width + cells.Slack)
	return cells.Rect{Cells: kernel.Aligned(stride * height), Stride: stride, Width: width, Height: height}
}

// pollIsDue reports whether a millisecond or so of work has been done since it last did.
func (w *worker) pollIsDue() bool {
	if w.cellsSincePoll < w.cellsPerPoll {
		return false
	}
	w.cellsSincePoll = 0
	return true
}

// step writes the next generation of a piece of a tile to its other buffer, and returns the part of that which has changed.
func (w *worker) step(f *Field, t *tile, piece image.Rectangle) image.Rectangle {
	const leastCells = 256 // what any call costs
	w.cellsSincePoll += max(piece.Dx()*piece.Dy(), leastCells)

	w.gather(f, t, piece.Inset(-f.reach))
	result := crop(w.result, piece.Sub(piece.Min))
	// Tiles are whole blocks, so all their corners have the parity of a block's.
	corner := cells.Block{}.Corner().Add(piece.Min)
	w.stepper.Step(result, w.window, uint(corner.X+corner.Y)&1)

	past := crop(f.rect(t, f.present^1), piece)
	changed := differences(past, result)
	if !changed.Empty() {
		copyRect(crop(past, changed), crop(result, changed))
	}
	return changed.Add(piece.Min)
}

// gather fills the window with the present cells of an area of a tile and its neighbours.
func (w *worker) gather(f *Field, t *tile, area image.Rectangle) {
	w.window.Width, w.window.Height = area.Dx(), area.Dy()
	take := func(from *tile, corner image.Point) {
		part := f.bounds.Add(corner).Intersect(area)
		if !part.Empty() {
			copyRect(crop(w.window, part.Sub(area.Min)), crop(f.rect(from, f.present), part.Sub(corner)))
		}
	}
	take(t, image.Point{})
	for direction, offset := range plane.Around {
		take(&f.tiles[t.neighbors[direction]], f.corner(offset))
	}
}

// crop returns a part of a rectangle, which shares its memory.
func crop(r cells.Rect, part image.Rectangle) cells.Rect {
	return cells.Rect{Cells: r.Cells[part.Min.Y*r.Stride+part.Min.X:], Stride: r.Stride, Width: part.Dx(), Height: part.Dy()}
}

func copyRect(dst, src cells.Rect) {
	for y := range dst.Height {
		copy(dst.Row(y), src.Row(y))
	}
}

// word returns the cells of a rectangle from (x, y) on, with the first in the lowest byte.
func word(r cells.Rect, x, y int) uint64 { return binary.LittleEndian.Uint64(r.Cells[y*r.Stride+x:]) }

// differences returns the smallest rectangle outside which a and b, which are whole words wide, are the same.
// It works from the outside in, so where much has changed it reads little.
func differences(a, b cells.Rect) image.Rectangle {
	top, bottom := 0, a.Height
	for top < bottom && bytes.Equal(a.Row(top), b.Row(top)) {
		top++
	}
	if top == bottom {
		return image.Rectangle{}
	}
	for bytes.Equal(a.Row(bottom-1), b.Row(bottom-1)) {
		bottom--
	}
	// search returns the first column of words from x on that differs, and the bits that do in any of its rows.
	search := func(x, step int) (int, uint64) {
		for ; ; x += step {
			var differing uint64
			for y := top; y < bottom; y++ {
				differing |= word(a, x, y) ^ word(b, x, y)
			}
			if differing != 0 {
				return x, differing
			}
		}
	}
	const cellBits = 8
	left, inLeft := search(0, wordCells)
	right, inRight := search(a.Width-wordCells, -wordCells)
	return image.Rect(left+bits.TrailingZeros64(inLeft)/cellBits, top, right+wordCells-bits.LeadingZeros64(inRight)/cellBits, bottom)
}
