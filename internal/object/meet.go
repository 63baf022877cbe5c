package object

import (
	"image"
	"math"

	"github.com/life/life/internal/cells"
)

// Overlap returns the first and last step at which box a overlaps box b, if it moves by velocity in each
// step, from step 0 on. If it never does, first is greater than last. If it does for ever, last is math.MaxInt.
func Overlap(a, b image.Rectangle, velocity image.Point) (first, last int) {
	firstX, lastX := cells.StepsWithin(int64(b.Min.X-a.Max.X+1), int64(b.Max.X-a.Min.X-1), int64(velocity.X))
	firstY, lastY := cells.StepsWithin(int64(b.Min.Y-a.Max.Y+1), int64(b.Max.Y-a.Min.Y-1), int64(velocity.Y))
	return int(max(firstX, firstY, 0)), int(min(lastX, lastY, math.MaxInt))
}

// A path is a cycle with the box around its first period, which is costly to work out for every pair.
type path struct {
	*Cycle
	box image.Rectangle
}

// over returns the box around some generations, which are whole periods, and how far the cycle moves in them.
func (p path) over(generations int) (box image.Rectangle, moved image.Point) {
	periods := generations / p.Period()
	lastPeriod := p.box.Add(p.Displacement.Mul(periods - 1))
	return p.box.Union(lastPeriod), p.Displacement.Mul(periods)
}

// meet reports whether two cycles ever come near enough to have a neighbour in common.
// If the work runs out first, it reports that they do.
func meet(a, b path, work *budget) bool {
	// After a round both are in their first phases again, so only their places differ from round to round.
	round := leastCommonMultiple(a.Period(), b.Period())
	boxA, movedA := a.over(round)
	boxB, movedB := b.over(round)
	first, last := Overlap(boxA, boxB.Inset(-Interacting), movedA.Sub(movedB))
	if movedA == movedB {
		last = min(last, 0) // every round is like the first
	}
	if first > last {
		return false
	}
	if last >= math.MaxInt32/round-1 {
		return true // too far off to count the generations in 32 bits, so nothing is proved
	}
	for generation := first * round; generation < (last+1)*round; generation++ {
		cellsA, cellsB := a.At(generation), b.At(generation)
		near := false
		eachNear(cellsA, cellsB, Interacting, func(int, int) { near = true })
		if near || !work.spend(len(cellsA)+len(cellsB)) {
			return true
		}
	}
	return false
}

func leastCommonMultiple(a, b int) int {
	divisor, rest := a, b
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return a / divisor * b
}
