package ranges

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
)

// pairsPerCall bounds the pairs, over all its cells, that one call of a kernel adds up. Tests lower it.
var pairsPerCall = 1 << 21

const (
	cellsPerCall = 1 << 12 // so that the rows which one kernel writes are still in the first-level cache for the next
	smallRadius  = 7       // the largest square whose count fits a byte
	rowsAhead    = 4       // how early cells are fetched into the cache
)

// scratch returns n arbitrary bytes that start a cache line.
func (s *Stepper) scratch(n int) []byte {
	if len(s.counts) < n {
		s.counts = kernel.Aligned(n)
	}
	return s.counts[:n]
}

// runSmallSquares steps a square of at most smallRadius, which needs no table.
func (s *Stepper) runSmallSquares(dst, src cells.Rect) {
	radius, code := s.table.radius, &s.upright.program
	if code.bytes == nil {
		code.compile(&s.upright.plan, &s.table, s.states)
	}
	columns := s.scratch(kernel.AVX512.RoundUp(dst.Width))
	margins, toMiddle := 2*radius, radius*src.Stride+radius
	rowsPerCall := max(1, pairsPerCall/s.upright.plan.pairs/dst.Width)
	for y := 0; y < dst.Height; y += rowsPerCall {
		kernel.Active.StepSmallSquares(&dst.Cells[y*dst.Stride], &src.Cells[y*src.Stride], &columns[0], &code.bytes[0],
			code.groupsEnd, code.birthEnd, code.survivalEnd, margins, -margins, toMiddle, 2*toMiddle,
			dst.Width, min(rowsPerCall, dst.Height-y), dst.Stride, src.Stride, (radius+rowsAhead)*src.Stride, s.states-2)
	}
}

// runVectors is [Stepper.run] on the vector kernels.
func (s *Stepper) runVectors(p *pass, dst, src cells.Rect) {
	t, code := &s.table, &p.program
	if code.tableWidth != t.width {
		code.compile(&p.plan, t, s.states)
	}
	rowBytes := kernel.AVX512.RoundUp(dst.Width) * p.plan.countBytes
	counts := s.scratch(p.plan.period * rowBytes)
	clear(counts)
	// With a period of 2, odd rows have counts of their own.
	countsOf := func(row int) *byte { return &counts[row&(p.plan.period-1)*rowBytes] }

	step := kernel.Backend.StepRange8
	switch p.plan.countBytes {
	case 2:
		step = kernel.Backend.StepRange16
	case 4:
		step = kernel.Backend.StepRange32
	}
	lead := 2 * t.radius
	rowsPerCall := max(1, min(cellsPerCall, pairsPerCall/p.plan.pairs)/dst.Width)
	cellsAhead := (t.radius + rowsPerCall) * src.Stride
	for row := 0; row < src.Height; {
		var to, from *byte
		end, toStride, fromStride := min(row+rowsPerCall, lead), 0, 0
		if row >= lead {
			to, from = &dst.Cells[(row-lead)*dst.Stride], &s.middleOf(src, row-lead)[0]
			end, toStride, fromStride = min(row+rowsPerCall, src.Height), dst.Stride, src.Stride
		}
		t.fill(kernel.Active, src, row, end)
		step(kernel.Active, to, from, &t.bytes[row*t.stride()], countsOf(row), countsOf(row+1), &code.bytes[0],
			code.groupsEnd, code.birthEnd, code.survivalEnd, dst.Width, end-row, toStride, fromStride, cellsAhead, t.stride(), s.states-2)
		row = end
	}
}
