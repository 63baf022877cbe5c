package patterns

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// This file reads what stands above the cells of an RLE file.

// The characters of a body, and the letters that start a state past 24.
const (
	rleCharacters = "0123456789bo$ \t.ABCDEFGHIJKLMNOPQRSTUVWX"
	rlePrefixes   = "pqrstuvwxy"
)

// statesPerPrefix is how many states the letters A to X stand for, alone or after each of rlePrefixes.
const statesPerPrefix = 24

// readRLE reads RLE whose header is on a line.
func (r *reader) readRLE(line span) error {
	header, _ := r.headerIn(line)
	header = withoutCells(r.unwrapHeader(line, header))
	body := newRLEBody(r)
	r.aboveHeader = true
	if err := r.readNotesAbove(line.at, body.note); err != nil {
		return err
	}
	if err := r.readHeader(header); err != nil {
		return err
	}
	if err := body.read(header.end()); err != nil {
		return err
	}
	return body.checkComplete()
}

func (r *reader) readHeader(header span) error {
	for header.text != "" {
		var key, value span
		key, value, header = cutHeaderField(header)
		if err := r.headerField(key, value); err != nil {
			return err
		}
	}
	if !r.ruleIsFinal {
		return r.ruleLabelError
	}
	return nil
}

// checkComplete refuses a body that has no !, and fewer rows than its header gives.
func (b *rleBody) checkComplete() error {
	rows := b.y - b.top
	if b.x > b.left {
		rows++
	}
	switch {
	case b.isMissing() && b.p.frame != image.Point{}:
		return b.fail(len(b.text), fmt.Errorf("%w: the cells are missing after the header", errCutShort))
	case !b.closed && rows < b.p.frame.Y:
		return b.fail(len(b.text), fmt.Errorf("%w: it has no closing !, and %d of the %d rows that its header gives", errCutShort, rows, b.p.frame.Y))
	}
	return nil
}

// readBareRLE reads RLE that has no header.
func (r *reader) readBareRLE(first span) error {
	body := newRLEBody(r)
	if err := r.readNotesAbove(first.at, body.note); err != nil {
		return err
	}
	if err := body.read(first.at); err != nil {
		return err
	}
	if body.isMissing() {
		return r.fail(first.at, errors.New("there is no pattern: no header, no closing ! and no live cell"))
	}
	if !body.closed && body.y == body.top && r.format == nil && r.hasCellsBelow(first) {
		readings := []string{"RLE with all its cells in one row", "a picture with counts in its rows"}
		return r.fail(first.at, &AmbiguityError{Field: "Format", Choices: readings})
	}
	return nil
}

func (r *reader) hasCellsBelow(first span) bool {
	for line := range r.lines(first.end()) {
		if line.text != "" && !line.startsWith('#') {
			return true
		}
	}
	return false
}

// withoutCells cuts off the cells that follow a header on its own line, as they do once a chat
// program or a one-line text box has taken the line breaks out.
func withoutCells(header span) span {
	i := strings.IndexAny(header.text, "$!")
	if i < 0 {
		return header
	}
	_, rest := header.from(strings.LastIndexByte(header.text[:i], '=') + 1).cutField()
	for rest.text != "" {
		field, next := rest.cutField()
		isRuns := strings.ContainsAny(field.text, "bo.") && onlyOf(field.text, rleCharacters)
		if isRuns || strings.ContainsAny(field.text, "$!") {
			return header.upTo(rest.at - header.at)
		}
		rest = next
	}
	return header
}

func isFieldSeparator(c rune) bool { return c == ',' || c == ';' || isBlank(c) }

// cutKey cuts "key =" off the front of s.
func cutKey(s span) (key, rest span, ok bool) {
	rest = s.skip(isLetter)
	key = s.upTo(rest.at - s.at)
	rest = rest.skip(isBlank)
	if key.text == "" || !rest.startsWith('=') {
		return span{}, s, false
	}
	return key, rest.from(1), true
}

// cutHeaderField cuts "key = value" off the front of s. A value lasts until the next key,
// since a rule may hold commas, blanks and = itself.
func cutHeaderField(s span) (key, value, rest span) {
	key, value, _ = cutKey(s)
	value = value.skip(isBlank)
	for rest = value; rest.text != ""; {
		rest = rest.skip(func(c rune) bool { return !isFieldSeparator(c) }).skip(isFieldSeparator)
		if _, _, ok := cutKey(rest); ok {
			break
		}
	}
	value.text = strings.TrimRightFunc(value.text[:rest.at-value.at], isFieldSeparator)
	return key, value, rest
}

func (r *reader) headerField(key, value span) (err error) {
	switch strings.ToLower(key.text) {
	case "x":
		r.p.frame.X, err = r.headerSize(value)
	case "y":
		r.p.frame.Y, err = r.headerSize(value)
	case "rule", "rules", "r":
		err = r.rule(value)
		r.ruleIsFinal = value.text != ""
	}
	return err
}

// headerSize reads a width or height. It is only a hint, so one that is too large is no error.
func (r *reader) headerSize(value span) (int, error) {
	size, err := strconv.Atoi(value.text)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, r.failf(value.at, "the header needs a whole number here, not %.24q", value.text)
	}
	return size, nil
}

// note reads a # line above the cells, where "#CXRLE Pos=x,y Gen=n" may stand.
func (b *rleBody) note(line span) error {
	rest, ok := line.cutPrefix("#CXRLE")
	if !ok {
		return b.reader.note(line)
	}
	for rest = rest.trimmed(); rest.text != ""; {
		var key, value span
		key, value, rest = cutHeaderField(rest)
		var err error
		switch strings.ToLower(key.text) {
		case "pos":
			err = b.position(value)
		case "gen":
			err = b.generation(value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *rleBody) position(value span) (err error) {
	comma := strings.IndexByte(value.text, ',')
	if comma < 0 {
		return b.failf(value.at, "a position is x,y, not %.24q", value.text)
	}
	b.left, err = b.coordinate(value.upTo(comma).trimmed())
	if err != nil {
		return err
	}
	b.top, err = b.coordinate(value.from(comma + 1).trimmed())
	b.y = b.top
	b.p.floating = false
	return err
}
