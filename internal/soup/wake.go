package soup

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// These loops run for every piece of every pass. Which bands wake is too random to predict, so they avoid branches.

// takeAwake adds the bands that are awake to a plan, and puts them to sleep.
func (a *arena) takeAwake(p *plan) {
	for section := range sections {
		strips := a.changed.strips[section]
		if strips == 0 {
			continue
		}
		a.changed.strips[section] = 0
		a.touched.strips[section] |= strips
		changed, touched := &a.changed.bands[section], &a.touched.bands[section]
		first := a.first + uint32(section*sectionBands)
		var all uint64
		for rest := strips; rest != 0; rest &= rest - 1 {
			x := uint(bits.TrailingZeros64(rest)) % 64
			awake := widened(changed[x])
			changed[x] = 0
			touched[x] |= awake
			all |= awake
			p.add(first+uint32(x)*kernel.StripBands, awake)
		}
		top := section * sectionBands
		a.touch(image.Rectangle{
			Min: image.Pt(bits.TrailingZeros64(strips)*stripWidth, (top+bits.TrailingZeros64(all))*bandRows),
			Max: image.Pt(bits.Len64(strips)*stripWidth, (top+bits.Len64(all))*bandRows),
		})
	}
}

// touch widens touchedBox to hold a box of cells.
func (a *arena) touch(box image.Rectangle) {
	t := &a.touchedBox
	t.Min.X, t.Min.Y = min(t.Min.X, box.Min.X), min(t.Min.Y, box.Min.Y)
	t.Max.X, t.Max.Y = max(t.Max.X, box.Max.X), max(t.Max.Y, box.Max.Y)
}

// noteChanges wakes the bands that see any of the changes to some pieces.
func (a *arena) noteChanges(pieces []kernel.Piece, changes []kernel.Changes) {
	changes = changes[:len(pieces)]
	for i := range pieces {
		west, own, east := changedBands(&changes[i])
		band := uint(pieces[i].Band - a.first)
		x, y := band/kernel.StripBands, band%kernel.StripBands
		section, bit := y/sectionBands, y%sectionBands
		if own<<bit&(1|1<<(sectionBands-1)) != 0 {
			a.changed.addChanges(int(x-1), int(y), west)
			a.changed.addChanges(int(x), int(y), own)
			a.changed.addChanges(int(x+1), int(y), east)
			continue
		}
		words := (*[3]uint64)(a.changed.bands[section][x-1:])
		words[0] |= west << bit
		words[1] |= own << bit
		words[2] |= east << bit
		a.changed.strips[section] |= ((west+255)>>8 + (own+255)>>8*2 + (east+255)>>8*4) << ((x - 1) % 64)
	}
}

func changedBands(c *kernel.Changes) (west, own, east uint64) {
	fold := func(flags uint64) uint64 {
		flags |= flags >> 4
		return (flags | flags>>8) & 0x000f000f000f000f
	}
	all := fold(binary.LittleEndian.Uint64(c[:])) | fold(binary.LittleEndian.Uint64(c[8:]))<<4
	collect := func(flags uint64) uint64 { return flags & 0x0011001100110011 * (1<<56 | 1<<41 | 1<<26 | 1<<11) >> 56 }
	pairs := all | all>>1
	return collect(all), collect(pairs | pairs>>2), collect(all >> 3)
}
