package analysis

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/life/life/internal/object"
)

// A comparison holds the islands of two generations, and what is known to lead from one to the other.
type comparison struct {
	now, period int
	before      [][]image.Point
	after       islandIndex

	// successor gives, for each island of before that seems to have kept to itself, as part of a still
	// life, an oscillator or a spaceship, the island of after that it has become.
	successor []int

	shipMoves []image.Point // how far the spaceships among those have gone
	taken     []bool        // for each island of before, whether it is part of a source
}

func (a *analyzer) compare(before, after []image.Point, now, period int) *comparison {
	c := &comparison{now: now, period: period, after: newIslandIndex(after)}
	moves := make(map[string]image.Point)
	for _, cluster := range clusters(before) {
		key := shapeKey(cluster)
		if _, known := moves[key]; !known {
			moves[key] = a.shipMove(cluster, now, period)
		}
		move := moves[key]
		if move != (image.Point{}) && !slices.Contains(c.shipMoves, move) {
			c.shipMoves = append(c.shipMoves, move)
		}
		for _, island := range islands(cluster) {
			c.before = append(c.before, island)
			c.successor = append(c.successor, c.after.find(island, move))
		}
	}
	c.taken = make([]bool, len(c.before))
	a.spend(compareWork * int64(len(before)+len(after)))
	return c
}

const compareWork = 4 * listWork

// shipMove returns how far a cluster goes in some generations if it is a small spaceship, or else zero.
func (a *analyzer) shipMove(cluster []image.Point, now, generations int) image.Point {
	const mostCells, maxPeriod = 256, 48
	if len(cluster) > mostCells {
		return image.Point{}
	}
	cycle, ok := a.cycle(cluster, now, min(maxPeriod, generations))
	if !ok || generations%cycle.Period() != 0 {
		return image.Point{}
	}
	return cycle.Displacement.Mul(generations / cycle.Period())
}

// likelyDisplacements returns the few moves, best first, that would explain the most islands that
// are not yet accounted for.
func (c *comparison) likelyDisplacements() []image.Point {
	const mostCopies, mostTries = 32, 4
	explained := make([]bool, len(c.after.islands))
	for _, j := range c.successor {
		if j != none {
			explained[j] = true
		}
	}
	places := make(map[string][]image.Point)
	for j, island := range c.after.islands {
		if !explained[j] {
			key := shapeKey(island)
			places[key] = append(places[key], island[0])
		}
	}

	votes := make(map[image.Point]int)
	for i, island := range c.before {
		if c.taken[i] || c.successor[i] != none {
			continue
		}
		copies := places[shapeKey(island)]
		if len(copies) > mostCopies {
			continue
		}
		for _, place := range copies {
			move := place.Sub(island[0])
			if max(move.X, -move.X, move.Y, -move.Y) <= c.period { // nothing is faster than light
				votes[move] += len(island) * mostCopies / len(copies)
			}
		}
	}
	delete(votes, image.Point{})
	moves := slices.SortedFunc(maps.Keys(votes), func(a, b image.Point) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), rowOrder(a, b))
	})
	return moves[:min(len(moves), mostTries)]
}

// A selection is the islands of a comparison that may be part of a source with some displacement.
type selection struct {
	*comparison
	target []int // for each selected island of before, where it is in after; none for the others
	origin []int // the inverse of target
}

// selectMovedBy selects the islands that are back, moved by a displacement, and not by chance.
func (c *comparison) selectMovedBy(displacement image.Point) selection {
	s := selection{c, slices.Repeat([]int{none}, len(c.before)), slices.Repeat([]int{none}, len(c.after.islands))}
	for i, island := range c.before {
		if j := c.after.find(island, displacement); j != none && !c.taken[i] {
			s.target[i], s.origin[j] = j, i
		}
	}
	for i := range c.before {
		if s.target[i] == none {
			s.drop(i)
		}
	}
	return s
}

// drop takes an island out of the selection. The selection then no longer makes that island's
// successor, so the island whose target that is has to go too, and so on.
func (s selection) drop(i int) {
	for i != none {
		if s.target[i] != none {
			s.origin[s.target[i]] = none
			s.target[i] = none
		}
		if s.successor[i] == none {
			return
		}
		i = s.origin[s.successor[i]]
	}
}

func (s selection) cells() []image.Point {
	var lists [][]image.Point
	for i, j := range s.target {
		if j != none {
			lists = append(lists, s.before[i])
		}
	}
	return union(lists...)
}

// sourceMovedBy returns the source with a displacement, and takes its islands, or returns nil.
func (a *analyzer) sourceMovedBy(c *comparison, displacement image.Point) *source {
	const mostRounds = 4
	s := c.selectMovedBy(displacement)
	for range mostRounds {
		cells := s.cells()
		if len(cells) == 0 {
			return nil
		}
		future := a.later(cells, c.now, c.period)
		if back := object.Moved(cells, displacement); contains(future, back) {
			found := a.newSource(cells, without(future, back), c.now, motion{displacement, c.period})
			for i, j := range s.target {
				c.taken[i] = c.taken[i] || found != nil && j != none
			}
			return found
		}
		for i, j := range s.target {
			if j != none && !contains(future, c.after.islands[j]) {
				s.drop(i)
			}
		}
	}
	return nil
}
