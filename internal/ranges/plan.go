package ranges

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/life/life/internal/rule"
)

// A plan says how to count: outright for the first rows, and after those from the count some rows above.
type plan struct {
	period          int // how many rows above
	start, change   sum
	birth, survival rule.Counts // survival allows for the weight that the plan gives the cell itself
	countBytes      int         // the size that holds every count: 1, 2 or 4
}

// A sum is a weighted count of live cells.
type sum []group

func (s sum) pairs() (n int) {
	for _, g := range s {
		n += len(g.pairs)
	}
	return n
}

func (s sum) weighted() bool {
	return slices.ContainsFunc(s, func(g group) bool { return g.weight > 1 })
}

// readsCells reports whether some pair is of single cells.
func (s sum) readsCells() bool {
	return slices.ContainsFunc(s, func(g group) bool {
		return slices.ContainsFunc(g.pairs, func(p pair) bool { return !p.inSums })
	})
}

// A group is pairs whose sum fits a signed byte, and the weight of that sum.
type group struct {
	weight int
	pairs  []pair
}

// A pair is the difference between two entries of a [table], at offsets from the cell.
type pair struct {
	plus, minus image.Point
	inSums      bool // the entries are running sums, not single cells
}

// span returns the least and the most that the difference can be.
func (p pair) span() rule.Interval {
	if !p.inSums {
		return rule.Interval{Min: -1, Max: 1}
	}
	cells := p.plus.X - p.minus.X
	return rule.Interval{Min: min(cells, 0), Max: max(cells, 0)}
}

// A run is cells side by side that have one weight. It starts at first.
type run struct {
	first          image.Point
	length, weight int
}

func (r run) size() int { return max(r.weight, -r.weight) }

// pair returns the run's live cells as a difference of running sums, which is negative if the weight is.
func (r run) pair() pair {
	before, last := r.first.Add(image.Pt(-1, 0)), r.first.Add(image.Pt(r.length-1, 0))
	if r.weight < 0 {
		return pair{plus: before, minus: last, inSums: true}
	}
	return pair{plus: last, minus: before, inSums: true}
}

// A stencil is an area as a plan counts it.
type stencil struct {
	area   rule.Area
	down   int // 1, or -1 to turn the area upside down
	period int
}

// own returns the weight of the cell itself. A hole in the middle would cost pairs, so it is filled.
func (s stencil) own() int { return s.area.Weight(0, -s.period*s.down) }

func (s stencil) weight(dx, dy int) int {
	if dx == 0 && dy == 0 {
		return s.own()
	}
	return s.area.Weight(dx, dy*s.down)
}

// change is the weight of a cell in the difference between a count and the one a period above it.
func (s stencil) change(dx, dy int) int { return s.weight(dx, dy) - s.weight(dx, dy+s.period) }

func (s stencil) sumOf(weightAt func(dx, dy int) int) sum {
	var runs []run
	for dy := -s.area.Radius - s.period; dy <= s.area.Radius; dy++ {
		runs = appendRuns(runs, s.area.Reach(), dy, weightAt)
	}
	return groupsOf(runs)
}

// newPlan returns the plan for a rule, whose area is turned upside down if down is -1 rather than 1.
func newPlan(r rule.Range, down int) plan {
	s := stencil{area: r.Area, down: down, period: 1}
	if r.Shape == rule.Checkerboard || r.Shape == rule.AlignedCheckerboard {
		s.period = 2 // the area differs everywhere from the one a row above, but only at its ends from the next
	}
	p := plan{
		period: s.period, start: s.sumOf(s.weight), change: s.sumOf(s.change),
		birth: r.Birth, survival: r.Survival.Plus(s.own()),
	}
	span := r.Span()
	spread := span.Max - span.Min + max(s.own(), -s.own())
	switch {
	case spread <= math.MaxUint8 && !p.start.weighted() && !p.change.weighted(): // bytes cannot be multiplied
		p.countBytes = 1
	case spread <= math.MaxUint16:
		p.countBytes = 2
	default:
		p.countBytes = 4
	}
	return p
}

// appendRuns appends the runs in one row of weights. None is so long that its count would overflow a signed byte.
func appendRuns(runs []run, reach, dy int, weightAt func(dx, dy int) int) []run {
	previous := 0
	for dx := -reach; dx <= reach; dx++ {
		weight := weightAt(dx, dy)
		switch {
		case weight == 0:
		case weight == previous && runs[len(runs)-1].length < math.MaxInt8:
			runs[len(runs)-1].length++
		default:
			runs = append(runs, run{first: image.Pt(dx, dy), length: 1, weight: weight})
		}
		previous = weight
	}
	return runs
}

// groupsOf gathers runs into groups, in order of weight.
func groupsOf(runs []run) (groups []group) {
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.size(), b.size()) })
	for len(runs) > 0 {
		weight, alike := runs[0].size(), 1
		for alike < len(runs) && runs[alike].size() == weight {
			alike++
		}
		var span rule.Interval
		for i, p := range pairsOf(runs[:alike]) {
			span.Min += p.span().Min
			span.Max += p.span().Max
			if i == 0 || span.Min < math.MinInt8 || span.Max > math.MaxInt8 {
				groups = append(groups, group{weight: weight})
				span = p.span()
			}
			last := &groups[len(groups)-1]
			last.pairs = append(last.pairs, p)
		}
		runs = runs[alike:]
	}
	return groups
}

// pairsOf turns runs whose weights differ only in sign into as few pairs as it can.
// Those that add take turns with those that subtract, so that more fit a group.
func pairsOf(runs []run) (pairs []pair) {
	var adding, subtracting []run
	for _, r := range runs {
		if r.weight > 0 {
			adding = append(adding, r)
		} else {
			subtracting = append(subtracting, r)
		}
	}
	byLength := func(a, b run) int { return cmp.Compare(a.length, b.length) }
	slices.SortStableFunc(adding, byLength)
	slices.SortStableFunc(subtracting, byLength)
	both := min(len(adding), len(subtracting))
	for i := range both {
		if adding[i].length == 1 && subtracting[i].length == 1 {
			pairs = append(pairs, pair{plus: adding[i].first, minus: subtracting[i].first})
		} else {
			pairs = append(pairs, adding[i].pair(), subtracting[i].pair())
		}
	}
	for _, r := range slices.Concat(adding[both:], subtracting[both:]) {
		pairs = append(pairs, r.pair())
	}
	return pairs
}
