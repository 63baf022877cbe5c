package ranges

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/life/life/internal/rule"
)

// A plan says how a cell's count follows from that of the cell some rows above it.
type plan struct {
	period          int // how many rows above
	groups          []group
	pairs           int         // in all groups
	readsCells      bool        // some pair is of single cells
	birth, survival rule.Counts // survival allows for the weight that the plan gives the cell itself
	countBytes      int         // the size that holds every count: 1, 2 or 4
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

// newPlan returns the cheapest plan for a rule, whose area is turned upside down if down is -1 rather than 1.
func newPlan(r rule.Range, down int) plan {
	best := planWithPeriod(r, down, 1)
	// A checkerboard differs everywhere from the one a row above, but only at its ends from the one above that.
	if best.pairs > 2 {
		if other := planWithPeriod(r, down, 2); other.pairs < best.pairs {
			return other
		}
	}
	return best
}

func planWithPeriod(r rule.Range, down, period int) plan {
	own := r.Weight(0, -period*down) // a hole in the middle would cost pairs
	weightAt := func(dx, dy int) int {
		if dx == 0 && dy == 0 {
			return own
		}
		return r.Weight(dx, dy*down)
	}
	var runs []run
	for dy := -r.Radius - period; dy <= r.Radius; dy++ {
		runs = appendRuns(runs, r.Reach(), dy, func(dx int) int { return weightAt(dx, dy) - weightAt(dx, dy+period) })
	}
	p := plan{period: period, groups: groupsOf(runs), birth: r.Birth, survival: r.Survival.Plus(own)}
	for _, g := range p.groups {
		p.pairs += len(g.pairs)
		p.readsCells = p.readsCells || slices.ContainsFunc(g.pairs, func(p pair) bool { return !p.inSums })
	}
	span := r.Span()
	spread := span.Max - span.Min + max(own, -own)
	switch {
	case spread <= math.MaxUint8 && len(p.groups) == 1 && p.groups[0].weight == 1:
		p.countBytes = 1
	case spread <= math.MaxUint16:
		p.countBytes = 2
	default:
		p.countBytes = 4
	}
	return p
}

// appendRuns appends the runs in one row of weights. None is so long that its count would overflow a signed byte.
func appendRuns(runs []run, reach, dy int, weightAt func(dx int) int) []run {
	previous := 0
	for dx := -reach; dx <= reach; dx++ {
		weight := weightAt(dx)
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
