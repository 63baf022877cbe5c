package render

import (
	"image"
	"slices"
	"sync"

	"github.com/life/life"
	"github.com/life/life/internal/bridge"
)

// bandBlocks is about how many blocks of a shape are read at once.
const bandBlocks = 1 << 19

// A band holds the inks of some rows of blocks, and the space to work them out in.
type band struct {
	layout
	blockRect image.Rectangle
	inks      []ink
	counts    []uint64
	fractions []float32
}

var bands = sync.Pool{New: func() any { return new(band) }}

func (c *canvas[P]) drawShape(s life.Shape) {
	b := bands.Get().(*band)
	defer bands.Put(b)
	b.layout = c.layout
	columns := c.blocks.X
	height := max(bandBlocks/columns, 1)
	for top := 0; top < c.blocks.Y; top += height {
		b.blockRect = image.Rect(0, top, columns, min(top+height, c.blocks.Y))
		b.read(s, &c.inks)
		for row := range b.blockRect.Dy() {
			c.paint(0, top+row, b.inks[row*columns:][:columns])
		}
	}
}

// zeroed returns n zero values, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

func (b *band) read(s life.Shape, inks *inkSet) {
	b.inks = zeroed(b.inks, b.blockRect.Dx()*b.blockRect.Dy())
	switch {
	case b.level == 0 && b.far == nil:
		b.eachCell(s, func(i int, state uint8) { b.inks[i] = state })
		for i, state := range b.inks {
			if state > 1 {
				b.inks[i] = inks.ofState(state)
			}
		}
	case b.readDensity(s):
		for i, fraction := range b.fractions {
			b.inks[i] = inks.ofDensity(fraction)
		}
	case b.far == nil:
		b.counts = zeroed(b.counts, len(b.inks))
		b.eachCell(s, func(i int, _ uint8) { b.counts[i]++ })
		for i, count := range b.counts {
			b.inks[i] = inks.ofDensity(b.fraction(count))
		}
	}
}

// readDensity fills fractions without visiting the cells, if s is a shape that allows it.
func (b *band) readDensity(s life.Shape) bool {
	if !bridge.HasDensity(s) {
		return false
	}
	b.fractions = zeroed(b.fractions, len(b.inks))
	x, y, level := b.exact(b.blockRect.Min)
	return bridge.Density(s, b.fractions, b.blocks.X, x, y, level)
}

// eachCell visits the band's cells that are not dead, with the index of the block each is in.
func (b *band) eachCell(s life.Shape, visit func(i int, state uint8)) {
	cells, first := b.cellsOf(b.blockRect), b.first().Add(b.blockRect.Min)
	for p, state := range s.Live(cells) {
		if p.In(cells) {
			visit((p.Y>>b.level-first.Y)*b.blocks.X+p.X>>b.level-first.X, state)
		}
	}
}
