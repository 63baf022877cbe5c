package analysis

import (
	"image"
	"math/bits"

	"github.com/life/life"
	"github.com/life/life/internal/object"
	"github.com/life/life/internal/rule"
)

// Stats describes a still life, an oscillator or a spaceship.
type Stats struct {
	// Heat is the mean number of cells that change in a generation.
	Heat float64

	// Volatility is the cells that change, as a share of those that are ever alive. A spaceship's is 1.
	Volatility float64

	// MinRule and MaxRule are the B/S rules with the fewest and the most conditions under which the
	// shape runs the same, as it does under every rule between them. They are nil if its own rule
	// depends on more than the number of live neighbours.
	MinRule, MaxRule *life.Rule
}

// statsWork is the price of measuring one cell of one phase.
const statsWork = listWork

func (a *analyzer) stats(cycle *object.Cycle) *Stats {
	var changes int
	var used conditions
	always := cycle.Phases[0]
	ever := make(map[image.Point]bool)
	for generation, cells := range cycle.Phases {
		if !a.spend(statsWork * int64(len(cells))) {
			return nil
		}
		next := cycle.At(generation + 1)
		died, born := without(cells, next), without(next, cells)
		changes += len(died) + len(born)
		always = without(always, died)
		for _, cell := range born {
			ever[cell] = true
		}
		used.addAround(cells, a.backgroundAlive(generation))
	}

	stats := &Stats{Heat: float64(changes) / float64(cycle.Period()), Volatility: 1}
	if cycle.Displacement == (image.Point{}) {
		// In a cycle, the cells that change are those that are born.
		stats.Volatility = float64(len(ever)) / float64(len(ever)+len(always))
	}
	stats.MinRule, stats.MaxRule = a.ruleRange(used)
	return stats
}

func (a *analyzer) backgroundAlive(generation int) bool {
	if a.objects.Flips() {
		return a.parity(generation) == 1
	}
	return a.table.Next(0)
}

// conditions is a set of the cases that a B/S rule tells apart.
// Bit k of each mask stands for a dead or a live cell with k live neighbours.
type conditions struct{ dead, alive uint16 }

// addAround adds the case of every cell on the plane, given those that differ from the background.
func (c *conditions) addAround(cells []image.Point, backgroundAlive bool) {
	background := 0
	if backgroundAlive {
		background = rule.Neighborhoods - 1
	}
	c.add(background)
	object.EachNeighborhood(cells, func(_ image.Point, neighborhood int) { c.add(neighborhood ^ background) })
}

func (c *conditions) add(neighborhood int) {
	count := bits.OnesCount(uint(neighborhood &^ rule.Center))
	if neighborhood&rule.Center == 0 {
		c.dead |= 1 << count
	} else {
		c.alive |= 1 << count
	}
}

// ruleRange returns the least and greatest rules that agree with the analyzer's in the cases used.
func (a *analyzer) ruleRange(used conditions) (least, greatest *life.Rule) {
	const everyCount = 1<<9 - 1
	birth, survival, ok := a.table.Counts()
	if !ok {
		return nil, nil
	}
	used.dead |= 1 // B0 decides what the background is, even if no cell ever meets it
	least = new(life.Rule(rule.New(rule.FromCounts(birth&used.dead, survival&used.alive), 2)))
	greatest = new(life.Rule(rule.New(rule.FromCounts(birth|everyCount&^used.dead, survival|everyCount&^used.alive), 2)))
	return least, greatest
}
