package rule

import (
	"image"
	"iter"
)

// Inputs is how many cells a [Tree] reads: a cell and its eight neighbours.
const Inputs = 9

// InputOrder gives the offset of the cell that each level of a [Tree] reads. The neighbours are in the order
// of Golly's trees. The centre is first where Golly has it last, since that makes far fewer nodes.
var InputOrder = [Inputs]image.Point{{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}}

// A Tree is any rule of the 3×3 neighbourhood with up to 256 states, as a decision diagram.
// A node has a child for each state of the cell that its level reads. The root is at level 0,
// and the children of the last level are next states.
//
// No two nodes of a level are alike, and nodes stand in the order in which a walk from the root finishes them,
// so one behaviour has one body. That is a list of little-endian 32-bit words, of which the last is the root.
// A node is a word for each run of states that share a child:
//
//	bits 8 to 31: the child    bits 0 to 7: the last state of the run
type Tree struct {
	body   string
	states int
}

// A Node is the index of a node's first word in a [Tree] or a [Builder]. Below the last level it is a state.
type Node uint32

const (
	wordBytes = 4
	stateBits = 8
)

// MaxRuns is the most runs of states that the nodes of a tree can have in all. That takes 64 MiB.
const MaxRuns = 1 << (8*wordBytes - stateBits)

// Tree returns the decision diagram of a 3×3 rule that no [Table] can say. For any other family ok is false.
func (s Spec) Tree() (t Tree, ok bool) {
	if s.family != decisionTree {
		return t, false
	}
	return Tree{s.body.Value(), s.States()}, true
}

// States returns the number of states.
func (t Tree) States() int { return t.states }

// Root returns the node that reads the first input.
func (t Tree) Root() Node { return Node(t.word(Node(len(t.body)/wordBytes - 1))) }

func (t Tree) word(index Node) uint32 {
	b := t.body[wordBytes*index:][:wordBytes]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// Child returns a node's child for one of the rule's states.
func (t Tree) Child(n Node, state uint8) Node {
	for uint8(t.word(n)) < state {
		n++
	}
	return Node(t.word(n) >> stateBits)
}

// Branches reports whether the state of its cell matters at a node.
func (t Tree) Branches(n Node) bool { return int(uint8(t.word(n))) != t.states-1 }

// Runs yields the last state and the child of each run of states that share a child of n.
func (t Tree) Runs(n Node) iter.Seq2[uint8, Node] {
	return func(yield func(uint8, Node) bool) {
		for index := n; ; index++ {
			word := t.word(index)
			last := uint8(word)
			if !yield(last, Node(word>>stateBits)) || int(last) == t.states-1 {
				return
			}
		}
	}
}

// Children fills children, which has a place for each state, with those of n.
func (t Tree) Children(children []Node, n Node) {
	state := 0
	for last, child := range t.Runs(n) {
		for ; state <= int(last); state++ {
			children[state] = child
		}
	}
}

// Levels lists the nodes of each level, in the order in which the level above first names them.
func (t Tree) Levels() (levels [Inputs][]Node) {
	levels[0] = []Node{t.Root()}
	seen := make([]bool, len(t.body)/wordBytes)
	for level := 1; level < Inputs; level++ {
		for _, parent := range levels[level-1] {
			for _, child := range t.Runs(parent) {
				if !seen[child] {
					seen[child] = true
					levels[level] = append(levels[level], child)
				}
			}
		}
	}
	return levels
}

// Next returns the next state of the cell at (0, 0), given one of the rule's states for each offset from it.
// It does not ask about a cell that cannot change the answer.
func (t Tree) Next(stateAt func(dx, dy int) uint8) uint8 {
	n := t.Root()
	for _, offset := range InputOrder {
		var state uint8
		if t.Branches(n) {
			state = stateAt(offset.X, offset.Y)
		}
		n = t.Child(n, state)
	}
	return uint8(n)
}

// twoStateTable returns which neighbourhoods of states 0 and 1 lead to state 1.
func (t Tree) twoStateTable() Table {
	return NewTable(func(neighborhood int) bool {
		return t.Next(func(dx, dy int) uint8 { return uint8(min(1, neighborhood&Bit(dx, dy))) }) == 1
	})
}

// asTable returns the rule of the 3×3 table's family that behaves as t does, if there is one.
func (t Tree) asTable() (s Spec, ok bool) {
	table := t.twoStateTable()
	s = New(table, t.states)
	children := make([]Node, t.states)

	// agrees reports whether everything below n sees only which neighbours are in state 1, and ends as s does.
	var agrees func(n Node, level int, center uint8, neighborhood int) bool
	agrees = func(n Node, level int, center uint8, neighborhood int) bool {
		if level == Inputs {
			return uint8(n) == s.afterTable(center, table.Next(neighborhood))
		}
		t.Children(children, n)
		dead, alive := children[0], children[1]
		for _, child := range children[2:] {
			if child != dead {
				return false
			}
		}
		bit := Bit(InputOrder[level].X, InputOrder[level].Y)
		return agrees(dead, level+1, center, neighborhood) && agrees(alive, level+1, center, neighborhood|bit)
	}
	for center := range t.states {
		neighborhood := 0
		if center == 1 {
			neighborhood = Center
		}
		if !agrees(t.Child(t.Root(), uint8(center)), 1, uint8(center), neighborhood) {
			return Spec{}, false
		}
	}
	return s, true
}
