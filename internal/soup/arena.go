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

	arenaStrips = 47
	arenaRows   = kernel.StripBands * bandRows
	arenaBands  = arenaStrips * kernel.StripBands

	// reach is how far from the middle of an arena a cell may change before its soup is given up.
	reach = 512
)

var (
	middle = image.Pt(arenaStrips*stripWidth/2, arenaRows/2)

	// inner is the cells within reach. The rest of an arena is its rim.
	inner = image.Rectangle{Min: middle, Max: middle}.Inset(-reach)

	// whole is all the cells of an arena.
	whole = image.Rectangle{Max: middle.Mul(2)}
)

// A strip is rows of 32 bits, with its cells in bits 4 to 27.
type strip [arenaRows * rowBytes]byte

func (s *strip) row(y int) uint32 { return binary.LittleEndian.Uint32(s[y*rowBytes:]) }

// An arena is the cells of one soup. Its top left cell is (0, 0).
type arena struct {
	strips *[arenaStrips]strip
	first  uint32 // the index of its first band among those of all arenas

	changed    bandSet         // with a change in them or in their side margins; these and the next above and below are awake
	touched    bandSet         // ever stepped, which includes every band with a cell in it or in its margins
	touchedBox image.Rectangle // around those
}

// reset empties the arena.
func (a *arena) reset() {
	for section := range sections {
		for strips := a.touched.strips[section] | a.changed.strips[section]; strips != 0; strips &= strips - 1 {
			x := bits.TrailingZeros64(strips)
			bands := a.touched.bands[section][x] | a.changed.bands[section][x]
			first, end := bits.TrailingZeros64(bands), bits.Len64(bands)
			clear(a.strips[x][section*sectionBands*bandBytes:][first*bandBytes : end*bandBytes])
			a.touched.bands[section][x], a.changed.bands[section][x] = 0, 0
		}
		a.touched.strips[section], a.changed.strips[section] = 0, 0
	}
	a.touchedBox = image.Rectangle{Min: middle, Max: middle}
}

// reachedRim reports whether the soup has needed a larger arena.
func (a *arena) reachedRim() bool { return !a.touchedBox.In(inner.Inset(-margin)) }

// corner returns the top left cell of a band, given its index in an arena.
func corner(band uint32) image.Point {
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
		a.changed.addChanges(x, area.Min.Y, span(0, area.Dy()))
	}
}

// population returns the number of live cells in a box.
func (a *arena) population(box image.Rectangle) (n int) {
	box = box.Intersect(whole)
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
	area := bandsOf(box.Intersect(whole))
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
	return a.changed.hasAnyOf(bandsOf(box.Intersect(whole)))
}
