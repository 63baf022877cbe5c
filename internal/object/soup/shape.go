package soup

import (
	"image"
	"math/bits"

	"github.com/life/life/internal/object"
)

// A shape is up to 32×32 cells, with bit x of row y for the cell (x, y).
type shape [windowSide]uint32

// appendCells appends the cells, moved by an offset.
func (s *shape) appendCells(list []image.Point, offset image.Point) []image.Point {
	for y, row := range s {
		list = appendRow(list, row, offset.Add(image.Pt(0, y)))
	}
	return list
}

// appendRow appends the cells of a row, given the place of its bit 0.
func appendRow(list []image.Point, row uint32, left image.Point) []image.Point {
	for ; row != 0; row &= row - 1 {
		list = append(list, image.Pt(left.X+bits.TrailingZeros32(row), left.Y))
	}
	return list
}

// smallSide is enough for all but the rarest clusters and ships.
const smallSide = 16

// A smallShape is a shape of up to 16×16 cells, which is quick to look up.
type smallShape [smallSide]uint16

// smallShapeOf moves a list to the top left corner; fits is false if it is too large.
func smallShapeOf(list []image.Point) (s smallShape, fits bool) {
	box := object.Bounds(list)
	if box.Dx() > smallSide || box.Dy() > smallSide {
		return s, false
	}
	for _, cell := range list {
		s[cell.Y-box.Min.Y] |= 1 << (cell.X - box.Min.X)
	}
	return s, true
}

func (s *smallShape) cells() []image.Point {
	var wide shape
	for y, row := range s {
		wide[y] = uint32(row)
	}
	return wide.appendCells(make([]image.Point, 0, 2*smallSide), image.Point{})
}

// tinySide is enough for the common objects.
const tinySide = 8

// A tinyShape is a shape of up to 8×8 cells, with bit 8y+x for the cell (x, y).
type tinyShape uint64

func (s tinyShape) asSmall() (small smallShape) {
	for y := range tinySide {
		small[y] = uint16(uint8(s >> (tinySide * y)))
	}
	return small
}

// mixer is an odd number with well-mixed bits, by which hashes multiply.
const mixer = 0x9e3779b97f4a7c15
