package patterns

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
)

// This file tells which format a text is in. A signature or a header decides, wherever it stands.
// With neither, the text is tried as a picture, and then by the look of its first line of cells.

// An outline is what is known of a text that has shown no signature or header so far.
type outline struct {
	title       span // the first line of prose above firstCells
	firstCells  span // the first line that is neither that nor a comment
	cellLines   int  // how many lines there are like firstCells
	bangComment span // the first comment that starts with !
	hasDollar   bool // a line of cells has a $
	hasBlocks   bool // there is a #P line
}

// add takes in a line that is not blank, and reports whether it is a line of cells.
func (o *outline) add(line span) bool {
	switch {
	case line.startsWith('#'):
		o.hasBlocks = o.hasBlocks || isBlockLine(line)
	case line.startsWith('!'):
		closesRLE := o.cellLines > 0 && line.text == "!"
		if o.bangComment.text == "" && !closesRLE {
			o.bangComment = line
		}
	case o.cellLines == 0 && o.bangComment.text == "" && isTitle(line):
		o.title = cmp.Or(o.title, line)
	default:
		o.firstCells = cmp.Or(o.firstCells, line)
		o.cellLines++
		o.hasDollar = o.hasDollar || strings.Contains(line.text, "$")
		return true
	}
	return false
}

// mayBeBareRLE reports whether the text so far may be RLE with no header.
func (o *outline) mayBeBareRLE() bool {
	return o.bangComment.text == "" && (o.hasDollar || o.title.text == "")
}

// startsAsPlaintext reports whether a ! comment stands above cells that are not coordinates.
func (o *outline) startsAsPlaintext() bool {
	return o.bangComment.text != "" && o.bangComment.at < o.firstCells.at && !isCoordinateLine(o.firstCells)
}

// allows reports whether the text may be read as a format.
func (r *reader) allows(f Format) bool { return r.format == nil || *r.format == f }

// read tells the format and reads it.
func (r *reader) read() error {
	var o outline
	for line := range r.lines(0) {
		if line.text == "" {
			continue
		}
		if isQuoted(line) {
			r.text = withoutQuoteMarks(r.text)
			return r.read()
		}
		if read, format := r.announced(line); read != nil && r.allows(format) {
			return read(r, line)
		}
		isCells := o.add(line)
		if isCells && o.mayBeBareRLE() && endsRLE(line.text) && r.allows(RLE) {
			return r.readBareRLE(o.firstCells)
		}
	}
	if o.cellLines > 0 && o.firstCells.startsWith('{') {
		if read, err := r.readJSONObject(o.firstCells.at); read {
			return err
		}
	}
	if r.format != nil {
		return r.readAs(*r.format, o)
	}
	return r.readUnannounced(o)
}

// announced returns the reader for the format that a line is the signature or header of, or nil.
func (r *reader) announced(line span) (func(*reader, span) error, Format) {
	if line.startsWith('!') {
		return nil, 0
	}
	if line.startsWith('#') {
		if _, ok := line.cutPrefix("#MCell"); ok {
			return (*reader).readMCell, RLE
		}
		switch lifeVersion(line) {
		case "1.05":
			return (*reader).readLife105, Plaintext
		case "1.06":
			return (*reader).readLife106, Life106
		}
		return nil, 0
	}
	if _, ok := line.cutPrefix(macrocellSignature); ok {
		return (*reader).readMacrocell, Macrocell
	}
	if _, ok := r.headerIn(line); ok {
		return (*reader).readRLE, RLE
	}
	if _, ok := tableTitle(line); ok {
		return (*reader).readTable, Life106
	}
	if _, ok := coordinateTitle(line); ok {
		return (*reader).readTitledCoordinates, Life106
	}
	return nil, 0
}

// readAs reads a text with no signature or header in the format that was asked for.
func (r *reader) readAs(f Format, o outline) error {
	switch {
	case f == Plaintext && o.hasBlocks:
		return r.readLife105(span{})
	case f == Plaintext:
		return r.readPicture(new(pictureReader))
	case f == Macrocell:
		return r.failf(0, "a macrocell file starts with %s", macrocellSignature)
	case o.cellLines == 0:
		return r.refuseAsEmpty(o)
	case f == RLE:
		return r.readBareRLE(o.firstCells)
	}
	return r.readListUnderTitle(o.firstCells)
}

// readUnannounced reads a text with no signature or header, in whichever format it fits.
func (r *reader) readUnannounced(o outline) error {
	first := o.firstCells
	if o.hasBlocks && o.cellLines > 0 && !o.hasDollar && !isCoordinateLine(first) {
		if o.title.text != "" { // without a signature, nothing says where the title ends
			return r.unknownFormat(o.title)
		}
		return r.readLife105(span{})
	}

	var drawing pictureReader
	pictureErr := r.try(func(trial *reader) error { return trial.readPicture(&drawing) })
	switch {
	case pictureErr == nil, drawing.isSurelyOne && !o.hasDollar:
		return pictureErr
	case o.cellLines > 0 && isApgcode(first.text):
		return r.readApgcode(first)
	case o.cellLines > 0 && o.startsAsPlaintext():
		return pictureErr
	case o.cellLines > 0 && r.looksLikeList(o):
		return r.readListUnderTitle(first)
	case o.cellLines > 0 && o.title.text == "" && r.looksLikeRLE(first):
		return r.readBareRLE(first)
	}
	if read, err := r.readCatagolueAddress(); read {
		return err
	}
	return r.refuseAsEmpty(o)
}

// refuseAsEmpty returns the error for a text in which no format finds cells.
func (r *reader) refuseAsEmpty(o outline) error {
	if line := cmp.Or(o.title, o.firstCells); line.text != "" {
		return r.unknownFormat(line)
	}
	if err := r.readNotesAbove(len(r.text), r.note); err != nil { // a directive may be all that there is
		return err
	}
	return r.fail(len(r.text), errors.New("there is no pattern: the text is empty, or has only comments"))
}

func (r *reader) unknownFormat(line span) error {
	const known = "RLE, a picture in two symbols, Life 1.05 or 1.06, coordinates, macrocell, MCell or an apgcode"
	return r.failf(line.at, "%.24q starts no known format: %s", line.text, known)
}

// isTitle tells words from cells with a slip in them, and from a damaged header, whose rule must not be lost.
func isTitle(line span) bool {
	if _, ok := line.cutPrefix("sep="); ok { // from a spreadsheet
		return true
	}
	startsAsCells := strings.ContainsAny(line.text[:1], "."+openingBrackets)
	if startsAsCells || strings.ContainsAny(line.text, "$=") || isApgcode(line.text) {
		return false
	}
	return hasWord(line.text)
}

// hasWord reports whether text has three letters in a row that are not cells of RLE or plaintext.
func hasWord(text string) bool {
	const shortestWord = 3
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsLetter(c) }) {
		isCells := len(strings.Trim(word, "bOo")) <= 1 || onlyOf(word, rleCharacters+rlePrefixes)
		if len(word) >= shortestWord && !isCells {
			return true
		}
	}
	return false
}

// lifeVersion returns what follows "#Life" on a line, or "".
func lifeVersion(line span) string {
	if rest, ok := line.from(1).trimmed().cutPrefix("Life"); ok {
		version, _ := rest.cutField()
		return strings.TrimRight(version.text, ",;") // a spreadsheet pads the line
	}
	return ""
}

// endsRLE tells the last line of an RLE body, after which nothing counts, from a title with a ! in it.
func endsRLE(line string) bool {
	body, _, closed := strings.Cut(line, "!")
	if !closed {
		return false
	}
	if strings.Contains(body, "$") {
		return onlyOf(body, rleCharacters+rlePrefixes)
	}
	return strings.Contains(body, "o") && onlyOf(body, digits+"bo ")
}

// looksLikeList reports whether the cells are coordinates. Under a title it asks for more evidence,
// since the text may be prose throughout.
func (r *reader) looksLikeList(o outline) bool {
	cells := r.text[o.firstCells.at:]
	if o.title.text != "" {
		return isCoordinateLine(o.firstCells) && (o.cellLines > 1 || strings.ContainsAny(cells, openingBrackets))
	}
	return isCoordinateLine(o.firstCells) || onlyOf(cells, digits+"+-\r\n"+coordinateSeparators)
}

// looksLikeRLE reports whether text with no header has a count, a $ or a !, and is not prose.
// Since p to y are live cells, "sorry!" would be RLE: small letters but b and o need a $ as well.
func (r *reader) looksLikeRLE(first span) bool {
	const proseLetters = "acdefghijklmn"
	body, _, _ := strings.Cut(first.text, "!")
	marks := "$"
	if onlyOf(body, rleCharacters) {
		marks = digits + "$!"
	} else if strings.ContainsAny(body, proseLetters) && !strings.Contains(body, "$") {
		return false
	}
	for line := range r.lines(first.at) {
		if !line.startsWith('#') && strings.ContainsAny(line.text, marks) {
			return true
		}
	}
	return false
}
