package patterns

import (
	"image"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file is the second pass over a picture, which turns its rows into cells.

// A rowReader reads the rows of a surveyed picture from the top down.
type rowReader struct {
	*pictureReader
	kinds [256]uint8 // isCell and isAlive, for the picture's symbols in ASCII
	y     int

	// A matrix spells out its dead cells, so its rows are all as wide, and an empty line is none of them.
	isMatrix      bool
	leastRoom     int // the fewest cells that a row so far has room for
	emptyLineAt   int // the first empty line below a row, or 0
	rowsRead      int
	rowsUnderGaps int // those that have an empty line above them
	underGap      bool
}

func (pic *pictureReader) readRows() error {
	if err := pic.readNotesAbove(pic.start, pic.readNote); err != nil {
		return err
	}
	rows := rowReader{pictureReader: pic, y: pic.emptyRowsAbove()}
	rows.isMatrix = pic.isSeen['0'] && !slices.Contains(pic.alive, '0') || !pic.blankDead && pic.hasWideGap
	for _, s := range pic.symbols {
		if s.char < utf8.RuneSelf {
			rows.kinds[s.char] = isCell
			if slices.Contains(pic.alive, s.char) {
				rows.kinds[s.char] |= isAlive
			}
		}
	}
	if err := pic.eachRow(rows.read, pic.readNote); err != nil {
		return err
	}
	isDoubleSpaced := rows.rowsUnderGaps == rows.rowsRead-1
	if rows.rowsUnderGaps > 0 && !isDoubleSpaced {
		return pic.failf(rows.emptyLineAt, "this empty line may be a dead row, or part two boards: fill it in or remove it")
	}
	return nil
}

func (pic *pictureReader) readNote(line span) error {
	if err := pic.checkNotSpreadsheetError(line); err != nil {
		return err
	}
	return pic.plaintextNote(line)
}

// emptyRowsAbove counts the empty lines between the first row and a comment above it, which plaintext takes for rows.
func (pic *pictureReader) emptyRowsAbove() int {
	count, underComment := 0, false
	if pic.bracketed || pic.isNumeric() {
		return 0
	}
	for line := range pic.lines(0) {
		switch {
		case line.at >= pic.start:
			return count
		case line.text != "":
			count = 0
			underComment = line.startsWith('!') || line.startsWith('#')
		case underComment:
			count++
		}
	}
	return count
}

func (rows *rowReader) read(row span) error {
	line := row.trimmed()
	if line.text == "" {
		rows.skipEmptyLine(row)
		return nil
	}
	width, room, err := rows.readCells(row, line)
	if err != nil {
		return err
	}
	rows.y++
	if width == 0 { // a row of empty fields
		return nil
	}
	if rows.rowsRead == 0 {
		rows.leastRoom = room
	}
	rows.leastRoom = min(rows.leastRoom, room)
	rows.rowsRead++
	if rows.underGap {
		rows.rowsUnderGaps++
		rows.underGap = false
	}
	above := rows.p.frame.X
	rows.p.frame = image.Pt(max(above, width), rows.y)
	if rows.isMatrix && rows.p.frame.X > rows.leastRoom {
		return rows.failf(line.at, "this row has %d cells, but those above it have %d", width, above)
	}
	return nil
}

func (rows *rowReader) skipEmptyLine(row span) {
	if !rows.isMatrix || rows.bracketed || rows.layout == byField && strings.Contains(row.text, rows.delimiter) {
		rows.y++
		return
	}
	rows.underGap = rows.rowsRead > 0
	if rows.emptyLineAt == 0 {
		rows.emptyLineAt = row.at
	}
}

// readCells reads a row, which is line with its blanks. It returns the width up to the last symbol,
// and the room that the row has with any empty fields after that.
func (rows *rowReader) readCells(row, line span) (width, room int, err error) {
	isPacked := rows.layout == bySymbol && rows.touchingAt != 0 || rows.layout == byColumn && rows.unevenAt == 0
	if isPacked && !rows.hasOtherBytes {
		addPackedRow(&rows.p.flat, &rows.kinds, line.text, image.Pt(0, rows.y))
		return len(line.text), len(line.text), nil
	}

	x := 0 // of the next symbol, but for what stands before it
	if rows.layout == byColumn {
		x = -rows.indentation
	}
	rest, _ := scanRow(row, func(s symbol) {
		x += rows.columnsIn(s.before)
		if x < width && err == nil {
			err = rows.failf(s.at, "there must be a %q before this cell", rows.delimiter)
		}
		if slices.Contains(rows.alive, s.char) {
			rows.p.flat.add(x, rows.y, 1, 1)
		}
		width = x + 1
		if rows.layout != byField {
			x++
		}
	})
	return width, width + rows.columnsIn(rest.text), err
}

// addPackedRow adds a row that has a byte for each cell, and starts at a point.
func addPackedRow(cells *wordList, kinds *[256]uint8, row string, start image.Point) {
	for x := 0; x < len(row); x += wordCells {
		var alive uint64
		for i, c := range []byte(row[x:min(x+wordCells, len(row))]) {
			alive |= uint64(kinds[c]/isAlive) << (i & wordMask)
		}
		cells.add(start.X+x, start.Y, alive, 1)
	}
}

// columnsIn returns how far the text between two symbols moves the second to the right.
func (pic *pictureReader) columnsIn(gap string) int {
	switch pic.layout {
	case byField:
		return strings.Count(gap, pic.delimiter)
	case byColumn:
		return utf8.RuneCountInString(gap)
	}
	return 0
}
