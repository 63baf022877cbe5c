package main

import (
	"image"
	"math/bits"

	"github.com/life/life/internal/world"
)

const (
	largestCell = 8                  // pixels, of which a character has two
	maxLevel    = bits.UintSize - 20 // leaves room in an int for the columns of any window
	panSteps    = 8                  // presses of an arrow that move the view by its own size
)

// A view is a camera that is moved by keys. It zooms by factors of two.
type view struct {
	world.Camera
	moved bool // by the user, so it stays put
}

// fit shows all of box, as large as it goes up to a pixel a cell.
func (v *view) fit(box image.Rectangle) {
	v.moved = false
	v.CenterOn(box)
	v.SetScale(1)
	for range maxLevel {
		if box.In(v.Inside()) {
			return
		}
		v.zoomOut()
	}
}

// follow catches up with something small that is leaving the view.
func (v *view) follow(box image.Rectangle) {
	shown := v.Inside()
	// The side of a vast box overflows an int, but not a uint.
	small := uint(box.Dx()) <= uint(shown.Dx()/2) && uint(box.Dy()) <= uint(shown.Dy()/2)
	if small && !v.moved && !box.In(shown) {
		v.CenterOn(box)
	}
}

// pan moves some steps right and down. A step is at least one cell.
func (v *view) pan(right, down int) {
	shown := v.Inside()
	step := func(cells int) float64 { return float64(max(cells/panSteps, 1)) * v.SharpScale() }
	v.Pan(float64(right)*step(shown.Dx()), float64(down)*step(shown.Dy()))
	v.moved = true
}

func (v *view) zoomIn() { v.SetScale(min(2*v.SharpScale(), largestCell)) }

func (v *view) zoomOut() {
	if v.Level() < maxLevel {
		v.SetScale(v.SharpScale() / 2)
	}
}
