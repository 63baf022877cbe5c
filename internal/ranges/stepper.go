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

// pairsPerCall bounds the pairs, over all its cells, that one call of a kernel adds up. Tests lower it.
var pairsPerCall = 1 << 21

// cellsPerCall keeps the rows that one kernel writes in the first-level cache until the next reads them.
const cellsPerCall = 1 << 13

// A Stepper is a [cells.Stepper] for one Larger than Life rule.
type Stepper struct {
	states int
	next   *nextStates
	table  table
	counts []byte // longestPeriod rows, for the kernels
	words  wordScratch

	upright    pass
	upsideDown *pass   // nil unless the rule is triangular
	others     []uint8 // what upsideDown makes of the cells
}

// A pass steps every cell of a rectangle as if all had the same area.
type pass struct {
	plan    plan
	program program
}

// New returns a stepper for r, which is in its canonical form, with the given number of states.
func New(r rule.Range, states int) *Stepper {
	s := &Stepper{
		states:  states,
		next:    newNextStates(states),
		table:   table{radius: r.Radius, reach: r.Reach()},
		upright: pass{plan: newPlan(r, 1)},
	}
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

func (s *Stepper) runVectors(p *pass, dst, src cells.Rect) {
	t, code := &s.table, &p.program
	if code.tableWidth != t.width {
		code.compile(&p.plan, t, s.states)
	}
	rowBytes := kernel.AVX512.RoundUp(dst.Width) * p.plan.countBytes
	if len(s.counts) < longestPeriod*rowBytes {
		s.counts = kernel.Aligned(longestPeriod * rowBytes)
	}
	clear(s.counts[:p.plan.period*rowBytes])
	countsOf := func(row int) *byte { return &s.counts[row%p.plan.period*rowBytes] }

	step := kernel.Backend.StepRange8
	switch p.plan.countBytes {
	case 2:
		step = kernel.Backend.StepRange16
	case 4:
		step = kernel.Backend.StepRange32
	}
	lead := 2 * t.radius
	rowsPerCall := max(1, min(cellsPerCall, pairsPerCall/p.plan.pairs)/dst.Width)
	for row := 0; row < src.Height; {
		var to, from *byte
		end, toStride, fromStride := min(row+rowsPerCall, lead), 0, 0
		if row >= lead {
			to, from = &dst.Cells[(row-lead)*dst.Stride], &s.middleOf(src, row-lead)[0]
			end, toStride, fromStride = min(row+rowsPerCall, src.Height), dst.Stride, src.Stride
		}
		t.fill(kernel.Active, src, row, end)
		step(kernel.Active, to, from, &t.bytes[row*t.stride()], countsOf(row), countsOf(row+1), &code.bytes[0],
			code.groupsEnd, code.birthEnd, code.survivalEnd, dst.Width, end-row, toStride, fromStride, t.stride())
		row = end
	}
}
