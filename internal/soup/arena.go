package soup

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// An arena is cut into strips 24 cells wide, and those into bands of 4 rows. Each generation spoils a cell on
// every side of what is stepped, so a pass of 4 generations needs a margin of 4 cells, which is one band.
//
// A pass steps, in place, only the bands that are awake: those with a change of the last pass within that margin.
// Any other would come out as it is. So still lifes sleep, and so does every oscillator whose period divides a pass.
const (
	windowSide      = 32 // a strip and its margins
	margin          = 4
	stripWidth      = windowSide - 2*margin
	bandRows        = margin
	passGenerations = margin
	rowBytes        = windowSide / 8
	bandBytes       = bandRows * rowBytes

	arenaStrips = arenaSections / stripSections
	arenaRows   = kernel.StripBands * bandRows
	arenaBands  = arenaSections * sectionBands

	// reach is how far from the middle of an arena a cell may change before its soup is given up.
	reach = 512
)

var (
	middle = image.Pt(arenaStrips*stripWidth/2, arenaRows/2)

	// inner is the cells within reach. The rest of an arena is its rim.
	inner = image.Rectangle{Min: middle, Max: middle}.Inset(-reach)
)

// A strip is rows of 32 bits, with its cells in bits 4 to 27.
type strip [arenaRows * rowBytes]byte

func (s *strip) row(y int) uint32 { return binary.LittleEndian.Uint32(s[y*rowBytes:]) }

// An arena is the cells of one soup. Its top left cell is (0, 0).
type arena struct {
	strips   *[arenaStrips]strip
	schedule *schedule
	first    uint // the number of its first section among those of all arenas

	touched    [arenaSections]uint64 // flags the bands ever stepped, which hold all the cells and the margins of those
	touchedBox image.Rectangle       // around them
}

// reset empties an arena that is asleep.
func (a *arena) reset() {
	a.eachTouched(func(section uint, bands uint64) {
		rows := a.strips[section/stripSections][section%stripSections*sectionBands*bandBytes:]
		clear(rows[bits.TrailingZeros64(bands)*bandBytes : bits.Len64(bands)*bandBytes])
		a.touched[section] = 0
	})
	start := image.Pt(arenaStrips/2*stripWidth, middle.Y) // the corner of a band, as all its corners must be
	a.touchedBox = image.Rectangle{Min: start, Max: start}
}

// eachTouched visits the sections that have touched bands, strip by strip.
func (a *arena) eachTouched(visit func(section uint, bands uint64)) {
	area := bandsOf(a.touchedBox)
	for x := area.Min.X; x < area.Max.X; x++ {
		for y := area.Min.Y / sectionBands; y*sectionBands < area.Max.Y; y++ {
			if section := uint(x*stripSections + y); a.touched[section] != 0 {
				visit(section, a.touched[section])
			}
		}
	}
}

// touch flags some bands of a section as touched.
func (a *arena) touch(section uint, bands uint64) {
	a.touched[section] |= bands
	at, box := corner(uint32(section*sectionBands)), &a.touchedBox
	box.Min.X = min(box.Min.X, at.X)
	box.Max.X = max(box.Max.X, at.X+stripWidth)
	box.Min.Y = min(box.Min.Y, at.Y+bits.TrailingZeros64(bands)*bandRows)
	box.Max.Y = max(box.Max.Y, at.Y+bits.Len64(bands)*bandRows)
}

// reachedRim reports whether the soup has needed a larger arena.
func (a *arena) reachedRim() bool { return !a.touchedBox.In(inner.Inset(-margin)) }

// corner returns the top left cell of a band, within its arena.
func corner(band uint32) image.Point {
	band %= arenaBands
	return image.Pt(int(band/kernel.StripBands)*stripWidth, int(band%kernel.StripBands)*bandRows)
}

// bandsOf returns the strips and bands that hold any of a box of cells, which must be within the arena.
func bandsOf(box image.Rectangle) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(int(uint(box.Min.X)/stripWidth), int(uint(box.Min.Y)/bandRows)),
		Max: image.Pt(int(uint(box.Max.X+stripWidth-1)/stripWidth), int(uint(box.Max.Y+bandRows-1)/bandRows)),
	}
}

// span returns a word with the bits from one up to another.
func span(from, to int) uint64 { return 1<<to - 1<<from }

// toggle flips the cells of a shape of some size, with its top left at a place, and wakes the bands that see them.
// The shape must lie within inner.
func (a *arena) toggle(s *shape, size, at image.Point) {
	box := image.Rectangle{Min: at, Max: at.Add(size)}
	area := bandsOf(box)
	for y, row := range s[:size.Y] {
		cells := uint64(row) << (at.X % stripWidth)
		for x := area.Min.X; x < area.Max.X; x++ {
			bytes := a.strips[x][(at.Y+y)*rowBytes:]
			flipped := uint32(cells&span(0, stripWidth)) << margin
			binary.LittleEndian.PutUint32(bytes, binary.LittleEndian.Uint32(bytes)^flipped)
			cells >>= stripWidth
		}
	}
	seeing := bandsOf(box.Inset(-margin))
	for x := seeing.Min.X; x < seeing.Max.X; x++ {
		first := uint(x*kernel.StripBands + area.Min.Y)
		a.schedule.wake(a.first*sectionBands+first, span(0, area.Dy()))
		section, bit := first/sectionBands, first%sectionBands
		a.touch(section, span(0, area.Dy())<<bit)
		if rest := span(0, area.Dy()) >> (sectionBands - bit); rest != 0 {
			a.touch(section+1, rest)
		}
	}
}

// rowAt returns the 32 cells from (x, y) to the right.
func (a *arena) rowAt(x, y int) uint32 {
	first, skipped := uint(x)/stripWidth, uint(x)%stripWidth
	strips := (*[3]strip)(a.strips[first:])
	cells := uint64(strips[0].row(y))>>margin | uint64(strips[1].row(y))<<(stripWidth-margin) | uint64(strips[2].row(y))<<(2*stripWidth-margin)
	return uint32(cells >> skipped)
}

// population returns the number of live cells in a box.
func (a *arena) population(box image.Rectangle) (n int) {
	box = clip(box)
	area := bandsOf(box)
	for x := area.Min.X; x < area.Max.X; x++ {
		left, right := max(box.Min.X-x*stripWidth, 0), min(box.Max.X-x*stripWidth, stripWidth)
		columns := uint32(span(left, right)) << margin
		for y := box.Min.Y; y < box.Max.Y; y++ {
			if cells := a.strips[x].row(y) & columns; cells != 0 {
				n += bits.OnesCount32(cells)
			}
		}
	}
	return n
}

// appendCells appends the live cells of the bands that hold any of a box, strip by strip.
func (a *arena) appendCells(list []image.Point, box image.Rectangle) []image.Point {
	area := bandsOf(clip(box))
	for x := area.Min.X; x < area.Max.X; x++ {
		for y := area.Min.Y * bandRows; y < area.Max.Y*bandRows; y++ {
			list = appendRow(list, a.strips[x].row(y), image.Pt(x*stripWidth-margin, y))
		}
	}
	return list
}

// mayChange reports whether the next pass may change a cell in a box.
func (a *arena) mayChange(box image.Rectangle) bool {
	box.Min.Y -= margin
	box.Max.Y += margin
	return anyFlagged(a.schedule.changed[a.first:], box)
}

// anyFlagged reports whether the flags of an arena have a band that holds any of a box.
func anyFlagged(flags []uint64, box image.Rectangle) bool {
	area := bandsOf(clip(box))
	for top := area.Min.Y &^ (sectionBands - 1); top < area.Max.Y; top += sectionBands {
		var bands uint64
		for x := area.Min.X; x < area.Max.X; x++ {
			bands |= flags[x*stripSections+top/sectionBands]
		}
		if bands&span(max(area.Min.Y-top, 0), min(area.Max.Y-top, sectionBands)) != 0 {
			return true
		}
	}
	return false
}

// isEmpty reports whether a box has no live cell. It is quick because it may look at a few rows more.
func (a *arena) isEmpty(box image.Rectangle) bool {
	const groupRows = 8
	box = clip(box)
	var found uint64
	for x := uint(box.Min.X) / stripWidth; int(x*stripWidth) < box.Max.X; x += 2 {
		var west, east uint64 // pairs of rows, laid on each other
		for y := box.Min.Y; y < box.Max.Y; y += groupRows {
			west |= a.strips[x].merged(y)
			east |= a.strips[x+1].merged(y)
		}
		columns := uint64(uint32(west|west>>32))>>margin | uint64(uint32(east|east>>32))<<(stripWidth-margin)
		left := int(x * stripWidth)
		found |= columns & span(max(box.Min.X-left, 0), min(box.Max.X-left, 2*stripWidth))
	}
	return found == 0
}

func (s *strip) merged(y int) uint64 {
	rows := (*[32]byte)(s[y*rowBytes:])
	return binary.LittleEndian.Uint64(rows[:]) | binary.LittleEndian.Uint64(rows[8:]) | binary.LittleEndian.Uint64(rows[16:]) | binary.LittleEndian.Uint64(rows[24:])
}

// clip returns the part of a box in which an arena can have cells. If there is none, the result is empty.
func clip(box image.Rectangle) image.Rectangle {
	const right, bottom = (arenaStrips - 1) * stripWidth, arenaRows - windowSide
	return image.Rectangle{
		Min: image.Pt(min(max(box.Min.X, 0), right), min(max(box.Min.Y, 0), bottom)),
		Max: image.Pt(min(max(box.Max.X, 0), right), min(max(box.Max.Y, 0), bottom)),
	}
}
