package cells

import "image"

// Slack is how many bytes past the end of each row of a [Rect] a stepper may read, and in its
// destination overwrite. That lets vector kernels ignore the width.
const Slack = 64

// A Rect is a rectangle of cells, a state in each byte. The cell (x, y) is Cells[y*Stride+x].
type Rect struct {
	Cells         []uint8
	Stride        int
	Width, Height int
}

// Row returns the cells of a row.
func (r Rect) Row(y int) []uint8 { return r.Cells[y*r.Stride:][:r.Width] }

// Crop returns a part of the rectangle, which shares its memory.
func (r Rect) Crop(part image.Rectangle) Rect {
	return Rect{Cells: r.Cells[part.Min.Y*r.Stride+part.Min.X:], Stride: r.Stride, Width: part.Dx(), Height: part.Dy()}
}

// A Stepper runs one rule, of any family, on rectangles. It may keep scratch space, so it is not safe for concurrent use.
type Stepper interface {
	// Reach returns how far from a cell its neighbours can be, in x or in y.
	Reach() int

	// Step fills dst with the next generation of the middle of src, which is larger by Reach on every side
	// and holds only states that the rule has. The two share no memory. parity is the lowest bit of x+y for
	// dst's top left cell, on which triangular neighbourhoods depend. The caller keeps each call to about a millisecond.
	Step(dst, src Rect, parity uint)
}
