package board

import (
	"image"

	"github.com/life/life/internal/world"
	"github.com/life/life/render"
)

const (
	bytesPerPixel = 4
	// smallestLinedCell is the smallest cell, in pixels, that grid lines do not crowd.
	smallestLinedCell = 5
)

// picture returns the pixels to draw on, and the options that put the right cells there.
func (b *Board) picture() (image.Rectangle, *render.Options) {
	v := &b.view
	if b.start.followsView() {
		return v.screen(), &render.Options{CellSize: v.cellSize}
	}
	if !b.start.unbounded || v.whole {
		return v.screen(), &render.Options{}
	}
	cells, pixels := v.Covering()
	return pixels, &render.Options{Viewport: cells}
}

// Draw returns the picture, which reaches past the view on every side. The next call reuses it.
func (b *Board) Draw(gridLines bool) *image.RGBA {
	v := &b.view
	if v.following && b.start.unbounded && !v.whole {
		shown, _ := v.Covering()
		if !b.world.Cells().Bounds().In(shown) {
			b.Follow()
		}
	}
	pixels, options := b.picture()
	if dot := v.Dot(); b.start.unbounded && v.shaded() && dot > 1 {
		// Package render shades single pixels, so it draws a small picture, which is then enlarged.
		dots := pixels.Size().Add(image.Pt(dot-1, dot-1)).Div(dot)
		small := image.Rectangle{Max: dots}.Add(pixels.Min)
		b.paint(small, options)
		magnify(&v.frame, small, dot)
		return &v.frame
	}
	cellSize := options.CellSize
	if options.Viewport.Dx() > 0 {
		cellSize = pixels.Dx() / options.Viewport.Dx()
	}
	options.GridLines = gridLines && (cellSize >= smallestLinedCell || world.IsGrid(b.start.shownSurface()))
	b.paint(pixels, options)
	return &v.frame
}

func (b *Board) paint(pixels image.Rectangle, options *render.Options) {
	options.Palette.States = world.Colors(b.start.rule)
	render.Draw(b.view.frame.SubImage(pixels).(*image.RGBA), b.world.Cells(), options)
}

// magnify enlarges r from its top left corner. Going backwards, it overwrites only what it has read.
func magnify(frame *image.RGBA, r image.Rectangle, factor int) {
	row := func(y int) []uint8 {
		start := frame.PixOffset(r.Min.X, r.Min.Y+y)
		return frame.Pix[start : start+bytesPerPixel*r.Dx()*factor]
	}
	type pixel = [bytesPerPixel]uint8
	for y := r.Dy() - 1; y >= 0; y-- {
		from, to := row(y), row(y*factor)
		for x := r.Dx() - 1; x >= 0; x-- {
			color := pixel(from[bytesPerPixel*x:])
			for i := range factor {
				*(*pixel)(to[bytesPerPixel*(x*factor+i):]) = color
			}
		}
		for i := 1; i < factor; i++ {
			copy(row(y*factor+i), to)
		}
	}
}
