package object

import (
	"cmp"
	"image"
	"slices"
)

// This file finds which of many objects could ever meet, without comparing every pair.
//
// It is a bounding volume hierarchy. Objects are halved again and again, by velocity and then by place.
// Two halves never meet if, along some axis, one is clear ahead of the other and none of it is slower.

// A Course is where an object goes: the box around one period of it, and how far that moves in the period.
type Course struct {
	Box          image.Rectangle
	Displacement image.Point
	Period       int
}

// MainAxes are those along which nearly all spaceships fly. The first two are x and y.
var MainAxes = [...]image.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}}

// A sweep bounds some objects along one axis: at time t they lie from low + slowest·t to high + fastest·t.
type sweep struct{ low, high, slowest, fastest float64 }

// A volume bounds one course, or else its two halves.
type volume struct {
	sweeps [len(MainAxes)]sweep
	course int
	halves []volume
	count  int // of courses
}

// EachPairThatMayMeet calls visit with the indices of any two courses that may come near enough to interact,
// and of few others. It stops, and returns false, if visit does.
func EachPairThatMayMeet(courses []Course, visit func(i, j int) bool) bool {
	if len(courses) == 0 {
		return true
	}
	volumes := make([]volume, len(courses))
	for i, c := range courses {
		volumes[i] = volume{sweeps: c.sweeps(), course: i, count: 1}
	}
	all := enclose(volumes)
	return all.pairsWithin(visit)
}

func (c Course) sweeps() (sweeps [len(MainAxes)]sweep) {
	box := c.Box.Inset(-Interacting / 2) // so that two which interact overlap
	for i, axis := range MainAxes {
		along := func(x, y int) float64 { return float64(axis.X*x) + float64(axis.Y*y) }
		a, b := along(box.Min.X, box.Min.Y), along(box.Max.X, box.Max.Y)
		if axis.Y < 0 {
			a, b = along(box.Min.X, box.Max.Y), along(box.Max.X, box.Min.Y)
		}
		// The box jumps once a period, so it is up to a whole displacement behind steady motion.
		moved := along(c.Displacement.X, c.Displacement.Y)
		speed := moved / float64(c.Period)
		sweeps[i] = sweep{a - max(moved, 0), b - min(moved, 0), speed, speed}
	}
	return sweeps
}

// enclose returns the hierarchy of some volumes, which it reorders.
func enclose(volumes []volume) volume {
	if len(volumes) == 1 {
		return volumes[0]
	}
	all := volume{sweeps: volumes[0].sweeps, count: len(volumes)}
	for i := range volumes {
		for axis, s := range &volumes[i].sweeps {
			own := &all.sweeps[axis]
			*own = sweep{min(own.low, s.low), max(own.high, s.high), min(own.slowest, s.slowest), max(own.fastest, s.fastest)}
		}
	}
	const x, y = 0, 1
	longer := x
	if all.sweeps[y].high-all.sweeps[y].low > all.sweeps[x].high-all.sweeps[x].low {
		longer = y
	}
	slices.SortFunc(volumes, func(a, b volume) int {
		byVelocity := cmp.Or(cmp.Compare(a.sweeps[x].slowest, b.sweeps[x].slowest), cmp.Compare(a.sweeps[y].slowest, b.sweeps[y].slowest))
		return cmp.Or(byVelocity, cmp.Compare(a.sweeps[longer].low, b.sweeps[longer].low))
	})
	half := len(volumes) / 2
	all.halves = []volume{enclose(volumes[:half]), enclose(volumes[half:])}
	return all
}

func (v *volume) pairsWithin(visit func(i, j int) bool) bool {
	if v.count == 1 {
		return true
	}
	a, b := &v.halves[0], &v.halves[1]
	return a.pairsWithin(visit) && b.pairsWithin(visit) && a.pairsWith(b, visit)
}

func (v *volume) pairsWith(other *volume, visit func(i, j int) bool) bool {
	for axis, a := range &v.sweeps {
		if b := other.sweeps[axis]; a.staysBefore(b) || b.staysBefore(a) {
			return true
		}
	}
	if v.count < other.count {
		v, other = other, v
	}
	if v.count == 1 {
		return visit(v.course, other.course)
	}
	return v.halves[0].pairsWith(other, visit) && v.halves[1].pairsWith(other, visit)
}

func (s sweep) staysBefore(other sweep) bool {
	return s.high <= other.low && s.fastest <= other.slowest
}
