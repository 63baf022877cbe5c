package patterns

import (
	"errors"
	"image"
	"math/bits"
	"strings"

	"github.com/life/life/internal/object"
)

func isApgcode(line string) bool {
	prefix, _, ok := strings.Cut(line, "_")
	return ok && len(prefix) > 2 && prefix[0]|0x20 == 'x' && strings.ContainsAny(prefix[1:2], "spqSPQ") && onlyOf(prefix[2:], object.Digits[:10])
}

// readApgcode reads a code, and the "/b3s23" that follows one in a Catagolue address.
func (r *reader) readApgcode(line span) error {
	if err := r.preamble(line.at, r.note); err != nil {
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
	if slash := strings.IndexByte(line.text, '/'); slash >= 0 {
		if err := r.rule(line.from(slash + 1)); err != nil {
			return err
		}
		line = line.upTo(slash)
	}
	r.p.floating = true
	return r.readStrips(line.from(strings.IndexByte(line.text, '_') + 1))
}

func (r *reader) readStrips(code span) error {
	var at image.Point
	var rows [object.StripHeight]wordList
	endStrip := func() {
		for i := range rows {
			for _, w := range rows[i].words {
				r.p.flat.push(w)
			}
			rows[i].words = rows[i].words[:0]
		}
	}
	gap := false // the last character was the y that starts a gap
	for i := range len(code.text) {
		c := code.text[i]
		if isLetter(rune(c)) {
			c |= 0x20
		}
		switch digit := strings.IndexByte(object.Digits, c); {
		case c == '_':
			return r.fail(code.at+i, unsupported("apgcodes with more than two states are not supported"))
		case digit < 0:
			return r.unexpected(code.at+i, "an apgcode has only digits and letters after its _")
		case int64(max(at.X, at.Y)) > r.limits.Coordinate:
			return r.fail(code.at+i, r.limits.pastCoordinate())
		case gap:
			at.X, gap = at.X+object.ShortestGap+digit, false
		case c == 'w' || c == 'x':
			at.X += 2 + int(c-'w')
		case c == 'y':
			gap = true
		case c == 'z':
			endStrip()
			at = image.Pt(0, at.Y+object.StripHeight)
		default:
			if err := r.list(code.at+i, bits.OnesCount(uint(digit))); err != nil {
				return err
			}
			for column := uint(digit); column != 0; column &= column - 1 {
				y := bits.TrailingZeros(column)
				rows[y].add(at.X, at.Y+y, 1, 1)
				r.p.frame = image.Pt(max(r.p.frame.X, at.X+1), max(r.p.frame.Y, at.Y+y+1))
			}
			at.X++
		}
	}
	if gap || code.text == "" {
		return r.fail(code.end(), errors.New("the apgcode is cut short"))
	}
	endStrip()
	return nil
}
