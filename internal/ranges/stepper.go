// Package ranges steps Larger than Life rules.
package ranges

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/rule"
)

// A run is cells side by side that have one weight. It starts at (from, dy) and ends before (to, dy).
type run struct{ dy, from, to, weight int }

// A Stepper is a [cells.Stepper] for one Larger than Life rule.
type Stepper struct {
	rule   rule.Range
	states int
	runs   []run
	sums   []int32 // for each row of the source, the live cells before each column
}

// New returns a stepper for r with the given number of states.
func New(r rule.Range, states int) *Stepper {
	s := &Stepper{rule: r, states: states}
	for dy := -r.Radius; dy <= r.Radius; dy++ {
		for dx := -r.Reach(); dx <= r.Reach(); dx++ {
			weight := r.Weight(dx, dy)
			switch {
			case weight == 0:
			case weight == r.Weight(dx-1, dy):
				s.runs[len(s.runs)-1].to++
			default:
				s.runs = append(s.runs, run{dy, dx, dx + 1, weight})
			}
		}
	}
	return s
}

// Reach implements [cells.Stepper].
func (s *Stepper) Reach() int { return s.rule.Reach() }

// Step implements [cells.Stepper].
func (s *Stepper) Step(dst, src cells.Rect, parity uint) {
	s.sums = s.sums[:0]
	for y := range src.Height {
		var sum int32
		s.sums = append(s.sums, 0)
		for _, cell := range src.Row(y) {
			if cell == 1 {
				sum++
			}
			s.sums = append(s.sums, sum)
		}
	}
	reach := s.Reach()
	for y := range dst.Height {
		for x := range dst.Width {
			down := 1
			if s.rule.Shape == rule.Triangular && (uint(x+y)+parity)%2 == 1 {
				down = -1
			}
			count := 0
			for _, r := range s.runs {
				at := (y+reach+down*r.dy)*(src.Width+1) + x + reach
				count += r.weight * int(s.sums[at+r.to]-s.sums[at+r.from])
			}
			state := src.Row(y + reach)[x+reach]
			switch {
			case state == 0 && s.rule.Birth.Has(count), state == 1 && s.rule.Survival.Has(count):
				state = 1
			case state != 0:
				state = uint8((int(state) + 1) % s.states)
			}
			dst.Row(y)[x] = state
		}
	}
}
