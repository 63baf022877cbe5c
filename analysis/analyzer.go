package analysis

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"sync/atomic"

	"github.com/life/life"
	"github.com/life/life/internal/object"
	"github.com/life/life/internal/parallel"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/shapes"
	"github.com/life/life/universe"
)

// The prices of work, where running one live cell for one generation on a universe costs 1.
const (
	listWork    = 32   // for a cell, to step or compare it in a list
	ashWork     = 96   // for a cell and a generation, in a proof of ash
	advanceWork = 2048 // for a call of Advance, however few the cells
)

const (
	// bytesPerCell is the most memory that a listed cell takes, in all its copies and indexes.
	bytesPerCell = 512

	// bytesPerPhaseCell is the same for each cell in each phase of a cycle.
	bytesPerPhaseCell = 64

	// longestList is as many cells as can be gone through between two looks at the context.
	longestList = 1 << 19

	// farthest bounds coordinates and generations, so that their sums fit a 32-bit int.
	farthest = 1 << 28
)

// everywhere holds all that a run can reach.
var everywhere = image.Rect(-3*farthest, -3*farthest, 3*farthest, 3*farthest)

var errOutOfWork = errors.New("analysis: the limit of work was reached")

// An analyzer holds the rule and the limits of one call. Its generations count from the given shape.
//
// Once a limit is reached or the context ends, err says so, and every method returns at once with
// a result that means nothing.
type analyzer struct {
	ctx      context.Context
	options  Options
	rule     life.Rule
	table    rule.Table
	objects  *object.Rule // nil unless the rule has a table of two states
	origin   int          // the low bit of the shape's own generation, which B0 rules depend on
	workLeft int64
	err      error
}

// newAnalyzer returns an analyzer for a shape, and the shape as it is to be run.
func newAnalyzer(ctx context.Context, s life.Shape, o *Options) (*analyzer, life.Shape, error) {
	if s == nil {
		return nil, nil, errors.New("analysis: the shape is nil")
	}
	options, err := o.withDefaults()
	if err != nil {
		return nil, nil, err
	}
	setting := life.SettingOf(s)
	spec, unmarked := shapes.Unmarked(s, rule.Spec(setting.Rule))
	if unmarked {
		s = withoutMarks(s, life.Rule(spec))
	}
	a := &analyzer{ctx: ctx, options: options, rule: life.Rule(spec), origin: int(setting.Generation.Bit(0)), workLeft: options.MaxWork}
	if table, ok := spec.TwoStateTable(); ok {
		a.table, a.objects = table, preparedRule(table)
	}
	return a, s, nil
}

// onPlane returns a universe with the shape in it.
func (a *analyzer) onPlane(s life.Shape) (*universe.Universe, error) {
	if a.objects == nil {
		return nil, errNotTwoStates{}
	}
	return universe.From(s, &universe.Options{MaxMemory: a.options.MaxMemory / 2})
}

// withoutMarks returns the live cells of a History or Super pattern under its base rule.
func withoutMarks(s life.Shape, base life.Rule) life.Shape {
	if !staysOnSurface(s) {
		s = life.Move(s, 0, 0) // which leaves a Grid's edges behind
	}
	return life.WithRule(s, base)
}

// errNotTwoStates counts as [errors.ErrUnsupported], without that error's words in its message.
type errNotTwoStates struct{}

func (errNotTwoStates) Unwrap() error { return errors.ErrUnsupported }

func (errNotTwoStates) Error() string {
	return "analysis: on the plane this is only for rules with two states and a 3×3 neighborhood; Universe.Identify finds periods under any rule"
}

// lastRule is the rule that was last prepared, which takes as long as analysing a small pattern does.
var lastRule atomic.Pointer[tableAndRule]

type tableAndRule struct {
	table rule.Table
	rule  *object.Rule
}

func preparedRule(table rule.Table) *object.Rule {
	last := lastRule.Load()
	if last == nil || last.table != table {
		last = &tableAndRule{table, object.NewRule(table)}
		lastRule.Store(last)
	}
	return last.rule
}

func (a *analyzer) parity(generation int) uint { return uint(a.origin+generation) % 2 }

func (a *analyzer) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// failure returns the error for the caller. Running out of work is none.
func (a *analyzer) failure() error {
	if errors.Is(a.err, errOutOfWork) {
		return parallel.ContextErr(a.ctx)
	}
	return a.err
}

// spend counts some work, and reports whether to go on.
func (a *analyzer) spend(work int64) bool {
	a.fail(parallel.ContextErr(a.ctx))
	a.workLeft -= work
	if a.workLeft < 0 {
		a.fail(errOutOfWork)
	}
	return a.err == nil
}

// spendOn counts the work of going once through a list of cells, and reports whether to go on.
func (a *analyzer) spendOn(cells []image.Point) bool { return a.spend(listWork * int64(len(cells)+1)) }

// mostCells is the largest population that may be listed.
func (a *analyzer) mostCells() int64 { return min(a.options.MaxMemory/bytesPerCell, longestList) }

// canList reports whether the cells are few enough, and near enough, to be listed.
func (a *analyzer) canList(u *universe.Universe) bool {
	near := image.Rect(-farthest, -farthest, farthest, farthest)
	population := u.Population()
	if population.Cmp(big.NewInt(a.mostCells())) > 0 {
		return false
	}
	x, y, _, _ := u.BoundsBig()
	return x.BitLen() < 31 && y.BitLen() < 31 && u.Bounds().In(near)
}

// list returns the cells of a universe.
func (a *analyzer) list(u *universe.Universe) []image.Point {
	if a.err != nil {
		return nil
	}
	population := u.Population().Int64()
	if population > longestList {
		a.fail(errOutOfWork)
	} else if population > a.mostCells() {
		a.fail(fmt.Errorf("%w: %d cells are too many to look at closely", universe.ErrMemoryLimit, population))
	}
	if !a.spend(listWork * population) {
		return nil
	}
	cells := make([]image.Point, 0, population)
	for cell := range u.Live(everywhere) {
		cells = append(cells, cell)
	}
	return cells
}

// universeOf returns a universe that holds the cells of a generation.
// Runs here are short, and tiles alone make even the memory that they take the same every time.
func (a *analyzer) universeOf(cells []image.Point, generation int) *universe.Universe {
	if !a.spendOn(cells) {
		return nil
	}
	u, err := universe.New(a.rule, &universe.Options{MaxMemory: a.options.MaxMemory / 4, Engine: universe.Tiles})
	if err != nil {
		a.fail(err)
		return nil
	}
	u.SetGeneration(big.NewInt(int64(a.parity(generation))))
	a.fail(u.Stamp(life.Points(cells), 0, 0))
	return u
}

// advance moves a universe on, and returns its population then.
func (a *analyzer) advance(u *universe.Universe, generations int) (population int) {
	const longestStep = 1024 // generations between two counts of the work
	for a.err == nil {
		step := min(generations, longestStep)
		generations -= step
		a.fail(u.Advance(a.ctx, uint64(step)))
		population = int(u.Population().Int64())
		a.spend(advanceWork + int64(population)*int64(step))
		if generations == 0 {
			break
		}
	}
	return population
}

// later returns what the cells of a generation are some generations later.
func (a *analyzer) later(cells []image.Point, generation, generations int) []image.Point {
	u := a.universeOf(cells, generation)
	a.advance(u, generations)
	return a.list(u)
}

// step returns the cells of the next generation.
func (a *analyzer) step(cells []image.Point, generation int) []image.Point {
	if !a.spendOn(cells) {
		return nil
	}
	return a.objects.Step(cells, a.parity(generation))
}

// cycle returns the cycle that the cells of a generation are in, if they are back within maxPeriod
// generations, and its phases fit in memory.
func (a *analyzer) cycle(cells []image.Point, generation, maxPeriod int) (*object.Cycle, bool) {
	largest := 4096 + 16*len(cells) // beyond which the cells are taken to have exploded
	room := a.options.MaxMemory / bytesPerPhaseCell
	return a.objects.CycleWhile(cells, a.parity(generation), func(phase []image.Point) bool {
		maxPeriod--
		room -= int64(len(phase))
		return maxPeriod >= 0 && room >= 0 && len(phase) <= largest && a.spendOn(phase)
	})
}

// ash splits the cells of a generation into objects, if they can be proved to be ash for good
// with the effort of running them for some generations.
func (a *analyzer) ash(cells []image.Point, generation, effort int) ([]track, bool) {
	maxWork := min(int64(len(cells)+1)*int64(effort), a.options.MaxMemory/bytesPerPhaseCell, math.MaxInt32)
	spend := func(cells int) bool { return a.spend(ashWork * int64(cells)) }
	cycles, ok := a.objects.ClustersWhile(cells, a.parity(generation), int(maxWork), spend)
	var tracks []track
	for _, cycle := range cycles {
		if a.spendOn(cycle.Phases[0]) {
			tracks = append(tracks, a.split(cycle, generation)...)
		}
	}
	if a.err != nil {
		return nil, false
	}
	return tracks, ok
}

// split returns the objects of a cycle that begins in a generation.
func (a *analyzer) split(cycle *object.Cycle, generation int) (tracks []track) {
	for _, o := range a.objects.Split(cycle) {
		tracks = append(tracks, track{Object: o, since: generation})
	}
	return tracks
}
