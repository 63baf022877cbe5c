package patterns

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	coordinateSeparators = " \t,;|\"'"
	openingBrackets      = "([{"
	closingBrackets      = ")]}"
	minusSign            = "\u2212" // as typeset
)

// isCoordinateLine reports whether a line can start a list: it has a bracket, or numbers and a separator.
func isCoordinateLine(line span) bool {
	if strings.ContainsAny(line.text[:1], openingBrackets) {
		return true
	}
	text := strings.TrimLeft(line.text, coordinateSeparators+"+-"+minusSign)
	rest := strings.TrimLeft(text, "0123456789.eE+-")
	if rest == text || !isDigit(rune(text[0])) {
		return text == "" && strings.ContainsAny(line.text, ",;") // a spreadsheet's empty row
	}
	second := strings.TrimLeftFunc(rest, isCoordinateSeparator)
	return second != rest && !strings.ContainsAny(second, "bo$!")
}

func isCoordinateSeparator(c rune) bool {
	return strings.ContainsRune(coordinateSeparators, c) || isBlank(c)
}

// readCoordinateList reads a list with no signature, which only its cells tell from other text.
func (r *reader) readCoordinateList(start int) error {
	if err := r.readNotesAbove(start, r.lifeNote); err != nil {
		return err
	}
	if err := r.readCoordinates(start); err != nil {
		return err
	}
	return r.checkListed()
}

func (r *reader) checkListed() error {
	if len(r.p.flat.words) == 0 {
		return r.fail(len(r.text), errors.New("there is no pattern: the list has no coordinates"))
	}
	return nil
}

// A coordinateList collects pairs. A pair ends at a closing bracket, or outside brackets at the line's end.
type coordinateList struct {
	*reader
	swapped bool // y comes first
	pair    [2]int
	numbers int // how many of pair have been read
	depth   int // how many brackets are open
}

func (r *reader) readCoordinates(start int) error {
	list := coordinateList{reader: r}
	for line := range r.lines(start) {
		if err := list.readLine(line); err != nil {
			return err
		}
	}
	if list.depth > 0 {
		return r.fail(len(r.text), fmt.Errorf("%w: it ends before a closing bracket", errCutShort))
	}
	r.p.flat.sort()
	return nil
}

// plainPair is the fast path for a line of Life 1.06.
func plainPair(line string) (x, y int, ok bool) {
	first, second, ok := strings.Cut(line, " ")
	if !ok || isLetter(rune(line[0])) {
		return 0, 0, false
	}
	x, xErr := strconv.Atoi(first)
	y, yErr := strconv.Atoi(second)
	return x, y, xErr == nil && yErr == nil && min(x, y) > math.MinInt
}

func (l *coordinateList) readLine(line span) error {
	x, y, isPlain := plainPair(line.text)
	if isPlain && l.numbers == 0 && l.depth == 0 && int64(max(x, -x, y, -y)) <= l.limits.Coordinate {
		l.pair = [2]int{x, y}
		l.numbers = len(l.pair)
		return l.endPair(line.end())
	}
	if swapped, isTitle := coordinateTitle(line); isTitle {
		l.swapped = swapped
		return nil
	}
	return l.readCharacters(line)
}

// readCharacters reads a line with any separators, brackets and remarks.
func (l *coordinateList) readCharacters(line span) error {
	for rest := line; rest.text != ""; {
		c, size := utf8.DecodeRuneInString(rest.text)
		var err error
		switch {
		case isDigit(c) || c == '-' || c == '+' || c == '\u2212':
			for size < len(rest.text) && isNumberByte(rest.text[size]) {
				size++
			}
			err = l.readNumber(rest.upTo(size))
		case isCoordinateSeparator(c):
		case c == '#' || c == '!' && rest == line:
			err = l.lifeNote(rest)
			size = len(rest.text)
		case l.depth > 0 && keyLength(rest) > 0:
			size = keyLength(rest)
			err = l.readKey(rest.upTo(1))
		case strings.ContainsRune(openingBrackets, c) && l.numbers == 0:
			l.depth++
		case strings.ContainsRune(closingBrackets, c) && l.depth > 0:
			l.depth--
			err = l.endPair(rest.at)
		default:
			err = l.unexpected(rest.at, "a cell of a coordinate list is two whole numbers, x and y")
		}
		if err != nil {
			return err
		}
		rest = rest.from(size)
	}
	if l.depth > 0 {
		return nil
	}
	return l.endPair(line.end())
}

// keyLength returns the length of the `x":` or `y:` that s starts with, as in {"x": 1, "y": 2}, or 0.
func keyLength(s span) int {
	if !strings.ContainsAny(s.text[:1], "xyXY") {
		return 0
	}
	colon := s.from(1).skip(func(c rune) bool { return c == '"' || c == '\'' || c == ' ' })
	if !colon.startsWith(':') {
		return 0
	}
	return colon.at + 1 - s.at
}

// readKey reads the x or y before a number. The first of a pair gives the order.
func (l *coordinateList) readKey(key span) error {
	isY := strings.EqualFold(key.text, "y")
	if l.numbers == 0 {
		l.swapped = isY
	} else if l.swapped == isY {
		return l.failf(key.at, "a cell has one x and one y")
	}
	return nil
}

func isNumberByte(c byte) bool {
	return isDigit(rune(c)) || c == '.' || c == '-' || c == '+' || c == 'e' || c == 'E'
}

func (l *coordinateList) readNumber(s span) (err error) {
	if l.numbers == len(l.pair) {
		return l.failf(s.at, "a cell is two numbers, x and y, but %.24q is a third", s.text)
	}
	if magnitude, ok := strings.CutPrefix(s.text, minusSign); ok {
		s.text = "-" + magnitude
	}
	s.text = withoutFraction(s.text)
	l.pair[l.numbers], err = l.coordinate(s)
	l.numbers++
	return err
}

// withoutFraction rewrites a whole number that is spelled as a float, such as 3.0 or 3.00e+01.
// It leaves 3.000, which in much of the world is three thousand.
func withoutFraction(number string) string {
	const exactDigits = 1e15
	mayBeThousands := strings.HasSuffix(number, ".000") && strings.Trim(number, "+-0.") != ""
	if mayBeThousands || !strings.ContainsAny(number, ".eE") {
		return number
	}
	if f, err := strconv.ParseFloat(number, 64); err == nil && f == math.Trunc(f) && math.Abs(f) < exactDigits {
		return strconv.FormatInt(int64(f), 10)
	}
	return number
}

func (l *coordinateList) endPair(at int) error {
	switch {
	case l.numbers == 0:
		return nil
	case l.numbers == 1:
		return l.failf(at, "a cell is two numbers, x and y, but the second is missing")
	case l.swapped:
		l.pair[0], l.pair[1] = l.pair[1], l.pair[0]
	}
	l.p.flat.add(l.pair[0], l.pair[1], 1, 1)
	l.numbers = 0
	return l.countCells(at, 1)
}
