package patterns

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
)

// This file refuses the pictures that can be read in a second way, with other cells.

// checkIsNotList leaves two columns of numbers to the reader of coordinates.
// If they are all 0 and 1 and a pair repeats, which it has no reason to in a list, they may be either.
func (pic *pictureReader) checkIsNotList() error {
	if pic.rows == 0 {
		return pic.fail(len(pic.text), errors.New("there is no pattern: the rows have no cells"))
	}
	if pic.format != nil || pic.notPairs || pic.touchingAt != 0 || !pic.isNumeric() {
		return nil
	}
	hasEmptyFields := pic.rows > 1 && !pic.isSeen['0'] && strings.ContainsAny(pic.edgeMarks, pic.gapMarks)
	if hasEmptyFields {
		return nil
	}
	list := newReader(pic.text, pic.limits)
	if list.readCoordinates(pic.start) != nil {
		return nil // they are no list: true and false, say
	}
	list.p.flat.measure()
	if list.p.flat.population == list.cellCount || pic.hasSizeLineAbove() {
		return pic.failf(pic.start, "two columns of numbers are coordinates")
	}
	pic.isSurelyOne = true
	return pic.fail(pic.start, &AmbiguityError{Field: "Format", Choices: []string{"a picture two cells wide", "a list of coordinates"}})
}

// hasSizeLineAbove reports whether numbers other than 0 and 1 stand above the rows.
func (pic *pictureReader) hasSizeLineAbove() bool {
	for line := range pic.lines(0) {
		if line.at >= pic.start {
			break
		}
		if line.text != "" && !isTitle(line) && isCoordinateLine(line) && strings.ContainsFunc(line.text, isDigit) {
			return true
		}
	}
	return false
}

// checkProportions refuses a picture that a program may have drawn with two characters to a cell.
// Asked for as a picture, it has one character to a cell.
func (pic *pictureReader) checkProportions() error {
	if pic.bracketed && pic.format == nil && (pic.widest == 1 || pic.rows == 1 && pic.isFlatArray()) {
		return pic.failf(pic.start, "the brackets do not show where each row ends: put each row in a pair of its own")
	}
	if pic.format != nil {
		return nil
	}
	var other string
	switch {
	case pic.layout == byColumn && pic.spacedAt != 0 && usesAlternateColumns(pic.p.flat.words):
		other = "one with a blank between its cells"
	case pic.touchingAt != 0 && slices.Equal(pic.alive, []rune{'█'}) && isStretched(pic.p.flat.words):
		other = "one with two characters to a cell"
	default:
		return nil
	}
	pic.isSurelyOne = true
	return pic.fail(pic.start, &AmbiguityError{Field: "Format", Choices: []string{"a picture with a cell in each character", other}})
}

func (pic *pictureReader) isFlatArray() bool {
	rows := pic.text[pic.start+1:]
	return !strings.ContainsAny(rows, openingBrackets) && pic.touchingAt == 0
}

// evenColumns has the bits of a word that stand for an even x.
const evenColumns = 0x5555555555555555

func usesAlternateColumns(words []word) bool {
	return !slices.ContainsFunc(words, func(w word) bool { return w.bits&^evenColumns != 0 })
}

// isStretched reports whether the cells come in pairs side by side, but the rows do not come in pairs too.
func isStretched(words []word) bool {
	var evenRows, oddRows int
	for _, w := range words {
		if w.bits&evenColumns != w.bits>>1&evenColumns {
			return false
		}
		if w.y%2 == 0 {
			evenRows += bits.OnesCount64(w.bits)
		} else {
			oddRows += bits.OnesCount64(w.bits)
		}
	}
	return evenRows != oddRows
}
