package rule

import (
	"cmp"
	"slices"
)

// An Interval is the numbers from Min to Max, both included.
type Interval struct{ Min, Max int }

// Counts is a set of neighbour counts.
type Counts []Interval

// Has reports whether the count is in the set.
func (c Counts) Has(count int) bool {
	return slices.ContainsFunc(c, func(i Interval) bool { return i.Min <= count && count <= i.Max })
}

// Plus returns the set with n added to every count.
func (c Counts) Plus(n int) Counts {
	var moved Counts
	for _, i := range c {
		moved = append(moved, Interval{i.Min + n, i.Max + n})
	}
	return moved
}

// simplest returns the counts within span whose multiples by factor are in c, as the fewest intervals, in order.
func (c Counts) simplest(factor int, span Interval) Counts {
	byMin := func(a, b Interval) int { return cmp.Compare(a.Min, b.Min) }
	var merged Counts
	for _, i := range slices.SortedFunc(slices.Values(c), byMin) {
		i.Min = max(span.Min, -divideDown(-i.Min, factor))
		i.Max = min(span.Max, divideDown(i.Max, factor))
		last := len(merged) - 1
		switch {
		case i.Min > i.Max:
		case last >= 0 && i.Min <= merged[last].Max+1:
			merged[last].Max = max(merged[last].Max, i.Max)
		default:
			merged = append(merged, i)
		}
	}
	return merged
}

// divideDown divides by a positive number, and rounds towards minus infinity.
func divideDown(n, divisor int) int {
	if n < 0 {
		n -= divisor - 1
	}
	return n / divisor
}
