package patterns

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file cuts one row of a picture into its symbols.

// A meaning is what a symbol stands for. Of two symbols in a picture, the one that comes later here is alive.
type meaning uint8

const (
	noMeaning meaning = iota
	meansDead
	meansEither // 0 and ⬛: dead beside 1 or a colour, and alive beside a dot or a white square
	meansAlive
)

// The symbols outside ASCII that are not covered by a range in meaningOf.
const (
	emptyShapes  = "·∙□▢▫◻◽○◯░⬜⚪–—"
	eitherShapes = "⬛⚫"
	solidShapes  = "█▉▇▓▒■▣▪▮◼◾●◉•◆★✓✔×🔴🔵"
)

func meaningOf(symbol rune) meaning {
	switch symbol {
	case '.', '-', '_':
		return meansDead
	case '0':
		return meansEither
	case 'O', 'o', '*', '#', 'X', 'x', '1', '@':
		return meansAlive
	}
	switch {
	case symbol < utf8.RuneSelf:
		return noMeaning
	case strings.ContainsRune(emptyShapes, symbol):
		return meansDead
	case strings.ContainsRune(eitherShapes, symbol):
		return meansEither
	case strings.ContainsRune(solidShapes, symbol), '🟠' <= symbol && symbol <= '🟫': // coloured circles and squares
		return meansAlive
	}
	return noMeaning
}

// delimiters may stand between cells. If a picture has several, the first here is the one that counts.
const delimiters = ",;|\t"

// isBetweenCells reports whether c is a blank, a delimiter, a quotation mark or the side of a frame.
func isBetweenCells(c rune) bool {
	switch c {
	case ' ', ',', ';', '|', '"', '\'', '│', '║':
		return true
	}
	return isBlank(c)
}

// isStyleMark reports whether c only says how to draw the emoji before it.
func isStyleMark(c rune) bool { return c == '\ufe0e' || c == '\ufe0f' }

// A symbol is one cell as it is drawn in a row.
type symbol struct {
	char   rune   // 1 for true or 1.0, and 0 for false or 0.0
	at     int    // its offset in the text
	before string // what stands between it and the last symbol, or the start of the row
}

// scanRow visits the symbols of a row, and returns what follows the last of them.
// If it meets something else, ok is false and rest starts there.
func scanRow(row span, visit func(symbol)) (rest span, ok bool) {
	for isFirst := true; ; isFirst = false {
		start := row.skip(isBetweenCells)
		if start.text == "" {
			return row, true
		}
		before := row.text[:start.at-row.at]
		row = start.skip(func(c rune) bool { return !isBetweenCells(c) })
		field := start.upTo(row.at - start.at)

		isAlone := isFirst && row.skip(isBetweenCells).text == ""
		if char, ok := spelledSymbol(field.text, isAlone); ok {
			visit(symbol{char, field.at, before})
			continue
		}
		for i, char := range field.text {
			if isStyleMark(char) {
				continue
			}
			if meaningOf(char) == noMeaning {
				return field.from(i), false
			}
			visit(symbol{char, field.at + i, before})
			before = ""
		}
	}
}

// spelledSymbol reads a cell that takes several characters: true, false, or a number such as 1.0.
// Alone in its row, "0.0" is three cells.
func spelledSymbol(field string, isAlone bool) (char rune, ok bool) {
	const longest = len("0.000000000000000000e+00") // as NumPy writes it
	switch {
	case len(field) < 2 || len(field) > longest:
		return 0, false
	case strings.EqualFold(field, "true"):
		return '1', true
	case strings.EqualFold(field, "false"):
		return '0', true
	case isAlone || !isDigit(rune(field[0])) || !strings.ContainsAny(field[1:2], ".eE"):
		return 0, false
	}
	value, err := strconv.ParseFloat(field, 64)
	return rune(field[0]), err == nil && (value == 0 || value == 1) && value == float64(field[0]-'0')
}

// countSymbols returns how many symbols a row has; ok is false if it has anything else.
func countSymbols(row span) (count int, ok bool) {
	_, ok = scanRow(row, func(symbol) { count++ })
	return count, ok
}

// isRow reports whether a line could be a row of some picture.
func isRow(line span) bool {
	_, ok := countSymbols(line)
	return ok
}
