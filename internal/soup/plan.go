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

// A plan cuts some bands into pieces, and gives each piece its place in a stack.
type plan struct {
	sections [allSections]uint16
	bands    [allSections]uint64 // of each of those sections; never 0
	count    uint
	pieces   [mostPieces]kernel.Piece
}

// add selects some bands of a section, of which there must be at least one.
func (p *plan) add(section uint, bands uint64) {
	p.sections[p.count], p.bands[p.count] = uint16(section), bands
	p.count++
}

// cut returns the pieces and the height of their stack, and empties the plan.
// Like a schedule's loops, its own has no branch that depends on the cells.
func (p *plan) cut() (pieces []kernel.Piece, height uint32) {
	count, bands := uint(0), p.bands[0]
	for i, end := uint(0), p.count; i < end; count++ {
		bit := uint(bits.TrailingZeros64(bands))
		flags := uint32(bands >> (bit % sectionBands))
		goesOn := flags >> kernel.PieceBands & 1
		length := uint32(bits.Len32(flags%(2<<kernel.PieceBands)|1)) - goesOn
		piece := &p.pieces[count%mostPieces]
		piece.Band, piece.Place, piece.Bands = uint32(p.sections[i%allSections])*sectionBands+uint32(bit), height, length
		height += length + marginBands - marginBands*goesOn

		bands &= (bands ^ -bands) << (kernel.PieceBands - 1)
		following := p.bands[(i+1)%allSections]
		i += oneIf(bands == 0)
		if bands == 0 {
			bands = following
		}
	}
	p.count = 0
	return p.pieces[:count], height
}
