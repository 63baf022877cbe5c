package render

import (
	"fmt"
	"image/color"
	"math"
	"slices"
)

// A Palette gives cells their colours. A field that is left out keeps its default, so the zero
// Palette colours by age on a dark ground: lime green when born, cooling to blue by age 15.
type Palette struct {
	// Dead is the colour of dead cells and of margins.
	Dead color.Color

	// Alive[i] is the colour of a live cell of age i+1, and the last serves for all older ones.
	// Any shape but a grid or a view of one uses the first, and a zoomed-out picture has shades between it
	// and Dead. It may hold up to 128 colours.
	Alive []color.Color

	// Dying[i] is the colour of state i+2 of a Generations rule, and the last serves for all
	// later ones. It may hold up to 64 colours. The default fades from amber to dark violet.
	Dying []color.Color

	// Line is the colour of grid lines. The default is a faint grey over Dead.
	Line color.Color
}

// Ready-made palettes.
var (
	// Paper is black on white, for print.
	Paper = Palette{
		Dead:  color.White,
		Alive: []color.Color{color.Black},
		Dying: fade(color.Gray{0x70}, color.Gray{0xe0}),
	}
	// Ember glows yellow at birth and cools to red.
	Ember = Palette{
		Dead:  hex(0x140b09),
		Alive: Gradient(defaultAges, hex(0xfff1a8), hex(0xffa41b), hex(0xf2542d), hex(0xb3202c)),
		Dying: fade(hex(0x9a8f97), hex(0x2e2529)),
	}
)

var defaultPalette = Palette{
	Dead:  hex(0x0b0f1a),
	Alive: Gradient(defaultAges, hex(0x8cff1a), hex(0x1fe08f), hex(0x14b1e6), hex(0x2f62ff)),
	Dying: fade(hex(0xffa62b), hex(0xe8445f), hex(0x8f2a8c), hex(0x2c1c52)),
}

const (
	defaultAges = 15
	maxAlive    = 128
	maxDying    = 64
)

// Gradient returns n colours that pass evenly through the stops, from the first to the last.
// It panics if n is negative or there is no stop.
func Gradient(n int, stops ...color.Color) []color.Color {
	if n < 0 || len(stops) == 0 {
		panic(fmt.Sprintf("render: no gradient has %d colours and %d stops", n, len(stops)))
	}
	if slices.Contains(stops, nil) {
		panic("render: a gradient has a nil stop")
	}
	colors := make([]color.Color, n)
	for i := range colors {
		colors[i] = along(stops, i*whole/max(n-1, 1))
	}
	return colors
}

// fade is a gradient that moves fast at first, so it suits rules with few states and with many.
func fade(stops ...color.Color) []color.Color {
	const n, ease = 32, 4
	colors := make([]color.Color, n)
	for i := range colors {
		colors[i] = along(stops, whole*i*(n-1+ease)/((i+ease)*(n-1)))
	}
	return colors
}

// whole is 1 as a fixed-point fraction. Integers give the same colours on every platform.
const whole = 1 << 12

// along returns the colour at a fraction of the way through the stops.
func along(stops []color.Color, fraction int) color.Color {
	at := fraction * (len(stops) - 1)
	from, to := stops[at/whole], stops[min(at/whole+1, len(stops)-1)]
	return blend(toRGBA(from), toRGBA(to), at%whole).color()
}

// An rgba is a pixel of an image.RGBA.
type rgba [4]uint8

func toRGBA(c color.Color) rgba {
	r, g, b, a := c.RGBA()
	return rgba{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

func (c rgba) color() color.RGBA { return color.RGBA{R: c[0], G: c[1], B: c[2], A: c[3]} }

func hex(rgb uint32) color.Color {
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

func blend(from, to rgba, fraction int) (c rgba) {
	for i := range c {
		c[i] = uint8((int(from[i])*(whole-fraction) + int(to[i])*fraction + whole/2) / whole)
	}
	return c
}

// An ink is an index into the colours of an inkSet.
type ink = uint8

// deadInk is followed by the inks of live cells, so a live cell's ink is its age, up to the oldest.
const deadInk ink = 0

// An inkSet is a Palette worked out into one table:
//
//	0      1 … oldest      oldest+1 … line-1   line        line+1 …
//	dead   alive, by age   dying, by state     grid line   shades, from sparse to full
type inkSet struct {
	colors       [256]rgba
	oldest, line ink
}

// mix fills the table from a palette and its defaults.
func (s *inkSet) mix(p *Palette) {
	dead, alive, dying := p.Dead, p.Alive, p.Dying
	if dead == nil {
		dead = defaultPalette.Dead
	}
	if len(alive) == 0 {
		alive = defaultPalette.Alive
	}
	if len(dying) == 0 {
		dying = defaultPalette.Dying
	}
	s.oldest, s.line = ink(len(alive)), ink(1+len(alive)+len(dying))

	s.colors[deadInk] = toRGBA(dead)
	for i, c := range alive {
		s.colors[1+i] = toRGBA(c)
	}
	for i, c := range dying {
		s.colors[1+len(alive)+i] = toRGBA(c)
	}
	grey := rgba{0x80, 0x84, 0x90, 0xff}
	s.colors[s.line] = blend(s.colors[deadInk], grey, whole/7)
	if p.Line != nil {
		s.colors[s.line] = toRGBA(p.Line)
	}
	for i := range shades {
		// Squaring spends most of the brightness on the densities that patterns really have,
		// and the floor keeps a lone cell in sight at any zoom.
		const floor, last = whole * 2 / 5, shades - 1
		s.colors[int(s.line)+1+i] = blend(s.colors[deadInk], s.colors[1], floor+(whole-floor)*i*i/(last*last))
	}
}

func (s *inkSet) count() int { return int(s.line) + 1 + shades }

func (s *inkSet) palette() color.Palette {
	p := make(color.Palette, s.count())
	for i := range p {
		p[i] = s.colors[i].color()
	}
	return p
}

// ofAge returns the ink of a live cell.
func (s *inkSet) ofAge(age uint16) ink { return ink(min(max(age, 1), uint16(s.oldest))) }

// ofState returns the ink of a cell whose age is not known.
func (s *inkSet) ofState(state uint8) ink {
	if state <= 1 {
		return state
	}
	return ink(min(int(s.oldest)+int(state)-1, int(s.line)-1))
}

// shades is how many inks stand for densities: three for each halving.
const shades = 32

// ofDensity returns the ink of a block in which that fraction of the cells is not dead.
func (s *inkSet) ofDensity(fraction float32) ink {
	if fraction <= 0 {
		return deadInk
	}
	// The bits of a float are close to its logarithm, with 2^23 for each halving.
	const fractionBits, shadesPerHalving = 23, 3
	logarithm := math.Float32bits(1) - math.Float32bits(min(fraction, 1))
	dimmer := logarithm * shadesPerHalving >> fractionBits
	return s.line + shades - ink(min(dimmer, shades-1))
}
