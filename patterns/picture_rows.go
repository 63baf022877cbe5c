package patterns

import (
	"fmt"
	"strings"
)

// This file finds the rows of a picture: its lines, or what its innermost brackets hold.

// eachRow visits the rows with the blanks around them, and the comments among them.
func (pic *pictureReader) eachRow(visitRow, visitNote func(span) error) error {
	if pic.bracketed {
		return pic.eachBracketedRow(visitRow)
	}
	for at := pic.start; at < len(pic.text); {
		var row span
		row, at = lineAt(pic.text, at)
		var err error
		switch line := row.trimmed(); {
		case isFence(line), isFrame(line):
		case pic.isNote(line):
			err = visitNote(line)
		default:
			err = visitRow(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isNote reports whether a line is a comment. In a picture drawn in #, a comment needs words to be one.
func (pic *pictureReader) isNote(line span) bool {
	if !line.startsWith('#') {
		return line.startsWith('!')
	}
	if !pic.hashIsCell {
		return true
	}
	tag, _ := tagged(line)
	return !isRow(line) && (tag != 0 || hasWord(line.text)) && !isRowWithRemark(line)
}

// isRowWithRemark reports whether a line starts with cells, as "#..#  top" does and "## Title" does not.
func isRowWithRemark(line span) bool {
	first, _ := line.cutField()
	return isRow(first) && !onlyOf(first.text, "#")
}

// isFrame reports whether a line is the top or the bottom of a frame around a picture.
func isFrame(line span) bool {
	const corners = "+=┌└╔╚╭╰"
	mayBe := line.text != "" && strings.IndexByte(corners, line.text[0]) >= 0 // by its first byte, which is quick
	return mayBe && onlyOf(line.text, corners+"-─═┐┘╗╝╮╯")
}

// bracketOfRows returns the offset of the bracket on a line with which rows start, as in "board = [[0, 1], …".
func (pic *pictureReader) bracketOfRows(line span) (at int, ok bool) {
	for i, c := range line.text {
		if !strings.ContainsRune(openingBrackets, c) {
			continue
		}
		at = line.at + i
		next := span{pic.text[at+1:], at + 1}.skip(isBlank)
		if next.text == "" {
			break
		}
		holdsBracket := strings.ContainsAny(next.text[:1], openingBrackets)
		holdsString := c != '(' && strings.ContainsAny(next.text[:1], `"'`)
		if holdsBracket || holdsString || i == 0 && !isRemarkInBrackets(line) {
			return at, true
		}
	}
	return 0, false
}

func isRemarkInBrackets(line span) bool {
	end := strings.IndexAny(line.text, closingBrackets)
	return end > 0 && hasWord(line.text[:end]) && !isRow(line.upTo(end).from(1))
}

// eachBracketedRow visits what the innermost brackets hold. Between them may stand only commas and the like.
func (pic *pictureReader) eachBracketedRow(visit func(span) error) error {
	depth := 0
	rowDepth := 0     // the depth of the rows, once there is one
	opened := false   // the last bracket was an opening one
	finished := false // the brackets around the rows have closed
	rest := span{pic.text[pic.start:], pic.start}
	for {
		i := strings.IndexAny(rest.text, openingBrackets+closingBrackets)
		if i < 0 {
			break
		}
		between := rest.upTo(i)
		opens := strings.ContainsAny(rest.text[i:i+1], openingBrackets)
		rest = rest.from(i + 1)

		var err error
		switch {
		case opens || !opened:
			err = pic.checkNoCells(between)
		case finished || rowDepth != 0 && depth != rowDepth:
			err = pic.failf(between.at, "this starts a second board: give one at a time")
		default:
			rowDepth = depth
			err = visitRowsIn(between, visit)
		}
		if err != nil {
			return err
		}

		opened = opens
		if opens {
			depth++
		} else {
			depth--
		}
		finished = finished || rowDepth != 0 && depth < rowDepth-1
	}
	if depth > 0 {
		return pic.fail(len(pic.text), fmt.Errorf("%w: it ends before a closing bracket", errCutShort))
	}
	for line := range pic.lines(rest.at) {
		if err := pic.checkNoCells(line); err != nil {
			return err
		}
	}
	return nil
}

func (pic *pictureReader) checkNoCells(s span) error {
	if rest := s.skip(isBetweenCells); rest.text != "" {
		return pic.unexpected(rest.at, "each row of this picture stands in brackets")
	}
	return nil
}

// visitRowsIn visits what a pair of brackets holds: one row, or a row in each string, as in [".O.", "..O"].
func visitRowsIn(contents span, visit func(span) error) error {
	first, _, ok := cutString(contents)
	if count, _ := countSymbols(first); !ok || len(first.text) <= 1 || count == 1 && first.trimmed() == first {
		return visit(contents)
	}
	for {
		row, rest, ok := cutString(contents)
		if !ok {
			break
		}
		if err := visit(row); err != nil {
			return err
		}
		contents = rest
	}
	if contents.skip(isBetweenCells).text != "" {
		return visit(contents)
	}
	return nil
}

// cutString cuts a quoted string, and any comma before it, off the front of s.
func cutString(s span) (contents, rest span, ok bool) {
	s = s.skip(isFieldSeparator)
	if !s.startsWith('"') && !s.startsWith('\'') {
		return span{}, s, false
	}
	length := strings.IndexByte(s.text[1:], s.text[0])
	if length < 0 {
		return span{}, s, false
	}
	return s.from(1).upTo(length), s.from(length + len(`""`)), true
}
