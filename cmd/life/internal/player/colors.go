//go:build !wasm

package player

import (
	"image/color"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// outsideColor is a grey that shows beside a black ground and beside a white one.
var outsideColor = color.RGBA{R: 0x3a, G: 0x3a, B: 0x3a, A: 0xff}

// A colorTable gives pixels the colours that a terminal has.
type colorTable struct {
	known   map[color.RGBA]tcell.Color
	choices []tcell.Color // nil if the terminal has every colour
}

// newColorTable returns the table for a terminal with so many colours. Of 256, it leaves out the first 16,
// which themes change. It gives the ground's colour to nothing else, so that the dimmest cell still shows.
func newColorTable(colors int, dead color.RGBA) colorTable {
	const themed, indexed = 16, 256
	t := colorTable{known: map[color.RGBA]tcell.Color{}}
	if colors > indexed {
		return t
	}
	for index := themed; index < indexed; index++ {
		t.choices = append(t.choices, tcell.PaletteColor(index))
	}
	ground := t.of(dead)
	t.choices = slices.DeleteFunc(t.choices, func(c tcell.Color) bool { return c == ground })
	return t
}

func (t colorTable) of(pixel color.RGBA) tcell.Color {
	if pixel == outside {
		pixel = outsideColor
	}
	exact := tcell.NewRGBColor(int32(pixel.R), int32(pixel.G), int32(pixel.B))
	if t.choices == nil {
		return exact
	}
	nearest, ok := t.known[pixel]
	if !ok {
		nearest = tcell.FindColor(exact, t.choices)
		t.known[pixel] = nearest
	}
	return nearest
}

// contrasting returns black or white, whichever shows better on c.
func contrasting(c color.RGBA) color.RGBA {
	const midGray = 0x80
	if color.GrayModel.Convert(c).(color.Gray).Y >= midGray {
		return color.RGBA{A: 0xff}
	}
	return color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
}
