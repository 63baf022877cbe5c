package render

import (
	"fmt"
	"image/color"
	"slices"
)

// A Palette gives cells their colours. A field that is left out keeps its default, so the zero
// Palette colours by age on a dark ground: lime green when born, cooling to blue by age 15.
// Under a rule table it gives each state a colour of its own, and a pattern has the colours of its file.
//
// A picture has at most 256 colours. States come first and then ages, and if that leaves no room,
// grid lines, shades and trails take the nearest of those.
type Palette struct {
	// Dead is the colour of dead cells and of margins.
	Dead color.Color

	// Alive[i] is the colour of a live cell of age i+1, and the last serves for all older ones.
	// Any shape but a grid or a view of one uses the first, and a zoomed-out picture has shades between it
	// and Dead.
	Alive []color.Color

	// Dying[i] is the colour of state i+2, and the last serves for all later ones.
	// Under a Generations rule the default fades from amber to dark violet.
	Dying []color.Color

	// Line is the colour of grid lines. The default is a faint grey over Dead.
	Line color.Color

	// States[i] is the colour of state i, whatever its age, for up to 256 states.
	// A state that it lacks, or gives as nil, has its colour from Dead, Alive or Dying.
	States []color.Color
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

const (
	defaultAges = 15
	maxStates   = 256
)

// ownColor returns the colour that States gives to a state, or nil.
func (p *Palette) ownColor(state int) color.Color {
	if state < len(p.States) {
		return p.States[state]
	}
	return nil
}

// ofState returns the colour of a state, at age 1. The palette must have its defaults.
func (p *Palette) ofState(state int) color.Color {
	own := p.ownColor(state)
	switch {
	case own != nil:
		return own
	case state == 0:
		return p.Dead
	case state == 1:
		return p.Alive[0]
	}
	return p.Dying[min(state-2, len(p.Dying)-1)]
}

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
