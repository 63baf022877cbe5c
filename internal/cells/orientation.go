// Package cells holds the small value types in which cells pass between the module's packages.
package cells

import "image"

// An Orientation is one of the eight ways to lay a square on itself. Its flags apply in the order
// of their values: first Transpose, then the flips. The zero Orientation changes nothing.
type Orientation uint8

// The flags of an Orientation.
const (
	Transpose Orientation = 1 << iota // swaps x and y
	FlipX                             // mirrors left to right
	FlipY                             // mirrors top to bottom

	// Orientations is how many there are, so that a range over it gives each.
	Orientations
)

// Has reports whether o includes a flag.
func (o Orientation) Has(flag Orientation) bool { return o&flag != 0 }

// Apply turns a point about the cell (0, 0), which stays where it is.
func (o Orientation) Apply(p image.Point) image.Point { return o.Within(p, image.Pt(1, 1)) }

// Size returns the size that a box has once it is turned.
func (o Orientation) Size(size image.Point) image.Point {
	if o.Has(Transpose) {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Within turns a cell of a box of the given size whose top left is (0, 0), and stays so.
func (o Orientation) Within(p, size image.Point) image.Point {
	p, size = o.Size(p), o.Size(size)
	if o.Has(FlipX) {
		p.X = size.X - 1 - p.X
	}
	if o.Has(FlipY) {
		p.Y = size.Y - 1 - p.Y
	}
	return p
}
