package patterns

import (
	"fmt"
	"slices"
	"strings"
)

// A pictureReader reads a board that is drawn in two symbols. These are all one glider:
//
//	.O.      #     0 1 0    ,1,     [[false, true, false],    [".#.",
//	..O       #    0 0 1    ,,1      [false, false, true],     "..#",
//	OOO     ###    1 1 1    1,1,1    [true, true, true]]       "###"]
//
// A first pass surveys the rows, and a second reads them as the survey says.
type pictureReader struct {
	*reader
	survey

	start      int  // the offset of the first row
	bracketed  bool // the rows are in brackets, not on lines
	hashIsCell bool // a line that starts with # may be a row
	hashRow    span // while it may not, a comment that could be one

	// isSurelyOne says that the text is a picture, even if it could not be read: no other format need be tried.
	isSurelyOne bool

	alive     []rune
	blankDead bool // no symbol stands for a dead cell: a blank or an empty field does
	layout    layout
	delimiter string
}

// A layout says what gives the x of a symbol.
type layout int

const (
	bySymbol layout = iota // the symbols before it
	byField                // the delimiters before it
	byColumn               // the characters before it, less the picture's indentation
)

// readPicture reads the text as a picture. It leaves in pic what it found out, even after an error.
func (r *reader) readPicture(pic *pictureReader) error {
	pic.reader = r
	err := pic.surveyRows()
	if pic.needsHashRows() {
		pic.hashIsCell = true
		pic.isSurelyOne = pic.isSurelyOne && pic.isSeen['#']
		err = pic.surveyRows()
	}
	if err != nil {
		return err
	}
	for _, step := range [...]func() error{pic.checkIsNotList, pic.chooseSymbols, pic.chooseLayout, pic.readRows, pic.checkTitles} {
		if err := step(); err != nil {
			return err
		}
	}
	r.p.floating = true
	return pic.checkProportions()
}

func isPlaintextSymbol(c rune) bool { return strings.ContainsRune(".Oo*", c) }

// chooseSymbols settles which symbols are alive. There are at most two kinds, but plaintext may mix O, o and *.
func (pic *pictureReader) chooseSymbols() error {
	var kinds []symbol
	var plaintextAlive []rune
	for _, s := range pic.symbols {
		if isPlaintextSymbol(s.char) && s.char != '.' {
			plaintextAlive = append(plaintextAlive, s.char)
			if len(plaintextAlive) > 1 {
				continue
			}
		}
		kinds = append(kinds, s)
	}
	if len(kinds) > 2 {
		return pic.unexpected(kinds[2].at, fmt.Sprintf("a picture has two symbols, and this one has %q and %q already", kinds[0].char, kinds[1].char))
	}
	slices.SortStableFunc(kinds, func(a, b symbol) int { return int(meaningOf(a.char)) - int(meaningOf(b.char)) })
	dead, alive := kinds[0], kinds[len(kinds)-1]
	switch {
	case len(kinds) == 1 && (meaningOf(dead.char) == meansDead || dead.char == '0'):
		return nil // an empty board
	case len(kinds) == 1:
		pic.blankDead = true
	case meaningOf(dead.char) == meaningOf(alive.char):
		return pic.failf(alive.at, "either %q or %q may be the live cells: draw them as O, and the dead ones as dots", dead.char, alive.char)
	}
	pic.alive = []rune{alive.char}
	if slices.Contains(plaintextAlive, alive.char) {
		pic.alive = plaintextAlive
	}
	return nil
}

func (pic *pictureReader) chooseLayout() error {
	pic.delimiter = pic.survey.delimiter()
	isFullMatrix := pic.isNumeric() && pic.touchingAt == 0 && !pic.hasWideGap && pic.unevenAt == 0
	switch {
	case pic.isMixed() && (!pic.blankDead || pic.delimitedAt != 0):
		at := max(pic.touchingAt, pic.spacedAt, pic.delimitedAt)
		return pic.failf(at, "this cell is set off from the last one unlike the cells before it")
	case pic.delimiter != "":
		pic.layout = byField
	case !pic.blankDead || isFullMatrix:
		pic.layout = bySymbol
	case pic.unevenTabsAt != 0 && pic.widest > 1:
		pic.isSurelyOne = !pic.isNumeric()
		return pic.failf(pic.unevenTabsAt, "the rows are indented unevenly with tabs: write a dead cell as a dot")
	default:
		pic.layout = byColumn
	}
	return nil
}
