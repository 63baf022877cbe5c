package bytegrid

import (
	"sync/atomic"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/rule"
)

// A program is a rule made ready for both the vector and the portable path. It never changes.
type program struct {
	vector  kernel.ByteRule
	kernel  vectorKernel
	spec    rule.Spec
	conway  bool // whatever the number of states
	dying   bool
	answers [256]uint8 // by a neighbourhood's low bits: bit 0 if the north-west cell is dead, else bit 1
	alive   [256]uint8 // by cell
	failed  [256]uint8 // by cell: its next state unless it is born or survives
}

// latest spares each new grid of a run from compiling the same rule again.
var latest atomic.Pointer[program]

func compile(spec rule.Spec) *program {
	if p := latest.Load(); p != nil && p.spec == spec {
		return p
	}
	table, ok := spec.Table()
	if !ok {
		panic("bytegrid: the rule has no 3×3 table")
	}
	states := spec.States()
	p := &program{spec: spec, conway: table == rule.Conway, dying: states > 2}
	var byCounts bool
	p.vector, byCounts = kernel.NewByteRule(table, states)
	p.kernel = chooseKernel(byCounts, p.dying)
	for n := range rule.Neighborhoods {
		if table.Next(n) {
			p.answers[n%rule.NW] |= 1 << (n / rule.NW)
		}
	}
	for cell := 1; cell < 256; cell++ {
		state := int(spec.Proper(uint8(cell)))
		if p.failed[cell] = uint8((state + 1) % states); state == 1 {
			p.alive[cell] = 1
		}
	}
	latest.Store(p)
	return p
}
