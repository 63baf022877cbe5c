package bitgrid

import (
	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/kernel"
)

// joinSides sets the bytes beyond the ends of some rows, where a plain join decides them.
func (p *panel) joinSides(plane []byte, from, to int) {
	first, end := p.offset(from), p.offset(to)
	width, stride := p.width, p.stride
	switch {
	case p.east != nil: // a margin lies beyond
	case p.grid.Join == edge.Torus:
		for i := first; i < end; i += stride {
			plane[i-1], plane[i+width] = plane[i+width-1], plane[i]
		}
	case p.grid.Join == edge.Dead:
		// Nothing ever writes the byte on the left.
		for i := first; i < end; i += stride {
			plane[i+width] = 0
		}
	}
}

// joinEdges sets the cells above and below each band, and so those above and below the grid.
// Bits further below the grid's last row hold nonsense, but never reach it.
func (p *panel) joinEdges(plane []byte) {
	// mix sets a row to a shifted one, except for one bit that comes from across the grid's edge.
	mix := func(dst, src, shift, bit, across, acrossBit int) {
		taken := uint8(1) << bit
		kept := ^taken
		if shift < 0 {
			kept &= 0x7f // the top bit came from the next byte
		}
		if p.grid.Join != edge.Torus {
			taken = 0
		}
		p.backend.MixBits(&plane[p.offset(dst)], &plane[p.offset(src)], &plane[p.offset(across)],
			p.backend.RoundUp(p.width), shift, bit-acrossBit, uint64(kept)*kernel.Ones, uint64(taken)*kernel.Ones)
		p.joinSides(plane, dst, dst+1)
	}
	// Above each band is the last row of the band before, and above the first is the grid's last row.
	mix(-1, p.rows-1, 1, 0, p.lastRow, p.lastBit)
	// Below each band is the first row of the next. Below the grid's last row, which may be in the
	// middle of a band, is its first.
	if below := p.lastRow + 1; below == p.rows {
		mix(p.rows, 0, -1, p.lastBit, 0, 0)
	} else {
		mix(p.rows, 0, -1, bands-1, 0, 0)
		mix(below, below, 0, p.lastBit, 0, 0)
	}
	for _, c := range p.rim {
		toBit, fromBit := c.toBit%bands, c.fromBit%bands // spares the check for a long shift
		cell := plane[c.from] >> fromBit & 1
		plane[c.to] = plane[c.to]&^(1<<toBit) | cell<<toBit
	}
}

// A rimCell is a bit just beyond the grid's edge, and the bit that it stands for.
type rimCell struct {
	to, from       int
	toBit, fromBit uint8
}

// listRim lists every cell just beyond the edges, for a join that is not plain.
func (p *panel) listRim() []rimCell {
	rim := make([]rimCell, 0, 2*(p.width+2+p.grid.Height)+4*bands)
	for bit := range p.lastBit + 1 {
		for row := -1; row <= p.rows; row++ {
			y := bit*p.rows + row
			gap := p.width + 1 // of a row inside the grid, only the two ends
			if y == -1 || y == p.grid.Height {
				gap = 1
			}
			for x := -1; x <= p.width && y <= p.grid.Height; x += gap {
				fromX, fromY, _ := p.grid.Wrap(x, y)
				rim = append(rim, rimCell{
					to: p.offset(row) + x, toBit: uint8(bit),
					from: p.offset(fromY%p.rows) + fromX, fromBit: uint8(fromY / p.rows),
				})
			}
		}
	}
	return rim
}

// sendMargins puts the panel's first and last own columns where its neighbours look in the given pass.
func (p *panel) sendMargins(plane []byte, forPass int) {
	if p.width == p.own {
		return
	}
	for row := range p.rows {
		own := plane[p.offset(row)+p.left:][:p.own]
		out := p.outbox[forPass&1][2*margin*row:]
		copyMargin(out, own)
		copyMargin(out[margin:], own[p.own-margin:])
	}
}

// receiveMargins fills the panel's margins with what its neighbours sent.
func (p *panel) receiveMargins(plane []byte, pass int) {
	if p.width == p.own {
		return
	}
	for row := range p.rows {
		cells := plane[p.offset(row):]
		if p.west != nil {
			copyMargin(cells, p.west.outbox[pass&1][2*margin*row+margin:])
		}
		if p.east != nil {
			copyMargin(cells[p.left+p.own:], p.east.outbox[pass&1][2*margin*row:])
		}
	}
}

// copyMargin copies one row of a margin. As an array, it needs no call.
func copyMargin(dst, src []byte) { *(*[margin]byte)(dst) = [margin]byte(src) }
