package rule

// The states of a History rule. The odd ones are alive.
const (
	neverAlive = iota
	plainAlive
	onceAlive
	markedAlive
	markedDead
	aliveFromStart
	wall
	HistoryStates
)

// History returns the rule of seven states that runs a two-state rule, and records where cells have been alive.
func History(base Table) Spec {
	builder := NewBuilder(HistoryStates)

	// node returns the node of a level, given the live cells and walls among those that the levels above have read.
	var node func(level int, center uint8, neighborhood int, besideWall bool) Node
	node = func(level int, center uint8, neighborhood int, besideWall bool) Node {
		if level == Inputs {
			return Node(historyNext(center, base.Next(neighborhood), besideWall))
		}
		bit := Bit(InputOrder[level].X, InputOrder[level].Y)
		dead := node(level+1, center, neighborhood, besideWall)
		alive := node(level+1, center, neighborhood|bit, besideWall)
		walled := dead
		if !besideWall {
			walled = node(level+1, center, neighborhood, true)
		}
		return builder.Node(level, []Node{dead, alive, dead, alive, dead, alive, wall: walled})
	}
	byCenter := make([]Node, HistoryStates)
	for center := range byCenter {
		byCenter[center] = node(1, uint8(center), center%2*Center, false)
	}
	s, _ := builder.Spec(builder.Node(0, byCenter)) // a few thousand nodes at most
	return s
}

// historyNext returns a cell's next state, given whether the rule beneath would have it alive.
func historyNext(state uint8, lives, besideWall bool) uint8 {
	dies := !lives || besideWall
	switch {
	case lives && (state == neverAlive || state == onceAlive):
		return plainAlive
	case lives && state == markedDead:
		return markedAlive
	case dies && state == plainAlive:
		return onceAlive
	case dies && (state == markedAlive || state == aliveFromStart):
		return markedDead
	}
	return state
}

// HistoryBase is the inverse of [History]; ok is false if s is no History rule.
func (s Spec) HistoryBase() (base Table, ok bool) {
	tree, ok := s.Tree()
	if !ok || s.States() != HistoryStates {
		return base, false
	}
	base = tree.twoStateTable()
	return base, History(base) == s
}
