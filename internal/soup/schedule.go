package soup

import (
	"math/bits"
	"slices"

	"github.com/life/life/internal/kernel"
)

// The bands of all arenas are numbered in one sequence, and their flags lie in the same order, a bit each.
// A section is the bands whose flags share a word. Most soups stay within the middle sections of their strips.
const (
	sectionBands  = 64
	stripSections = kernel.StripBands / sectionBands
	arenaSections = 256 // a power of two that is enough for its strips
	allSections   = slots * arenaSections

	firstAndLast = 1 | 1<<(sectionBands-1)
)

// A schedule knows which bands of all the arenas are awake.
//
// Its loops run for every piece of every pass, and which bands wake is too random to predict. So each loop serves all
// soups at once, and has no branch that depends on the cells. Taking indices modulo allSections spares their checks.
type schedule struct {
	// changed flags the bands with a change in them or in their side margins. Those are awake, as are the next above and below.
	changed [allSections + 2*stripSections]uint64

	// recent lists the sections that have just been stepped or edited. Only they and those beside them can have a flag.
	recent []uint16

	// What takeChanges has found.
	sections [allSections]uint16
	flags    [allSections]uint64
}

// The places of a section and of those beside it, in what around returns.
const west, here, east = 0, stripSections, 2 * stripSections

// around returns the flags from the section west of one to the section east of it.
func (s *schedule) around(section uint) *[east + 1]uint64 {
	return (*[east + 1]uint64)(s.changed[(section-stripSections)%allSections:])
}

// widened returns some bands, and those next above and below them.
func widened(bands uint64) uint64 { return bands | bands<<1 | bands>>1 }

// flag notes changes to some bands of a section, if there are any.
func (s *schedule) flag(section uint, bands uint64) {
	if s.changed[section] == 0 && bands != 0 {
		s.recent = append(s.recent, uint16(section))
	}
	s.changed[section] |= bands
}

// wake notes changes to some bands, with bit 0 for the first. A change at the end of a section is also
// flagged at the start of the next, and the reverse, so that each word alone says what is awake in its section.
func (s *schedule) wake(first uint, bands uint64) {
	const last = sectionBands - 1
	section, bit := first/sectionBands, first%sectionBands
	own, next := bands<<bit, bands>>(sectionBands-bit)
	s.flag(section-1, own<<last)
	s.flag(section, own|next<<last)
	s.flag(section+1, next|own>>last)
}

// changedBands has a byte for each piece of a pass, with a bit for each of its bands that has changed.
type changedBands struct {
	west, own, east [mostPieces]uint8 // near its west side, anywhere, and near its east side
}

// wakeAround wakes the bands that see any of the changes to some pieces.
func (s *schedule) wakeAround(pieces []kernel.Piece, c *changedBands) {
	var atEnds uint64
	for i := range pieces[:min(len(pieces), mostPieces)] {
		band := uint(pieces[i].Band)
		// Multiplying by a bit moves flags into place, and is quicker than a shift by a variable.
		section, bit := band/sectionBands, uint64(1)<<(band%sectionBands)
		own := uint64(c.own[i]) * bit
		around := s.around(section)
		around[west] |= uint64(c.west[i]) * bit
		around[here] |= own
		around[east] |= uint64(c.east[i]) * bit
		atEnds |= own
	}
	if atEnds&firstAndLast == 0 {
		return
	}
	for i, piece := range pieces {
		if band := uint(piece.Band); uint64(c.own[i])<<(band%sectionBands)&firstAndLast != 0 {
			s.wake(band-kernel.StripBands, uint64(c.west[i]))
			s.wake(band, uint64(c.own[i]))
			s.wake(band+kernel.StripBands, uint64(c.east[i]))
		}
	}
}

// takeChanges returns the sections that have flags, and those flags, which it clears.
func (s *schedule) takeChanges() (sections []uint16, flags []uint64) {
	var count uint
	for _, section := range s.recent {
		around := s.around(uint(section))
		westBands, ownBands, eastBands := around[west], around[here], around[east]
		around[west], around[here], around[east] = 0, 0, 0
		take := func(section uint16, bands uint64) {
			count %= allSections
			s.sections[count], s.flags[count] = section, bands
			_, found := bits.Sub64(0, bands, 0)
			count += uint(found)
		}
		take(section-stripSections, westBands)
		take(section, ownBands)
		take(section+stripSections, eastBands)
	}
	s.recent = append(s.recent[:0], s.sections[:count]...)
	return s.sections[:count], s.flags[:count]
}

// drop puts all the bands of an arena to sleep, given its first section.
func (s *schedule) drop(first uint) {
	inArena := func(section uint16) bool { return uint(section)-first < arenaSections }
	s.recent = slices.DeleteFunc(s.recent, inArena)
	clear(s.changed[first:][:arenaSections])
}
