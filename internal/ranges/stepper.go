// Package ranges steps Larger than Life rules.
//
// A cell's count differs from that of the cell above only by the cells along the bottom and the top of its
// area. Those lie in runs, and the live cells of a run are the difference of two running sums. So a square
// takes two such pairs of sums, however large it is, and other shapes take a number that grows with their range.
// The change is added up in bytes, and only then widened to the size of a count.
package ranges

import (
	"encoding/binary"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/rule"
)

// A Stepper is a [cells.Stepper] for one Larger than Life rule.
type Stepper struct {
	states int
	next   *nextStates
	table  table
	counts []byte // for the kernels
	words  wordScratch

	smallSquare bool // the rule has a kernel of its own
	upright     pass
	upsideDown  *pass   // nil unless the rule is triangular
	others      []uint8 // what upsideDown makes of the cells
}

// A pass steps every cell of a rectangle as if all had the same area.
type pass struct {
	plan    plan
	program program
}

// New returns a stepper for r, which is in its canonical form, with the given number of states.
func New(r rule.Range, states int) *Stepper {
	s := &Stepper{
		states:      states,
		next:        newNextStates(states),
		table:       table{radius: r.Radius, reach: r.Reach(), states: states},
		smallSquare: r.Shape == rule.Square && r.Radius <= smallRadius,
		upright:     pass{plan: newPlan(r, 1)},
	}
	s.table.keepsAlive = s.upright.plan.readsCells || r.Shape == rule.Triangular
	if r.Shape == rule.Triangular {
		s.upsideDown = &pass{plan: newPlan(r, -1)}
	}
	return s
}

// Reach implements [cells.Stepper].
func (s *Stepper) Reach() int { return s.table.reach }

// Step implements [cells.Stepper].
func (s *Stepper) Step(dst, src cells.Rect, parity uint) {
	if dst.Width == 0 || dst.Height == 0 {
		return
	}
	// A triangular area reaches twice as far sideways as up and down.
	unused := s.table.reach - s.table.radius
	src.Cells = src.Cells[unused*src.Stride:]
	src.Height -= 2 * unused

	if s.smallSquare && kernel.Active != kernel.Portable {
		s.runSmallSquares(dst, src)
		return
	}
	s.table.makeRoom(src)
	s.run(&s.upright, dst, src)
	if s.upsideDown == nil {
		return
	}
	others := cells.Rect{Stride: dst.Width + cells.Slack, Width: dst.Width, Height: dst.Height}
	s.others = zeroed(s.others, others.Stride*others.Height)
	others.Cells = s.others
	s.run(s.upsideDown, others, src)
	takeOddCells(dst, others, parity)
}

// takeOddCells copies the cells whose x+y+parity is odd.
func takeOddCells(dst, src cells.Rect, parity uint) {
	for y := range dst.Height {
		odd := uint64(0x00ff00ff00ff00ff)
		if (uint(y)+parity)%2 == 0 {
			odd = ^odd
		}
		to, from := dst.Cells[y*dst.Stride:], src.Cells[y*src.Stride:]
		for x := 0; x < dst.Width; x += wordBytes {
			merged := binary.LittleEndian.Uint64(to[x:])&^odd | binary.LittleEndian.Uint64(from[x:])&odd
			binary.LittleEndian.PutUint64(to[x:], merged)
		}
	}
}

// run makes one pass. Each row of src that enters the table completes the counts of the row radius above it.
// The first 2×radius rows of counts lie above dst, and only lead up to it.
func (s *Stepper) run(p *pass, dst, src cells.Rect) {
	if kernel.Active == kernel.Portable {
		s.runWords(p, dst, src)
	} else {
		s.runVectors(p, dst, src)
	}
}

// middleOf returns the cells of src, and those after them, from the one that is stepped into (0, y).
func (s *Stepper) middleOf(src cells.Rect, y int) []uint8 {
	return src.Cells[(y+s.table.radius)*src.Stride+s.table.reach:]
}

func (s *Stepper) runWords(p *pass, dst, src cells.Rect) {
	s.words.reset(dst.Width)
	for row := range src.Height {
		s.table.fill(kernel.Portable, src, row, row+1)
		counts := s.words.count(&p.plan, &s.table, row)
		if y := row - 2*s.table.radius; y >= 0 {
			s.words.judge(&p.plan, s.next, dst.Row(y), s.middleOf(src, y), counts)
		}
	}
}
