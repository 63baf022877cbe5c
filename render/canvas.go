package render

import (
	"image"

	"github.com/life/life"
)

// A canvas turns rows of inks into pixels. Each row of blocks is painted one pixel high,
// and then copied downwards.
type canvas[P pixel] struct {
	layout
	pix    []byte
	stride int
	bounds image.Rectangle
	inks   inkSet
	colors [256]P      // the pixel for each ink
	tables colorTables // the same for the vector kernel, if P is rgba
	inUse  int         // every ink painted is below this
}

func (c *canvas[P]) draw(s life.Shape) {
	c.paintMargins()
	c.inUse = c.inks.count
	g, isGrid := s.(*life.Grid)
	if !isGrid {
		c.drawShape(s)
		return
	}
	checkGrid(g)
	if c.level == 0 {
		c.inUse = int(max(c.inks.oldest, c.inks.ofState(uint8(g.Rule.States()-1)))) + 1
	}
	if surface, wraps := c.wrapping(g); wraps {
		c.drawWrapped(g, surface)
	} else {
		c.drawGrid(g)
	}
}

// span returns n pixels from (x, y) rightwards.
func (c *canvas[P]) span(x, y, n int) []P {
	return asPixels[P](c.pix[(y-c.bounds.Min.Y)*c.stride+(x-c.bounds.Min.X)*sizeOf[P]():], n)
}

func (c *canvas[P]) paintMargins() {
	outer, inner := c.bounds, c.pixels()
	for _, margin := range [...]image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y),
		image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y),
		image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y),
	} {
		if !margin.Empty() {
			fill(c.span(margin.Min.X, margin.Min.Y, margin.Dx()), c.colors[deadInk])
			c.copyDown(margin)
		}
	}
}

// copyDown repeats the top row of r through the rest of it.
func (c *canvas[P]) copyDown(r image.Rectangle) {
	top := c.span(r.Min.X, r.Min.Y, r.Dx())
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(c.span(r.Min.X, y, len(top)), top)
	}
}

func fill[P pixel](dst []P, p P) {
	dst[0] = p
	for n := 1; n < len(dst); n *= 2 {
		copy(dst[n:], dst[:n])
	}
}

// paint paints the blocks of a row, from a column on.
func (c *canvas[P]) paint(column, row int, inks []ink) {
	if c.stretched() {
		c.paintStretched(column, row, inks)
		return
	}
	size := c.size
	r := image.Rect(column*size, row*size, (column+len(inks))*size, (row+1)*size).Add(c.corner)
	top := c.span(r.Min.X, r.Min.Y, r.Dx())
	switch size {
	case 1:
		c.lookUp(top, inks)
		return
	case 2:
		c.lookUpTwice(top, inks)
	default:
		widen(top, inks, &c.colors, size)
	}
	if c.lines {
		line := c.colors[c.inks.line]
		for x := size - 1; x < len(top); x += size {
			top[x] = line
		}
		r.Max.Y--
		fill(c.span(r.Min.X, r.Max.Y, len(top)), line)
	}
	c.copyDown(r)
}
