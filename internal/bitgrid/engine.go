// Package bitgrid runs a B/S rule for many generations on a copy of a grid with a cell in each bit.
//
// The grid is cut into eight bands of rows, and bit b of every byte belongs to band b. So a cell's
// neighbours are in the same bit of the bytes around it, at any width, and no step shifts a bit.
//
// A wide grid is also cut into panels of columns, narrow enough for a strip of rows to stay in the
// cache. Each has margins copied from its neighbours, so it can run a pass of many generations alone,
// and threads meet once a pass.
package bitgrid

import (
	"math"

	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/parallel"
	"github.com/life/life/internal/rule"
)

// An Engine keeps scratch space between calls, but nothing of any board. Its zero value is ready.
type Engine struct {
	spec       rule.Spec
	unsuitable bool               // the rule needs more than a count of neighbours
	polynomial *kernel.Polynomial // nil for Conway's rule

	layout
	panels []panel

	// During a call:
	cells []uint8
	ages  []uint16
	pass  pass
}

// A pass is what every panel does between two meetings.
type pass struct {
	number      int // pass 0 only packs
	generations int
	plane       int  // holds the cells before the pass
	counting    bool // runs are counted for the ages
	// The generations in other passes that count as this one does.
	before, after int
	last          bool // no passes of the other kind follow
}

// Advance moves a grid n generations on. If the rule is not one that it runs, or stepping bytes
// would be faster, it does nothing and returns false.
func (e *Engine) Advance(spec *rule.Spec, grid edge.Grid, cells []uint8, ages []uint16, n int) bool {
	if !repaysPacking(grid, ages != nil, n) || !e.setRule(spec) {
		return false
	}
	e.run(grid, cells, ages, n)
	return true
}

func (e *Engine) run(grid edge.Grid, cells []uint8, ages []uint16, n int) {
	e.layOut(grid)
	e.cells, e.ages, e.pass = cells, ages, pass{}
	e.runPass()
	counted := 0
	if ages != nil {
		counted = min(n, math.MaxUint16) // no age tells of earlier generations
	}
	e.runPasses(n-counted, false, counted == 0)
	e.runPasses(counted, true, true)
	e.cells, e.ages = nil, nil
}

func (e *Engine) setRule(spec *rule.Spec) bool {
	if e.spec != *spec {
		table, hasTable := spec.Table()
		birth, survival, byCounts := table.Counts()
		e.spec, e.unsuitable = *spec, !hasTable || !byCounts || spec.States() > 2
		if e.polynomial = nil; *spec != (rule.Spec{}) {
			e.polynomial = new(kernel.NewPolynomial(birth, survival))
		}
	}
	return !e.unsuitable
}

func (e *Engine) runPasses(generations int, counting, last bool) {
	p := &e.pass
	p.counting, p.last, p.before, p.after = counting, last, 0, generations
	for p.after > 0 {
		p.generations = min(p.after, e.longest)
		p.after -= p.generations
		e.runPass()
		p.before += p.generations
	}
}

func (e *Engine) runPass() {
	parallel.Each(e.threads, e.panels, e, (*panel).runPass)
	e.pass.number++
	e.pass.plane = e.pass.planeAt(e.pass.generations)
}

// planeAt returns the plane for the cells after a step of the pass. Counting needs the last eight.
func (p *pass) planeAt(step int) int {
	if p.counting {
		return (p.plane + step) & 7
	}
	return (p.plane + step) & 1
}

func (p *pass) remainingAfter(step int) int { return p.after + p.generations - step }
