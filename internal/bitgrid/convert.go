package bitgrid

import "github.com/life/life/internal/kernel"

// start returns where in the grid a band's row begins; ok is false if it is past the last.
func (p *panel) start(row, bit int) (i int, ok bool) {
	y := bit*p.rows + row
	return y*p.grid.Width + p.x, y < p.grid.Height
}

// pack copies the panel's own columns from the grid to a plane.
func (p *panel) pack(plane, cells []byte) {
	backend := p.backend.Within(p.own)
	for row := range p.rows {
		packed := plane[p.offset(row)+p.left:][:p.own]
		clear(packed)
		for bit := range bands {
			if i, ok := p.start(row, bit); ok {
				backend.PackBits(&packed[0], &cells[i], p.own, bit)
			}
		}
	}
	p.joinSides(plane, 0, p.rows)
}

// unpack is the inverse of pack.
func (p *panel) unpack(cells, plane []byte) {
	backend := p.backend.Within(p.own)
	for row := range p.rows {
		packed := &plane[p.offset(row)+p.left]
		for bit := range bands {
			if i, ok := p.start(row, bit); ok {
				// Shift the band's bit down, and keep only that.
				backend.MixBits(&cells[i], packed, packed, p.own, -bit, 0, kernel.Ones, 0)
			}
		}
	}
}
