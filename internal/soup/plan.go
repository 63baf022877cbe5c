package soup

import (
	"math/bits"

	"github.com/life/life/internal/kernel"
)

const (
	// The pieces of a section start at least a full piece apart, and each has a margin above and below.
	mostPieces   = allSections * sectionBands / kernel.PieceBands
	marginBands  = 2
	highestStack = mostPieces * (kernel.PieceBands + marginBands)
)

// A selection is some bands of a section.
type selection struct {
	bands uint64 // not 0
	first uint32 // the number of the section's first band
}

// A plan cuts selections into pieces, and gives each piece its place in a stack.
type plan struct {
	selections [allSections]selection
	selected   uint
	pieces     [mostPieces]kernel.Piece
}

// add selects some bands of a section, of which there must be at least one.
func (p *plan) add(section uint, bands uint64) {
	p.selections[p.selected%allSections] = selection{bands: bands, first: uint32(section * sectionBands)}
	p.selected++
}

// cut returns the pieces of the selections and the height of their stack, and empties the plan.
// Like a schedule's loops, its own has no branch that depends on the cells.
func (p *plan) cut() (pieces []kernel.Piece, height uint32) {
	count, bands := uint(0), p.selections[0].bands
	for i, selected := uint(0), p.selected; i < selected; count++ {
		bit := uint(bits.TrailingZeros64(bands|1<<63)) % sectionBands
		size := &pieceSizes[bands>>bit%uint64(len(pieceSizes))]
		piece := &p.pieces[count%mostPieces]
		piece.Band, piece.Place, piece.Bands = p.selections[i%allSections].first+uint32(bit), height, uint32(size.bands)
		height += uint32(size.height)

		bands &= -(bands & -bands << kernel.PieceBands)
		_, finished := bits.Sub64(bands, 1, 0)
		bands |= p.selections[(i+1)%allSections].bands & -finished
		i += uint(finished)
	}
	p.selected = 0
	return p.pieces[:count], height
}

// pieceSizes has the bands of a piece and what it adds to the height of the stack, given the flags
// of the most bands that it can have, and of one more.
var pieceSizes = func() (sizes [2 << kernel.PieceBands]struct{ bands, height uint8 }) {
	for flags := range sizes {
		size := &sizes[flags]
		size.bands = uint8(bits.Len(uint(flags)))
		size.height = size.bands + marginBands
		if size.bands > kernel.PieceBands { // the next piece goes on from this one, and each is the other's margin
			size.bands, size.height = kernel.PieceBands, kernel.PieceBands
		}
	}
	return sizes
}()
