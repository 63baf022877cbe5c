package board

import (
	"fmt"
	"image"

	"github.com/life/life/internal/world"
)

const (
	// farthestFit is how far from (0, 0) cells may lie for the camera to have room to fit them.
	farthestFit = world.Reach / 8
	// highestPlainLevel is the last zoom that is given as a number of cells, and not as a power of two.
	highestPlainLevel = 12
)

// A view is the canvas, and a camera for the plane.
type view struct {
	world.Camera
	cellSize int        // on a torus
	frame    image.RGBA // overhangs the screen, so that cells can be cut by its edge

	whole     bool // show everything, even if it lies beyond the camera's reach
	following bool // fit again whenever a cell leaves the view
}

func (v *view) resize(size image.Point, cellSize, dot int) {
	v.Resize(size, dot)
	v.cellSize = cellSize
	v.frame.Rect = v.screen().Inset(-world.LargestCell)
	v.frame.Stride = bytesPerPixel * v.frame.Rect.Dx()
	n := v.frame.Stride * v.frame.Rect.Dy()
	if n > cap(v.frame.Pix) {
		// Wasm never gives memory back, so dragging a window larger must not take more each time.
		v.frame.Pix = make([]uint8, n+n/4)
	}
	v.frame.Pix = v.frame.Pix[:n]
}

func (v *view) screen() image.Rectangle { return image.Rectangle{Max: v.Pixels()} }

// shaded reports whether the plane may have many cells in a dot.
func (v *view) shaded() bool { return v.whole || v.Level() > 0 }

func (v *view) zoomText() string {
	level := v.Level()
	switch {
	case v.whole:
		return "everything"
	case level == 0:
		return fmt.Sprintf("%v px a cell", v.SharpScale())
	case level <= highestPlainLevel:
		return fmt.Sprintf("1 px is %d cells wide", 1<<level)
	default:
		return fmt.Sprintf("1 px is 2^%d cells wide", level)
	}
}

// Follow shows every cell of the plane, and goes on doing so until the view is moved.
func (b *Board) Follow() {
	b.fit()
	b.view.following = true
}

// fit shows every cell of the plane.
func (b *Board) fit() {
	v := &b.view
	box := b.world.Cells().Bounds()
	pastInt := box.Empty() && b.world.Population().Sign() > 0
	v.whole = pastInt || !box.In(image.Rectangle{}.Inset(-farthestFit))
	v.following = false
	if v.whole {
		box = image.Rectangle{}.Inset(-world.Reach)
	}
	v.Fit(box, float64(v.cellSize))
}

// Pan drags the plane by some pixels.
func (b *Board) Pan(dx, dy float64) {
	b.view.stopFitting()
	b.view.Pan(-dx, -dy)
}

// Zoom magnifies the plane about a pixel, which keeps its cell.
func (b *Board) Zoom(factor, x, y float64) {
	b.view.stopFitting()
	b.view.Zoom(factor, x, y)
}

// stopFitting leaves the camera to the user.
func (v *view) stopFitting() {
	v.whole = false
	v.following = false
}
