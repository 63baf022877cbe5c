package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io"
)

// Escape sequences. The colours are from the terminal's palette of 256.
const (
	moveToRow     = "\x1b[%d;1H" // counted from 1
	clearRow      = "\x1b[0m\x1b[2K"
	setForeground = "\x1b[38;5;%dm"
	setBackground = "\x1b[48;5;%dm"
)

// A screen shows pictures in a terminal, two pixels to a character, above a status line.
type screen struct {
	out        io.Writer
	monochrome bool
	dead       color.RGBA

	frame *image.RGBA
	lines [][]byte // as last sent
}

// resize makes room for a window of that many columns and rows, and reports whether it is new.
func (s *screen) resize(window image.Point) bool {
	if s.frame != nil && s.frame.Rect.Dx() == window.X && len(s.lines) == window.Y {
		return false
	}
	s.frame = image.NewRGBA(image.Rectangle{Max: pixelsIn(window)})
	s.lines = make([][]byte, window.Y)
	return true
}

// pixelsIn returns the size of the picture in a window, whose last row is the status line.
func pixelsIn(window image.Point) image.Point { return image.Pt(window.X, 2*max(window.Y-1, 1)) }

// flush sends the lines that have changed, in one write.
func (s *screen) flush(status string) error {
	var out []byte
	for row := range s.lines {
		var line []byte
		if row < len(s.lines)-1 {
			line = s.pictureLine(row)
		} else {
			text := []rune(status)
			text = text[:min(len(text), s.frame.Rect.Dx())]
			line = []byte(clearRow + string(text))
		}
		if !bytes.Equal(line, s.lines[row]) {
			out = fmt.Appendf(out, moveToRow, row+1)
			out = append(out, line...)
			s.lines[row] = line
		}
	}
	if len(out) == 0 {
		return nil
	}
	_, err := s.out.Write(out)
	return err
}

// pictureLine returns the characters for two rows of pixels, and sets a colour only where it changes.
func (s *screen) pictureLine(row int) (line []byte) {
	var foreground, background int // in use; no pixel has colour 0
	setColor := func(sequence string, inUse *int, c color.RGBA) {
		index := terminalColor(c)
		if index != *inUse && !s.monochrome {
			line = fmt.Appendf(line, sequence, index)
			*inUse = index
		}
	}
	for x := range s.frame.Rect.Dx() {
		glyph, ink, paper := s.character(s.frame.RGBAAt(x, 2*row), s.frame.RGBAAt(x, 2*row+1))
		if glyph != " " {
			setColor(setForeground, &foreground, ink)
		}
		setColor(setBackground, &background, paper)
		line = append(line, glyph...)
	}
	return line
}

// character returns what shows one pixel above another. Its shape alone tells live from dead.
func (s *screen) character(upper, lower color.RGBA) (glyph string, ink, paper color.RGBA) {
	switch {
	case upper == s.dead && lower == s.dead:
		return " ", upper, lower
	case upper == s.dead:
		return "▄", lower, upper
	case upper == lower || s.monochrome && lower != s.dead:
		return "█", upper, lower
	}
	return "▀", upper, lower
}

// terminalColor returns the nearest colour in the 6×6×6 cube that all 256-colour terminals have.
// Only a black pixel becomes black, so that the dimmest cell still shows.
func terminalColor(c color.RGBA) int {
	const side, firstOfCube, darkGray = 6, 16, 237
	index := (cubeLevel(c.R)*side+cubeLevel(c.G))*side + cubeLevel(c.B)
	if index == 0 && c.R|c.G|c.B != 0 {
		return darkGray
	}
	return firstOfCube + index
}

// cubeLevel returns the nearest of the cube's levels, which are 0, 95, 135, 175, 215 and 255.
func cubeLevel(value uint8) int {
	const dimmest, spacing = 95, 40
	if value <= dimmest/2 {
		return 0
	}
	return 1 + max(int(value)-dimmest+spacing/2, 0)/spacing
}
