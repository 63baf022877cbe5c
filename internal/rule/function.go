package rule

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
)

// MaxCalls is how often [FromFunction] may call its function. That is enough to read every cell of
// the 3×3 neighbourhood with 7 states, or of the von Neumann neighbourhood with 36.
const MaxCalls = 1 << 26

var errTooManyCalls = errors.New("the rule is too large: the function tells more than 67,108,864 neighborhoods apart")

// A Probe is a 3×3 neighbourhood that notes what is asked about it.
type Probe struct {
	cells   [Inputs]uint8 // by level
	asked   questions
	counted StateSet // the states that were looked for among the neighbours
}

// questions is what a function has looked at: a bit for each level whose cell it read, and anyCount.
// Its answer holds for all neighbourhoods that look the same.
type questions uint32

const anyCount questions = 1 << Inputs

// levelAt is the inverse of InputOrder, indexed by dy+1 and then dx+1.
var levelAt = [3][3]int{{1, 5, 2}, {6, 0, 7}, {3, 8, 4}}

// Level returns the level of a [Tree] that reads the cell at an offset from the centre, each from -1 to 1.
func Level(dx, dy int) int { return levelAt[dy+1][dx+1] }

// At returns the state of the cell at an offset from the centre, each from -1 to 1.
func (p *Probe) At(dx, dy int) uint8 {
	level := Level(dx, dy)
	p.asked |= 1 << level
	return p.cells[level]
}

// Count returns how many of the eight neighbours are in a state.
func (p *Probe) Count(state uint8) int {
	p.asked |= anyCount
	p.counted.Add(state)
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
	if readsTooMuch(states, next) {
		return Spec{}, errTooManyCalls
	}
	t := tabulator{builder: NewBuilder(states), next: next, states: AllStates(states)}
	for level := range t.children {
		t.children[level] = make([]Node, states)
	}
	root, _ := t.node(0)
	if t.err != nil {
		return Spec{}, t.err
	}
	return t.builder.Spec(root)
}

// readsTooMuch spares the wait for MaxCalls when a function is sure to pass it. Each call that reads k cells
// covers one in statesᵏ of all neighbourhoods, so it does if statesᵏ is twice MaxCalls for half of them.
// If that holds for three quarters of a sample, there is no real doubt.
func readsTooMuch(states int, next func(*Probe) uint8) bool {
	const samples = 256
	random := rand.NewPCG(0, 0)
	tooMany := 0
	for range samples {
		var p Probe
		for level := range p.cells {
			p.cells[level] = uint8(random.Uint64() % uint64(states))
		}
		next(&p)
		cellsRead := bits.OnesCount32(uint32(p.asked &^ anyCount))
		if math.Pow(float64(states), float64(cellsRead)) >= 2*MaxCalls {
			tooMany++
		}
	}
	return tooMany > samples*3/4
}

// A tabulator tries the neighbourhoods of a function, depth first.
type tabulator struct {
	builder  *Builder
	next     func(*Probe) uint8
	states   StateSet
	probe    Probe
	children [Inputs][]Node // of the node in the making on each level
	calls    int
	err      error

	// recent remembers nodes whose cell does not matter, by their level and their child's lowest byte.
	recent [Inputs][256]struct {
		child, node Node
		known       bool
	}
}

// node returns the node for the cells that the probe has above a level, and all that was asked to make it.
// If that includes anyCount, it leaves the states that were counted in the probe.
func (t *tabulator) node(level int) (Node, questions) {
	if level == Inputs {
		return t.call()
	}
	t.probe.cells[level] = 0
	child, asked := t.node(level + 1)
	if asked&(1<<level|anyCount) == 0 {
		return t.sameForAll(level, child), asked
	}
	return t.branch(level, child, asked)
}

// branch is node for a cell that may matter, given the outcome for its state 0.
func (t *tabulator) branch(level int, child Node, asked questions) (Node, questions) {
	var allAsked questions
	var allCounted StateSet
	children := t.children[level]
	open := t.states // those whose child is not known yet
	for state := uint8(0); ; {
		children[state] = child
		open.Remove(state)
		allAsked |= asked

		var counted StateSet
		if asked&anyCount != 0 && level > 0 { // the centre is no neighbour
			counted = t.probe.counted
			allCounted = allCounted.Union(counted)
		}
		if asked&(1<<level) == 0 && !counted.Has(state) {
			// Nothing told this state from the others that were not counted.
			for other := range open.Without(counted).All() {
				children[other] = child
			}
			open = open.Intersection(counted)
		}
		if open.IsEmpty() || t.err != nil {
			break
		}
		state = open.First()
		t.probe.cells[level] = state
		child, asked = t.node(level + 1)
	}
	t.probe.counted = allCounted
	return t.add(level), allAsked
}

// sameForAll returns the node of a level that has one child for all states.
func (t *tabulator) sameForAll(level int, child Node) Node {
	entry := &t.recent[level][uint8(child)]
	if !entry.known || entry.child != child {
		for state := range t.children[level] {
			t.children[level][state] = child
		}
		entry.known = true
		entry.child = child
		entry.node = t.add(level)
	}
	return entry.node
}

// add gives the builder the node in the making on a level.
func (t *tabulator) add(level int) Node {
	n := t.builder.Node(level, t.children[level])
	if t.builder.Full() {
		t.err = ErrTreeTooLarge
	}
	return n
}

// call returns the function's answer for the probe's cells, and what it asked.
func (t *tabulator) call() (Node, questions) {
	t.probe.asked = 0
	t.probe.counted = StateSet{}
	state := t.next(&t.probe)
	t.calls++
	switch {
	case int(state) >= t.builder.states:
		t.err = fmt.Errorf("the function returned %d for a cell in state %d, but the states are 0 to %d",
			state, t.probe.cells[0], t.builder.states-1)
	case t.calls > MaxCalls:
		t.err = errTooManyCalls
	}
	return Node(state), t.probe.asked
}
