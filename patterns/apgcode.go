package patterns

import (
	"errors"
	"image"
	"strings"
	"unicode"

	"github.com/life/life/internal/object"
)

// isApgcode reports whether a line starts with xs, xp or xq, a number and an underscore.
func isApgcode(line string) bool {
	for _, kind := range [...]string{"xs", "xp", "xq"} {
		if number, ok := (span{text: line}).cutPrefix(kind); ok {
			rest := number.skip(isDigit)
			return rest != number && rest.startsWith('_')
		}
	}
	return false
}

// readApgcode reads a code, and the "/b3s23" that follows one in a Catagolue address.
func (r *reader) readApgcode(line span) error {
	if err := r.readNotesAbove(line.at, r.note); err != nil {
		return err
	}
	for other := range r.lines(line.end()) {
		if other.startsWith('#') {
			if err := r.note(other); err != nil {
				return err
			}
		} else if other.text != "" {
			return r.failf(other.at, "only comments may follow an apgcode")
		}
	}
	return r.readCodeAndRule(line)
}

func (r *reader) readCodeAndRule(line span) error {
	if slash := strings.IndexByte(line.text, '/'); slash >= 0 {
		if err := r.rule(line.from(slash + 1)); err != nil {
			return err
		}
		line = line.upTo(slash)
	}
	r.p.floating = true
	return r.readStrips(line.from(strings.IndexByte(line.text, '_') + 1))
}

// readStrips reads what follows the _ of a code: strips of five rows, with a z between them.
// It goes through a strip once for each row, since cells are kept in row order.
func (r *reader) readStrips(code span) error {
	if code.text == "" {
		return r.fail(code.at, errApgcodeCutShort)
	}
	for top := 0; ; top += object.StripHeight {
		var rest span
		for row := range object.StripHeight {
			var err error
			rest, err = r.readStripRow(code, top, row)
			if err != nil {
				return err
			}
		}
		if rest.text == "" || r.p.flat.overflowed {
			return nil
		}
		code = rest.from(len("z"))
	}
}

var errApgcodeCutShort = errors.New("the apgcode is cut short")

// readStripRow reads one row of the strip at the start of code, and returns the code from the strip's z on.
func (r *reader) readStripRow(code span, top, row int) (rest span, err error) {
	x, y := 0, top+row
	inGap := false // the last character was the y that starts a gap
	for i := range len(code.text) {
		at := code.at + i
		c := byte(unicode.ToLower(rune(code.text[i])))
		switch digit := strings.IndexByte(object.Digits, c); {
		case c == '_':
			return rest, r.fail(at, unsupported("apgcodes with more than two states are not supported"))
		case digit < 0:
			return rest, r.unexpected(at, "an apgcode has only digits and letters after its _")
		case int64(max(x, top)) > r.limits.Coordinate:
			return rest, r.fail(at, r.limits.pastCoordinate())
		case inGap:
			x += object.ShortestGap + digit
			inGap = false
		case c == 'w':
			x += 2
		case c == 'x':
			x += 3
		case c == 'y':
			inGap = true
		case c == 'z':
			return code.from(i), nil
		case digit>>row&1 == 0: // a column, with its top cell in the low bit
			x++
		default:
			if err := r.countCells(at, 1); err != nil {
				return rest, err
			}
			r.p.flat.add(x, y, 1, 1)
			x++
			r.p.frame = image.Pt(max(r.p.frame.X, x), y+1)
		}
	}
	if inGap {
		return rest, r.fail(code.end(), errApgcodeCutShort)
	}
	return span{}, nil
}
