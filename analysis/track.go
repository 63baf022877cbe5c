package analysis

import (
	"image"
	"math"

	"github.com/life/life/internal/object"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/rule"
)

// A motion is a displacement that takes some generations.
type motion struct {
	displacement image.Point
	period       int
}

// slowerAlong reports whether m advances along an axis more slowly than other.
func (m motion) slowerAlong(axis image.Point, other motion) bool {
	return dot(axis, m.displacement)*int64(other.period) < dot(axis, other.displacement)*int64(m.period)
}

func (m motion) sameVelocity(other motion) bool {
	for _, axis := range [...]image.Point{{X: 1}, {Y: 1}} {
		if m.slowerAlong(axis, other) || other.slowerAlong(axis, m) {
			return false
		}
	}
	return true
}

func dot(a, b image.Point) int64 { return int64(a.X)*int64(b.X) + int64(a.Y)*int64(b.Y) }

// A track is an object at a place, which gives its cells in every generation, past or to come.
type track struct {
	object.Object
	since  int         // the generation of its first phase
	offset image.Point // added to its cells
}

func (t track) motion() motion { return motion{t.Displacement, t.Period()} }

func (t track) at(generation int) []image.Point {
	return object.Moved(t.At(generation-t.since), t.offset)
}

func (t track) populationAt(generation int) int {
	phase := (generation - t.since) % t.Period()
	if phase < 0 {
		phase += t.Period()
	}
	return len(t.Phases[phase])
}

// courseFrom returns where t goes from a generation on.
func (t track) courseFrom(generation int) object.Course {
	course := object.Course{Displacement: t.Displacement, Period: t.Period()}
	for elapsed := range t.Period() {
		course.Box = course.Box.Union(object.Bounds(t.at(generation + elapsed)))
	}
	return course
}

// repeated returns the copy of t that an emitter with motion m makes some periods later.
func (t track) repeated(m motion, periods int) track {
	t.since += periods * m.period
	t.offset = t.offset.Add(m.displacement.Mul(periods))
	return t
}

func cellsOf(tracks []track, generation int) []image.Point {
	lists := make([][]image.Point, len(tracks))
	for i, t := range tracks {
		lists[i] = t.at(generation)
	}
	return union(lists...)
}

func populationOf(tracks []track, generation int) (population int) {
	for _, t := range tracks {
		population += t.populationAt(generation)
	}
	return population
}

func (a *analyzer) objectsOf(tracks []track, generation int) []Object {
	odd := a.parity(generation) == 1 && plane.BackgroundFlips(rule.Spec(a.rule))
	var objects []Object
	for _, t := range tracks {
		objects = append(objects, Object{t.Code, t.Period(), t.Displacement, t.at(generation), a.rule, odd})
	}
	return objects
}

// A region holds some cells from a given generation on, for ever. It is a convex polygon, known by
// its extent along some axes, that moves with one velocity or is stretched between two.
type region struct {
	axes      []image.Point
	low, high []int64 // the least and greatest dot product with each axis, at the start
	motions   []motion
}

func newRegion(axes []image.Point, m motion) region {
	r := region{axes: axes, motions: []motion{m}}
	for range axes {
		r.low = append(r.low, math.MaxInt64/2)
		r.high = append(r.high, math.MinInt64/2)
	}
	return r
}

// include widens the region to hold the given cells some generations after its start.
func (r region) include(cells []image.Point, elapsed int) {
	m := r.motions[0]
	for i, axis := range r.axes {
		// How far the region has moved is a fraction, so it is rounded to the safe side.
		moved := dot(axis, m.displacement) * int64(elapsed)
		atLeast, atMost := floorDiv(moved, int64(m.period)), -floorDiv(-moved, int64(m.period))
		for _, cell := range cells {
			r.low[i] = min(r.low[i], dot(axis, cell)-atMost)
			r.high[i] = max(r.high[i], dot(axis, cell)-atLeast)
		}
	}
}

// widen moves every side of the region out by some cells.
func (r region) widen(cells int) {
	for i, axis := range r.axes {
		r.low[i] -= lengthAlong(axis, cells)
		r.high[i] += lengthAlong(axis, cells)
	}
}

// lengthAlong returns the greatest dot product of an axis with a step of some cells in x and in y.
func lengthAlong(axis image.Point, cells int) int64 {
	return int64(cells) * int64(max(axis.X, -axis.X)+max(axis.Y, -axis.Y))
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// regionFrom returns the region that holds t from a generation on.
func (t track) regionFrom(generation int, axes []image.Point) region {
	r := newRegion(axes, t.motion())
	for elapsed := range t.Period() {
		r.include(t.at(generation+elapsed), elapsed)
	}
	return r
}

// apart reports whether two regions, with the same start and axes, are sure never to affect each other.
func (r region) apart(other region) bool {
	for i := range r.axes {
		if r.staysBefore(other, i) || other.staysBefore(r, i) {
			return true
		}
	}
	return false
}

// staysBefore reports whether other is out of reach along one axis, and r never gains on it.
func (r region) staysBefore(other region, i int) bool {
	axis := r.axes[i]
	if other.low[i]-r.high[i] <= lengthAlong(axis, reach) {
		return false
	}
	for _, ours := range r.motions {
		for _, theirs := range other.motions {
			if theirs.slowerAlong(axis, ours) {
				return false
			}
		}
	}
	return true
}
