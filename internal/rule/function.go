package rule

import (
	"errors"
	"fmt"
)

// MaxCalls is how often [FromFunction] may call its function. That is enough to read every cell of
// the 3×3 neighbourhood with 7 states, or of the von Neumann neighbourhood with 36.
const MaxCalls = 1 << 26

// A Probe is a 3×3 neighbourhood that notes what is asked about it.
type Probe struct {
	cells [Inputs]uint8 // by level
	asked questions
}

// questions is what a function has looked at. Its answer holds for all neighbourhoods that look the same.
type questions struct {
	read    uint16   // a bit for each level whose cell's state it read
	counted StateSet // the states that it looked for among the neighbours
}

// levelAt is the inverse of InputOrder, indexed by dy+1 and then dx+1.
var levelAt = [3][3]int{{1, 5, 2}, {6, 0, 7}, {3, 8, 4}}

// Level returns the level of a [Tree] that reads the cell at an offset from the centre, each from -1 to 1.
func Level(dx, dy int) int { return levelAt[dy+1][dx+1] }

// At returns the state of the cell at an offset from the centre, each from -1 to 1.
func (p *Probe) At(dx, dy int) uint8 {
	level := Level(dx, dy)
	p.asked.read |= 1 << level
	return p.cells[level]
}

// Count returns how many of the eight neighbours are in a state.
func (p *Probe) Count(state uint8) int {
	p.asked.counted.Add(state)
	count := 0
	for _, cell := range p.cells[1:] {
		if cell == state {
			count++
		}
	}
	return count
}

// FromFunction returns the rule, with from 2 to 256 states, under which a cell's next state is what next says.
// It does not try neighbourhoods that differ only in ways that next has not asked about.
func FromFunction(states int, next func(*Probe) uint8) (Spec, error) {
	t := tabulator{builder: NewBuilder(states), next: next}
	for level := range t.children {
		t.children[level] = make([]Node, states)
	}
	root, _ := t.node(0)
	if t.err != nil {
		return Spec{}, t.err
	}
	return t.builder.Spec(root)
}

// A tabulator tries the neighbourhoods of a function, depth first.
type tabulator struct {
	builder  *Builder
	next     func(*Probe) uint8
	probe    Probe
	children [Inputs][]Node // of the node in the making on each level
	calls    int
	err      error
}

// node returns the node for the cells that the probe has above a level, and all that was asked to make it.
func (t *tabulator) node(level int) (Node, questions) {
	if level == Inputs {
		return t.call(), t.probe.asked
	}
	var all questions
	var done StateSet
	children := t.children[level]
	for i := range children {
		state := uint8(i)
		if done.Has(state) || t.err != nil {
			continue
		}
		t.probe.cells[level] = state
		child, asked := t.node(level + 1)
		children[state] = child
		all.read |= asked.read
		all.counted = all.counted.Union(asked.counted)

		if level == 0 {
			asked.counted = StateSet{} // the centre is no neighbour
		}
		if asked.read>>level&1 != 0 || asked.counted.Has(state) {
			continue
		}
		// Nothing told this state from the others that were not counted.
		for other := i + 1; other < len(children); other++ {
			if !asked.counted.Has(uint8(other)) {
				children[other] = child
				done.Add(uint8(other))
			}
		}
	}
	n := t.builder.Node(level, children)
	if t.builder.Full() {
		t.err = ErrTreeTooLarge
	}
	return n, all
}

// call returns the function's answer for the probe's cells.
func (t *tabulator) call() Node {
	t.probe.asked = questions{}
	state := t.next(&t.probe)
	t.calls++
	switch {
	case int(state) >= t.builder.states:
		t.err = fmt.Errorf("the function returned %d for a cell in state %d, but the states are 0 to %d",
			state, t.probe.cells[0], t.builder.states-1)
	case t.calls > MaxCalls:
		t.err = errors.New("the rule is too large: the function tells more than 67,108,864 neighborhoods apart")
	}
	return Node(state)
}
