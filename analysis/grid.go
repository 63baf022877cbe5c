package analysis

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/life/life"
	"github.com/life/life/internal/cells/edge"
	"github.com/life/life/internal/grid"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/object"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/shapes"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
	"github.com/life/life/world"
)

// This file analyses a pattern on a bounded grid, where everything ends in a cycle.
//
// To name what is in the cycle, groups of cells are laid out on the plane, whole where they lie across an edge,
// and split into objects there. The grid is then run for a period, to confirm that it runs them alike.

// staysOnSurface reports whether a shape is to be analysed on the grid or tube that it names.
func staysOnSurface(s life.Shape) bool {
	setting := life.SettingOf(s)
	return setting.Surface.Bounded() && !setting.FromCorner
}

// onSurface is Analyze for a shape that stays on its surface.
func (a *analyzer) onSurface(s life.Shape) (*Result, error) {
	w, err := world.From(s, &world.Options{MaxMemory: a.options.MaxMemory})
	if err != nil {
		return nil, err
	}
	inner, origin := shapes.Inner(w)
	g, isGrid := inner.(*life.Grid)
	if !isGrid { // a tube, along which cells may spread for ever
		return a.identify(w)
	}
	if int64(len(g.Cells)) > a.options.MaxMemory/grid.CycleCopies {
		return nil, fmt.Errorf("%w: finding a cycle takes %d copies of the grid", universe.ErrMemoryLimit, grid.CycleCopies)
	}
	g.Age = nil
	b := &board{Grid: g, edges: edge.Grid{Width: g.Width, Height: g.Height, Join: edge.Join(g.Topology)}}
	limit := int(min(a.workLeft/b.generationWork(), math.MaxInt32/4))
	cycle, ok := a.cycleOnGrid(b, limit)
	if !ok {
		return &Result{Kind: patterns.Unknown, GenerationsRun: limit}, nil
	}
	if err := w.Advance(a.ctx, uint64(cycle.Start)); err != nil {
		return nil, err
	}

	result := &Result{Lifespan: cycle.Start, Period: cycle.Period, GenerationsRun: cycle.Start + cycle.Period}
	switch {
	case cycle.Start > 0:
		result.Kind = settlingKind(cycle.Start)
	case cycle.Period > 1:
		result.Kind = patterns.Oscillator
	case g.Population() > 0:
		result.Kind = patterns.StillLife
	default:
		result.Kind = patterns.Empty
	}
	hasObjects := a.objects != nil && !a.table.Next(0) && int64(g.Population()) <= a.mostCells()
	if hasObjects {
		result.Objects = a.objectsOnGrid(b, cycle.Period, origin)
	}
	return result, nil
}

// A board is a grid, and how its edges are joined.
type board struct {
	*life.Grid
	edges edge.Grid
}

// generationWork returns the price of running the grid for a generation.
func (b *board) generationWork() int64 {
	const stepWork = 64
	cellsPerUnit := int64(2)
	if _, ok := rule.Spec(b.Rule).TwoStateTable(); ok {
		cellsPerUnit = 64
	} else if (*rule.Spec)(&b.Rule).HasTable() {
		cellsPerUnit = 16
	}
	return stepWork + int64(len(b.Cells))/cellsPerUnit
}

// wrap returns the cell of the grid that a place on the plane stands for; ok is false beyond a dead edge.
func (b *board) wrap(place image.Point) (cell image.Point, ok bool) {
	cell.X, cell.Y, ok = b.edges.Wrap(place.X, place.Y)
	return cell, ok
}

// cycleOnGrid returns the cycle of a board, if it repeats within limit generations and the analysis is not stopped.
func (a *analyzer) cycleOnGrid(b *board, limit int) (grid.Cycle, bool) {
	engines := grid.New(kernel.Best())
	goOn := func() bool { return a.spend(0) }
	return engines.FindCycle(a.ctx.Done(), goOn, (*rule.Spec)(&b.Rule), b.edges, b.Cells, limit)
}

// objectsOnGrid returns the objects of a board that is in a cycle, moved by an offset, or nil if a limit is reached.
func (a *analyzer) objectsOnGrid(b *board, period int, offset image.Point) []Object {
	const longestPeriod = 256 // of an object that is named
	effort := leastEffort * min(period+sampleInterval, longestPeriod)
	var rest []image.Point
	for cell := range b.Live(b.Bounds()) {
		rest = append(rest, cell)
	}
	// Most objects hang together at the first distance. Some phases of a pentadecathlon or a shuttle
	// need the next two, and the last parts what merely lies close, such as a glider and a block.
	var tracks []track
	for _, distance := range [...]int{reach, 8, 16, 1} {
		var candidates []track
		for _, group := range a.groupsOnGrid(b, rest, distance) {
			if found, ok := a.ash(group, 0, effort); ok {
				candidates = append(candidates, found...)
			}
		}
		confirmed := a.confirm(b, candidates, period)
		tracks = append(tracks, confirmed...)
		taken := cellsOf(confirmed, 0)
		for i, place := range taken {
			taken[i], _ = b.wrap(place)
		}
		rest = without(rest, union(taken))
	}
	if a.err != nil {
		return nil
	}
	objects := a.objectsOf(tracks, 0)
	if len(rest) > 0 {
		objects = append(objects, a.remainder(b, rest, period))
	}
	for i := range objects {
		objects[i].Cells = object.Moved(objects[i].Cells, offset)
	}
	return objects
}

// groupsOnGrid joins the cells that are at most distance apart, across edges too, and lays each group out on the plane.
func (a *analyzer) groupsOnGrid(b *board, cells []image.Point, distance int) (groups [][]image.Point) {
	waiting := make(map[image.Point]bool, len(cells))
	for _, cell := range cells {
		waiting[cell] = true
	}
	side := 2*distance + 1
	for _, first := range cells {
		if !waiting[first] {
			continue
		}
		delete(waiting, first)
		group := []image.Point{first}
		for i := 0; i < len(group) && a.spend(int64(side*side)); i++ {
			for near := range side * side {
				place := group[i].Add(image.Pt(near%side-distance, near/side-distance))
				if cell, ok := b.wrap(place); ok && b.Get(cell.X, cell.Y) != 0 && waiting[cell] {
					delete(waiting, cell)
					group = append(group, place)
				}
			}
		}
		groups = append(groups, union(group))
	}
	return groups
}

// confirm returns those tracks whose cells are alive on the grid all through its cycle.
func (a *analyzer) confirm(b *board, tracks []track, period int) []track {
	g, longest := b.Clone(), 0
	for _, t := range tracks {
		longest = max(longest, t.Period())
	}
	for generation := 1; generation <= period+longest && len(tracks) > 0; generation++ {
		if !a.spend(b.generationWork() + int64(populationOf(tracks, generation))) {
			break
		}
		g.Advance(1)
		tracks = slices.DeleteFunc(tracks, func(t track) bool {
			moved := t.Displacement.Mul(generation / t.Period())
			isDead := func(cell image.Point) bool { return g.Get(cell.X+moved.X, cell.Y+moved.Y) == 0 }
			return slices.ContainsFunc(t.Phases[generation%t.Period()], isDead)
		})
	}
	return tracks
}

// remainder returns as one object the cells that run as nothing on the plane does, because they
// lean on a dead edge or go right round the grid.
func (a *analyzer) remainder(b *board, cells []image.Point, period int) Object {
	alone := &board{Grid: b.Clone(), edges: b.edges}
	alone.Clear()
	alone.Stamp(life.Points(cells), 0, 0)
	cycle, ok := a.cycleOnGrid(alone, period)
	if ok && cycle.Start == 0 {
		period = cycle.Period
	}
	return Object{Code: "ov_" + object.Class(len(cells), period, image.Point{}), Period: period, Cells: cells, Rule: a.rule}
}
