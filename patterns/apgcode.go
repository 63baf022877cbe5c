package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/rule"
)

const (
	apgcodeDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight   = 5
	shortestGap   = 4 // the blank columns that y0 stands for
	longestGap    = shortestGap + len(apgcodeDigits) - 1
)

func isApgcode(line string) bool {
	prefix, _, ok := strings.Cut(line, "_")
	return ok && len(prefix) > 2 && prefix[0]|0x20 == 'x' && strings.ContainsAny(prefix[1:2], "spqSPQ") && onlyOf(prefix[2:], apgcodeDigits[:10])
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
	var rows [stripHeight]wordList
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
		switch digit := strings.IndexByte(apgcodeDigits, c); {
		case c == '_':
			return r.fail(code.at+i, unsupported("apgcodes with more than two states are not supported"))
		case digit < 0:
			return r.unexpected(code.at+i, "an apgcode has only digits and letters after its _")
		case int64(max(at.X, at.Y)) > r.limits.Coordinate:
			return r.fail(code.at+i, r.limits.pastCoordinate())
		case gap:
			at.X, gap = at.X+shortestGap+digit, false
		case c == 'w' || c == 'x':
			at.X += 2 + int(c-'w')
		case c == 'y':
			gap = true
		case c == 'z':
			endStrip()
			at = image.Pt(0, at.Y+stripHeight)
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

// Apgcode returns the canonical name, as Catagolue has it, of a still life, oscillator or spaceship:
// "xs4_33" for the block, "xq4_153" for the glider. It runs s on the plane under r, and returns an
// error unless the shape is back within period generations. Package universe can find that period.
//
// Rules with B0 or more than two states are not supported. The boxes of all the phases together
// may have as many cells as the default [Limits] allow a grid.
func Apgcode(s life.Shape, r life.Rule, period int) (string, error) {
	table, ok := rule.Spec(r).TwoStateTable()
	if !ok || table.Next(0) {
		return "", unsupported("apgcodes are not supported under the rule %v", r)
	}
	limits := Limits{}.withDefaults()
	p := From(s)
	p.Rule = r
	if err := cmp.Or(p.check(), limits.checkFlat(p)); err != nil {
		return "", err
	}
	budget := limits.GridCells
	phase, box := life.Shape(p), p.Bounds()
	var first, best string
	var moved image.Point
	for generation := 0; generation <= period; generation++ {
		// One generation reaches one cell further, so a margin of one makes the grid exact.
		margin := box.Inset(-1)
		if !fits(margin.Dx(), margin.Dy(), budget) {
			return "", limits.pastGridCells()
		}
		budget -= int64(margin.Dx() * margin.Dy())
		g := &life.Grid{Width: margin.Dx(), Height: margin.Dy(), Rule: r, Topology: life.DeadEdges}
		g.Cells = make([]uint8, g.Width*g.Height)
		g.Stamp(phase, -margin.Min.X, -margin.Min.Y)

		codes := orientedCodes(g)
		if generation == 0 {
			first, best = codes[0], codes[0]
		} else if codes[0] == first {
			return apgcodePrefix(g.Population(), generation, moved) + best, nil
		}
		best = slices.MinFunc(append(codes, best), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })

		g.Advance(1)
		phase, box = g, life.TightBounds(g)
		moved = moved.Add(box.Min).Sub(image.Pt(1, 1))
	}
	return "", fmt.Errorf("patterns: the shape has no apgcode, since it is not back after %d generations", period)
}

func apgcodePrefix(population, period int, moved image.Point) string {
	switch {
	case population > 0 && moved != image.Point{}:
		return fmt.Sprintf("xq%d_", period)
	case period > 1:
		return fmt.Sprintf("xp%d_", period)
	}
	return fmt.Sprintf("xs%d_", population)
}

// orientedCodes returns the strips of g, less its margin, in all eight orientations, the unturned one first.
func orientedCodes(g *life.Grid) []string {
	var cells []image.Point
	for at := range g.Live(g.Bounds()) {
		cells = append(cells, at.Sub(image.Pt(1, 1)))
	}
	if len(cells) == 0 {
		return []string{"0"}
	}
	codes := make([]string, 8)
	for way := range codes {
		transpose, flipX, flipY := way&1 != 0, way&2 != 0, way&4 != 0
		width, height := g.Width-2, g.Height-2
		if transpose {
			width, height = height, width
		}
		columns := make([]byte, width*((height+stripHeight-1)/stripHeight))
		for _, at := range cells {
			if transpose {
				at.X, at.Y = at.Y, at.X
			}
			if flipX {
				at.X = width - 1 - at.X
			}
			if flipY {
				at.Y = height - 1 - at.Y
			}
			columns[at.Y/stripHeight*width+at.X] |= 1 << (at.Y % stripHeight)
		}
		codes[way] = encodeStrips(columns, width)
	}
	return codes
}

func encodeStrips(columns []byte, width int) string {
	var code []byte
	for strip := range slices.Chunk(columns, width) {
		gap := 0
		for _, column := range strip {
			if column == 0 {
				gap++
				continue
			}
			for ; gap >= shortestGap; gap -= min(gap, longestGap) {
				code = append(code, 'y', apgcodeDigits[min(gap, longestGap)-shortestGap])
			}
			code = append(code, [...]string{"", "0", "w", "x"}[gap]...)
			code, gap = append(code, apgcodeDigits[column]), 0
		}
		code = append(code, 'z')
	}
	return string(code[:len(code)-1])
}
