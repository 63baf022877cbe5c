package patterns

import (
	"image"
	"strings"
)

// isBlockLine reports whether a line is the "#P x y" that starts a block of Life 1.05.
func isBlockLine(line span) bool {
	rest, ok := line.cutPrefix("#P")
	return ok && (rest.text == "" || !isLetter(rune(rest.skip(isBlank).text[0])))
}

// readLife105 reads the lines after a signature, which is empty if the file lacks it.
func (r *reader) readLife105(signature span) error {
	if err := r.readNotesAbove(signature.at, r.lifeNote); err != nil {
		return err
	}
	var next image.Point // where the next row starts
	for line := range r.lines(signature.end()) {
		var err error
		switch {
		case line.text == "":
		case isBlockLine(line):
			next, err = r.blockCorner(line.from(2))
		case line.startsWith('#') || line.startsWith('!'):
			err = r.lifeNote(line)
		case r.cellCount == 0 && isCoordinateLine(line): // Life 1.06 under the wrong signature
			return r.readCoordinates(line.at)
		default:
			err = r.readBlockRow(line, next)
			next.Y++
		}
		if err != nil {
			return err
		}
	}
	r.p.flat.sort()
	return nil
}

var blockKinds = [256]uint8{'.': isCell, 'O': isCell | isAlive, 'o': isCell | isAlive, '*': isCell | isAlive}

func (r *reader) readBlockRow(row span, start image.Point) error {
	if rest := strings.TrimLeft(row.text, ".Oo*"); rest != "" {
		return r.unexpected(row.end()-len(rest), "a row has . for a dead cell, and O or * for a live one")
	}
	addPackedRow(&r.p.flat, &blockKinds, row.text, start)
	return r.countCells(row.at, len(row.text)-strings.Count(row.text, "."))
}

func (r *reader) blockCorner(s span) (corner image.Point, err error) {
	if s.text == "" {
		return corner, nil
	}
	s = s.skip(isBlank)
	y := s.skip(func(c rune) bool { return !isFieldSeparator(c) })
	corner.X, err = r.coordinate(s.upTo(y.at - s.at))
	if err != nil {
		return corner, err
	}
	corner.Y, err = r.coordinate(y.skip(isFieldSeparator))
	return corner, err
}

// lifeNote reads a comment line of Life 1.05, Life 1.06 or a coordinate list.
func (r *reader) lifeNote(line span) error {
	if err := r.checkNotSpreadsheetError(line); err != nil {
		return err
	}
	switch tag, rest := tagged(line); {
	case !line.startsWith('#'):
	case tag == 'D':
		return r.labelled(rest)
	case (tag == 'R' || tag == 'P') && r.cellCount > 0 && isOffset(rest) && strings.ContainsAny(rest.text, "123456789"):
		return r.fail(line.at, unsupported("XLife's #%c moves the cells below it, and is not supported here", tag))
	}
	return r.plaintextNote(line)
}
