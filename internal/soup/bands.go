package soup

import (
	"image"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// A section is the bands of a strip whose flags share a word. Most soups stay within the middle one.
const (
	sectionBands = 64
	sections     = kernel.StripBands / sectionBands
)

// A bandSet is some of the bands of an arena.
type bandSet struct {
	bands  [sections][64]uint64 // by section and strip, a bit for each band
	strips [sections]uint64     // by section, a bit for each strip whose word is not 0
}

func (b *bandSet) isEmpty() bool { return b.strips == [sections]uint64{} }

// add adds some bands of one section of a strip.
func (b *bandSet) add(x, section int, bands uint64) {
	if bands != 0 {
		b.bands[section][x] |= bands
		b.strips[section] |= 1 << x
	}
}

// addChanges adds some bands of a strip, with bit 0 for the band y. A change at the end of a section
// is also added at the start of the next, and the reverse, so that each word alone says what is awake in it.
func (b *bandSet) addChanges(x, y int, bands uint64) {
	const last = sectionBands - 1
	section, bit := y/sectionBands, y%sectionBands
	own, next := bands<<bit, bands>>(sectionBands-bit)
	b.add(x, section-1, own<<last)
	b.add(x, section, own|next<<last)
	b.add(x, section+1, next|own>>last)
}

// hasAnyOf reports whether the set has a band in a rectangle of strips and bands.
func (b *bandSet) hasAnyOf(area image.Rectangle) bool {
	for top := area.Min.Y &^ (sectionBands - 1); top < area.Max.Y; top += sectionBands {
		var bands uint64
		for _, word := range b.bands[top/sectionBands][area.Min.X:area.Max.X] {
			bands |= word
		}
		if bands&span(max(area.Min.Y-top, 0), min(area.Max.Y-top, sectionBands)) != 0 {
			return true
		}
	}
	return false
}

// widened returns some bands, and those next above and below them.
func widened(bands uint64) uint64 { return bands | bands<<1 | bands>>1 }

// A plan lists pieces of strips, and gives each its place in a stack.
type plan struct {
	pieces []kernel.Piece
	height uint32 // of the stack, in bands
}

// add lists some bands of one section of a strip, given the index of the section's first band.
func (p *plan) add(first uint32, bands uint64) {
	pieces, height := p.pieces, p.height
	for bands != 0 {
		bit := uint(bits.TrailingZeros64(bands)) % sectionBands
		length := pieceLengths[bands>>bit%uint64(len(pieceLengths))]
		pieces = append(pieces, kernel.Piece{Band: first + uint32(bit), Place: height, Bands: uint32(length.bands)})
		height += uint32(length.height)
		bands &^= (1<<kernel.PieceBands - 1) << bit
	}
	p.pieces, p.height = pieces, height
}

// addSet lists all the bands of a set, after widen has had each word of them.
func (p *plan) addSet(set *bandSet, first uint32, widen func(uint64) uint64) {
	for section, strips := range set.strips {
		for ; strips != 0; strips &= strips - 1 {
			x := bits.TrailingZeros64(strips)
			p.add(first+uint32(x*kernel.StripBands+section*sectionBands), widen(set.bands[section][x]))
		}
	}
}

// pieceLengths has the bands of a piece, and what it adds to the height of the stack, given the flags
// of the most bands that it can have and of one more. A table spares the planner a branch that is hard to predict.
var pieceLengths = func() (lengths [2 << kernel.PieceBands]struct{ bands, height uint8 }) {
	const margins = 2
	for flags := range lengths {
		length := &lengths[flags]
		length.bands = uint8(bits.Len(uint(flags)))
		length.height = length.bands + margins
		if length.bands > kernel.PieceBands { // the next piece goes on from this one, and each is the other's margin
			length.bands, length.height = kernel.PieceBands, kernel.PieceBands
		}
	}
	return lengths
}()
