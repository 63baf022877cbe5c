package life

import (
	"fmt"

	"github.com/life/life/internal/rule"
)

// NewStateRule returns the rule, with from 2 to 256 states, under which a cell's next state is what next says.
// As [NewRule] does, it calls next now and keeps only the answers, so the rule runs as fast as one from a file.
// The answer must depend on nothing but the neighbourhood.
//
// It calls next once for each neighbourhood that next can tell from the others by what it asks, and at most 2²⁶ times.
// That allows any function of all nine cells with 7 states, or of five cells with 36. A function that only counts a few
// states at a time can have all 256. It is an error to pass that limit, to need more than 2²⁰ nodes or 64 MiB for
// the answers, or to return a number that is no state.
func NewStateRule(states int, next func(n StateNeighborhood) uint8) (Rule, error) {
	if next == nil {
		panic("life: NewStateRule was given a nil function")
	}
	if states < 2 || states > 256 {
		return Rule{}, fmt.Errorf("life: NewStateRule: the number of states must be from 2 to 256, not %d", states)
	}
	spec, err := rule.FromFunction(states, func(p *rule.Probe) uint8 { return next(StateNeighborhood{p}) })
	if err != nil {
		return Rule{}, fmt.Errorf("life: NewStateRule: %w", err)
	}
	return Rule(spec), nil
}

// A StateNeighborhood is a cell and the eight around it, as the function given to [NewStateRule] sees them.
// It is valid only during that call. In the zero value all nine are in state 0.
type StateNeighborhood struct{ probe *rule.Probe }

func (n StateNeighborhood) cells() *rule.Probe {
	if n.probe == nil {
		return new(rule.Probe)
	}
	return n.probe
}

// Center returns the state of the cell in the middle.
func (n StateNeighborhood) Center() uint8 { return n.cells().At(0, 0) }

// Count returns how many of the eight cells around the middle one are in a state.
func (n StateNeighborhood) Count(state uint8) int { return n.cells().Count(state) }

// State returns the state of the cell dx to the right of the middle and dy below it. It panics unless
// both are from -1 to 1. To ask another rule about n, call its Next(n.State).
func (n StateNeighborhood) State(dx, dy int) uint8 {
	checkOffset(dx, dy)
	return n.cells().At(dx, dy)
}
