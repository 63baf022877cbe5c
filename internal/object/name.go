package object

import (
	"fmt"
	"image"
	"slices"

	"github.com/life/life/internal/cells"
)

// An apgcode cuts a pattern into strips of five rows, and gives each column of a strip as one digit.
const (
	Digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	StripHeight = 5
	ShortestGap = 4 // the blank columns that y0 stands for; 0, w and x stand for fewer
	longestGap  = ShortestGap + len(Digits) - 1
)

// Catagolue gives no code to an object past these sizes.
const (
	largestArea   = 40_000 // of the box with a margin of one cell
	longestStrips = 1280
)

// Name returns a cycle's apgcode, such as "xq4_153". If it is too large for one, the name is "ov_s" and
// its population, or "ov_p" or "ov_q" and its period.
func (r *Rule) Name(c *Cycle) string {
	best := ""
	for t, phase := range c.Phases {
		// A code is read as generation 0, where a background that flips is dead.
		readsBack := !r.Flips() || (c.Parity+uint(t))%2 == 0
		size := Bounds(phase).Inset(-1).Size()
		if readsBack && size.X <= largestArea/size.Y {
			best = r.Strips(phase, best)
		}
	}
	class := Class(len(c.Phases[0]), c.Period(), c.Displacement)
	if best == "" || len(best) > longestStrips {
		return "ov_" + class
	}
	return "x" + class + "_" + best
}

// Class returns what an apgcode has between its x and its underscore, such as "q4" for the glider.
func Class(population, period int, displacement image.Point) string {
	switch {
	case displacement != image.Point{}:
		return fmt.Sprint("q", period)
	case period > 1:
		return fmt.Sprint("p", period)
	}
	return fmt.Sprint("s", population)
}

// Strips returns what an apgcode has after its underscore: the best spelling of a phase in the orientations
// that the rule has, or else the best so far, if there is one and it is better. The best is the shortest,
// and then the first in ASCII.
func (r *Rule) Strips(phase []image.Point, best string) string {
	if len(phase) == 0 {
		return "0"
	}
	box := Bounds(phase)
	for _, o := range r.symmetries {
		text := spell(phase, box, o)
		if best == "" || len(text) < len(best) || len(text) == len(best) && text < best {
			best = text
		}
	}
	return best
}

// spell returns the strips of a list, which has the given box, in one orientation.
func spell(list []image.Point, box image.Rectangle, o cells.Orientation) string {
	size := o.Size(box.Size())
	strips := (size.Y + StripHeight - 1) / StripHeight
	columns := make([]byte, size.X*strips)
	for _, cell := range list {
		at := o.Within(cell.Sub(box.Min), box.Size())
		columns[at.Y/StripHeight*size.X+at.X] |= 1 << (at.Y % StripHeight)
	}
	var text []byte
	for strip := range slices.Chunk(columns, size.X) {
		text = append(appendStrip(text, strip), 'z')
	}
	return string(text[:len(text)-1])
}

// appendStrip spells the columns of a strip, less the blank ones at its end.
func appendStrip(text, columns []byte) []byte {
	gap := 0
	for _, column := range columns {
		if column == 0 {
			gap++
			continue
		}
		for gap >= ShortestGap {
			taken := min(gap, longestGap)
			text = append(text, 'y', Digits[taken-ShortestGap])
			gap -= taken
		}
		text = append(text, [ShortestGap]string{"", "0", "w", "x"}[gap]...)
		text = append(text, Digits[column])
		gap = 0
	}
	return text
}
