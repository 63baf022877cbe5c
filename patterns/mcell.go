package patterns

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life"
)

// This file reads the files of Mirek Wójtowicz's MCell, in which every line starts with a keyword.

// mcellGames are the families of rules that MCell spells as we do.
var mcellGames = []string{"life", "generations", "larger than life"}

// mcellCharacters are those of a line of cells.
const mcellCharacters = digits + ".$ \tABCDEFGHIJKLMNOPQRSTUVWXabcdefghij"

// An mcellHeader has the values of the keywords that say how the cells run. The first line of each counts.
type mcellHeader struct {
	game, rule, golly, board, wrap span
}

func (r *reader) readMCell(signature span) error {
	if err := r.readNotesAbove(signature.at, r.note); err != nil {
		return err
	}
	header := r.readMCellHeader(signature.end())
	if err := r.mcellRule(header); err != nil {
		return err
	}
	if err := r.mcellBoard(header); err != nil {
		return err
	}
	if err := r.readMCellCells(signature.end(), image.Point{}); err != nil {
		return err
	}
	if !r.p.Surface.Bounded() {
		return nil
	}

	// Now that their size is known, the cells are read again, into the middle of the board.
	r.p.flat.measure()
	board := r.p.Surface.Bounds()
	margins := board.Size().Sub(r.p.flat.box.Size())
	corner := board.Min.Add(image.Pt(max(margins.X+1, 0)/2, max(margins.Y+1, 0)/2)) // as in Golly, an odd margin rounds up
	r.p.flat = wordList{most: r.p.flat.most}
	r.cellCount = 0
	return r.readMCellCells(signature.end(), corner)
}

// cutMCellKeyword splits a line into its keyword, in capitals, and the rest.
func cutMCellKeyword(line span) (keyword string, rest span) {
	if !line.startsWith('#') {
		return "", line
	}
	word, rest := line.cutField()
	return strings.ToUpper(word.text), rest
}

// readMCellHeader keeps the comments, and passes over what only concerns MCell's display.
func (r *reader) readMCellHeader(at int) (h mcellHeader) {
	values := map[string]*span{"#GAME": &h.game, "#RULE": &h.rule, "#GOLLY": &h.golly, "#BOARD": &h.board, "#WRAP": &h.wrap}
	for line := range r.lines(at) {
		keyword, rest := cutMCellKeyword(line)
		switch value := values[keyword]; {
		case keyword == "#D":
			r.comment(rest)
		case keyword == "#N" && !r.hasName:
			r.name(rest)
		case value != nil && value.text == "":
			*value = rest.trimmed()
		}
	}
	return h
}

func (r *reader) mcellRule(h mcellHeader) error {
	isKnownGame := h.game.text == "" || slices.Contains(mcellGames, strings.ToLower(h.game.text))
	if !isKnownGame && h.golly.text == "" {
		return r.fail(h.game.at, unsupported("MCell's game %.40q is not supported, unless a #GOLLY line names the rule", h.game.text))
	}
	if h.golly.text != "" {
		return r.rule(h.golly)
	}
	return r.rule(h.rule)
}

// mcellBoard sets the surface, if there is a #BOARD.
func (r *reader) mcellBoard(h mcellHeader) error {
	if h.board.text == "" {
		return nil
	}
	first, second, _ := strings.Cut(strings.ToLower(h.board.text), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(first))
	height, heightErr := strconv.Atoi(strings.TrimSpace(second))
	if cmp.Or(widthErr, heightErr) != nil || width < 1 || height < 1 {
		return r.failf(h.board.at, "a board's size is like 80x50, not %.24q", h.board.text)
	}
	if !fits(width, height, r.limits.GridCells) {
		return r.fail(h.board.at, r.limits.pastGridCells())
	}
	r.p.Surface = life.Surface{Width: width, Height: height, Topology: life.Torus}
	switch h.wrap.text {
	case "1":
	case "0", "":
		r.p.Surface.Topology = life.DeadEdges
	default:
		return r.failf(h.wrap.at, "#WRAP is 0 or 1, not %.24q", h.wrap.text)
	}
	return nil
}

// readMCellCells reads the #L lines, whose first row starts at a corner.
func (r *reader) readMCellCells(at int, corner image.Point) error {
	body := mcellBody{rleBody: rleBody{reader: r, left: corner.X, x: corner.X, y: corner.Y}}
	hasCells := false
	for line := range r.lines(at) {
		runs, isMarked := line.cutPrefix("#L")
		isSetOff := isMarked && runs.skip(isBlank) != runs
		mayBeCells := isMarked || hasCells // mail and forums wrap long lines
		isCells := isSetOff || mayBeCells && onlyOf(runs.text, mcellCharacters)
		if !isCells {
			continue
		}
		hasCells = true
		if err := body.readLine(runs); err != nil {
			return err
		}
	}
	switch {
	case !hasCells:
		return r.fail(len(r.text), fmt.Errorf("%w: it has no #L line of cells", errCutShort))
	case body.count != 0 || body.prefix != 0:
		return r.fail(len(r.text), fmt.Errorf("%w: it ends in the middle of a run", errCutShort))
	}
	return nil
}

// An mcellBody reads runs like those of RLE, but in which a to j start a state past 24.
type mcellBody struct {
	rleBody
	prefix int // what such a letter adds to the next
}

func (b *mcellBody) readLine(runs span) (err error) {
	for i, c := range runs.text {
		at := runs.at + i
		switch {
		case isBlank(c):
		case 'A' <= c && c <= 'X':
			err = b.numberedRun(at, b.prefix+int(c-'A')+1)
			b.prefix = 0
		case b.prefix != 0:
			err = b.unexpected(at, "a letter from A to X must follow one from a to j")
		case 'a' <= c && c <= 'j':
			b.prefix = statesPerPrefix * int(c-'a'+1)
		case isDigit(c) || c == '.' || c == '$':
			_, err = b.readCharacter(at)
		default:
			err = b.unexpected(at, "MCell has . for a dead cell, A to X for the states, and $ after a row")
		}
		if err != nil {
			return err
		}
		if int64(max(b.x, b.y)) > b.limits.Coordinate+1 {
			return b.fail(at, b.limits.pastCoordinate())
		}
	}
	return nil
}
