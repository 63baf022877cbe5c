package render

import "image"

// scaledToFit returns the largest size that has the proportions of size and fits room.
func scaledToFit(size, room image.Point) image.Point {
	scaled := func(n, numerator, denominator int) int {
		return int((int64(n)*int64(numerator) + int64(denominator)/2) / int64(denominator))
	}
	if int64(size.X)*int64(room.Y) >= int64(size.Y)*int64(room.X) {
		return image.Pt(room.X, scaled(size.Y, room.X, size.X))
	}
	return image.Pt(scaled(size.X, room.Y, size.Y), room.Y)
}

// A pitch is the pixels from one block to the next, as a fixed-point number.
type pitch uint64

const (
	pitchFractionBits       = 32
	onePixel          pitch = 1 << pitchFractionBits
)

// pitchOf spreads blocks over pixels. It rounds up, so that the last block ends on the last pixel.
func pitchOf(pixels, blocks int) pitch {
	return (pitch(pixels)<<pitchFractionBits + pitch(blocks) - 1) / pitch(blocks)
}

// start returns the first pixel of a block.
func (p pitch) start(block int) int { return int(pitch(block) * p >> pitchFractionBits) }

// blockAt returns the block that covers a pixel.
func (p pitch) blockAt(pixel int) int { return int((pitch(pixel+1)<<pitchFractionBits - 1) / p) }

// stretched reports whether some blocks have more pixels than others.
func (l *layout) stretched() bool { return l.extent != l.blocks.Mul(l.size) }

// paintStretched is paint for a stretched layout.
func (c *canvas[P]) paintStretched(column, row int, inks []ink) {
	across, down := c.across, c.down
	left := across.start(column)
	r := image.Rect(left, down.start(row), across.start(column+len(inks)), down.start(row+1)).Add(c.corner)
	top := c.span(r.Min.X, r.Min.Y, r.Dx())
	offset := pitch(column)*across - pitch(left)<<pitchFractionBits
	spread(top, inks, &c.colors, offset, across)
	if c.lines {
		line := c.colors[c.inks.line]
		for i := range inks {
			top[across.start(column+i+1)-left-1] = line
		}
		r.Max.Y--
		fill(c.span(r.Min.X, r.Max.Y, len(top)), line)
	}
	c.copyDown(r)
}

// spread gives each ink its pixels, the first of which begins at a fraction of a pixel. A narrow
// block is written as wide as any can be, which saves a branch, and the next paints over the excess.
func spread[P pixel](dst []P, inks []ink, colors *[256]P, at, step pitch) {
	for _, k := range inks {
		p := colors[k]
		rest := dst[at>>pitchFractionBits:]
		switch {
		case step <= 2*onePixel && len(rest) >= 2:
			rest[0], rest[1] = p, p
		case step <= 4*onePixel && len(rest) >= 4:
			rest[0], rest[1], rest[2], rest[3] = p, p, p, p
		default:
			block := dst[at>>pitchFractionBits : (at+step)>>pitchFractionBits]
			for i := range block {
				block[i] = p
			}
		}
		at += step
	}
}
