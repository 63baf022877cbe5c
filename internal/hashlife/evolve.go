package hashlife

// The recursion works on batches of squares of one level, not on single ones. It does the same work
// that way, but in loops whose cache misses overlap, and it gives the kernels many windows at once.
//
// A method of Tree here does its work and reports whether it finished. If not, it has halted: see the type jump.

const (
	widestBatch     = 256
	memoryPerSquare = 1 << 18 // a batch has one square for each this many bytes of the limit
	crossSquares    = 5       // see stepNodes
	crossMiddle     = 2       // which of those is the node's middle
)

// A workspace is the scratch space of jumps.
type workspace struct {
	search
	batch   int  // the most squares evolved together
	stack   []id // what outlasts a call to the level below
	keys    []key
	stepped []leaf
}

// newWorkspace keeps batches narrow in a small memory, since a collection cannot free what they hold.
func newWorkspace(maxBytes int64) *workspace {
	batch := int(min(maxBytes/memoryPerSquare+1, widestBatch))
	return &workspace{
		search:  search{make([]uint64, crossSquares*batch), make([]uintptr, crossSquares*batch), make([]uint32, crossSquares*batch)},
		batch:   batch,
		keys:    make([]key, crossSquares*batch),
		stepped: make([]leaf, batch),
	}
}

// take returns n ids from the top of the stack. If that has to move, earlier slices keep the old one.
func (w *workspace) take(n int) []id {
	top := len(w.stack)
	if top+n > cap(w.stack) {
		w.stack = make([]id, top, 2*(top+n))
	}
	w.stack = w.stack[:top+n]
	return w.stack[top : top+n : top+n]
}

// results sets dst to the results of nodes of a level, and works out those that are not known.
func (t *Tree) results(dst, squares []id, level int) bool {
	top, tag := len(t.stack), t.tagAt(level)
	empty := t.node(0) // its result is always known
	empty.result, empty.tag = unchangedFlag, tag
	unknown := t.take(len(squares)) // indices into squares
	count := 0
	dst = dst[:len(squares)]
	for k, i := range squares {
		n := t.node(i)
		dst[k] = n.result
		unknown[count] = uint32(k)
		count += oneIf(n.tag != tag)
	}
	unknown = unknown[:count]

	batch := t.take(min(count, t.batch))
	for rest := unknown; len(rest) > 0; {
		// Tagging a node at once keeps it from being in the batch twice.
		for count = 0; len(rest) > 0 && count < len(batch); rest = rest[1:] {
			n := t.node(squares[rest[0]])
			batch[count] = squares[rest[0]]
			count += oneIf(n.tag != tag)
			n.tag = tag
		}
		if count > 0 && !t.evolve(batch[:count], level) {
			for _, i := range batch[:count] {
				t.node(i).forget()
			}
			t.pin(squares)
			return false
		}
	}
	for _, k := range unknown {
		dst[k] = t.node(squares[k]).result
	}
	t.stack = t.stack[:top]
	return true
}

// evolve works out and records the results of a batch of nodes.
func (t *Tree) evolve(batch []id, level int) bool {
	top := len(t.stack)
	results := t.take(len(batch))
	if t.stopsAfter(len(batch)) {
		return false
	}
	if level == t.windowLevel() {
		for k, i := range batch {
			t.keys[k] = t.node(i).key
		}
		if !t.stepWindows(results, t.keys[:len(batch)], 1<<min(t.step, level-2)) {
			return false
		}
	} else if !t.stepNodes(results, batch, level) {
		return false
	}
	for k, i := range batch {
		t.node(i).result = results[k]
	}
	t.stack = t.stack[:top]
	return true
}

// stepNodes sets dst to the results of nodes that are larger than windows. In each, nine overlapping squares of
// half its size go half the way, and four made of their results go the rest, unless that is already far enough.
//
// Of the nine, the corners are the node's children, and the five that form a cross have to be looked up:
//
//	corner 0   cross 0   corner 1        their results    four 0 │ four 1
//	cross 1    cross 2   cross 3         overlap in       ───────┼───────
//	corner 2   cross 4   corner 3        groups of 2×2:   four 2 │ four 3
func (t *Tree) stepNodes(dst, batch []id, level int) bool {
	// The crosses of the whole batch come first, and then its corners.
	n := len(batch)
	nine, halfway := t.take(9*n), t.take(9*n)
	corners := nine[crossSquares*n:]
	for k, i := range batch {
		whole, corner := t.node(i), (*children)(corners[4*k:])
		corner[0], corner[1] = westOf(whole.north), eastOf(whole.north)
		corner[2], corner[3] = westOf(whole.south), eastOf(whole.south)
	}
	t.nodes.fetchItems(corners, t.addresses)
	for k := range batch {
		cross, corner := (*[crossSquares]key)(t.keys[crossSquares*k:]), (*children)(corners[4*k:])
		nw, ne, sw, se := t.node(corner[0]), t.node(corner[1]), t.node(corner[2]), t.node(corner[3])
		upper, lower := between(nw.south, ne.south), between(sw.north, se.north)
		cross[0] = key{between(nw.north, ne.north), upper}
		cross[1] = key{nw.south, sw.north}
		cross[2] = key{upper, lower}
		cross[3] = key{ne.south, se.north}
		cross[4] = key{lower, between(sw.south, se.south)}
	}
	if !t.internKeys(nine[:crossSquares*n]) || !t.results(halfway, nine, level-1) {
		return false
	}

	if !t.stepFours(dst, nine, halfway, level) {
		t.pin(nine)
		return false
	}
	return true
}

// stepFours is the second half of stepNodes.
func (t *Tree) stepFours(dst, nine, halfway []id, level int) bool {
	quarters := t.take(4 * len(dst))
	changed := t.listChangedFours(quarters, nine, halfway)
	keys, results := t.keys[:len(changed)], t.take(len(changed))
	var four []id
	switch {
	case len(changed) == 0:
	case t.step >= level-2: // the four go the second half of the way
		four = t.take(len(changed))
		if !t.internKeys(four) || !t.results(results, four, level-1) {
			return false
		}
	case level-1 == t.windowLevel(): // the jump is over, so only their middles are wanted
		if !t.stepWindows(results, keys, 0) {
			return false
		}
	default: // the same, where the middles are nodes
		for k := range keys {
			keys[k] = t.middle(keys[k])
		}
		if !t.internKeys(results) {
			return false
		}
	}
	for k, result := range results {
		quarters[changed[k]] = result &^ unchangedFlag
	}
	for k := range dst {
		c := (*children)(quarters[4*k:])
		t.keys[k] = key{pair(c[0], c[1]), pair(c[2], c[3])}
	}
	if !t.internKeys(dst) {
		t.pin(four)
		return false
	}
	for k, result := range dst {
		isMiddle := result == nine[crossSquares*k+crossMiddle]
		dst[k] |= unchangedFlag * id(oneIf(isMiddle))
	}
	return true
}

// listChangedFours sets quarters to those of each node's middle at the start. It returns the indices
// of the ones that may not stay so, and puts the keys of their fours in the workspace.
//
// If one of the four is the same halfway as it was at the start, the second half of the way repeats the first.
// So where the cells are still, or have a period that divides that time, nothing has to be looked up.
func (t *Tree) listChangedFours(quarters, nine, halfway []id) []uint32 {
	const flags = unchangedFlag | unchangedFlag<<32 // of a pair
	n := len(quarters) / 4
	changed, keys, count := t.take(len(quarters)), t.keys, 0
	corners := halfway[crossSquares*n:]
	for k := range n {
		middle, quarter := t.node(nine[crossSquares*k+crossMiddle]), (*children)(quarters[4*k:])
		quarter[0], quarter[1] = westOf(middle.north), eastOf(middle.north)
		quarter[2], quarter[3] = westOf(middle.south), eastOf(middle.south)

		// As in internNodes, each is written to the list, which grows only past one that has changed.
		list := func(which int, north, south uint64) {
			keys[count] = key{north &^ flags, south &^ flags}
			changed[count] = uint32(4*k + which)
			count += oneIf(north&south&flags != flags)
		}
		cross, corner := (*[crossSquares]id)(halfway[crossSquares*k:]), (*children)(corners[4*k:])
		west, east := pair(cross[1], cross[2]), pair(cross[2], cross[3]) // the two halves of the middle row
		list(northWest, pair(corner[0], cross[0]), west)
		list(northEast, pair(cross[0], corner[1]), east)
		list(southWest, west, pair(corner[2], cross[4]))
		list(southEast, east, pair(cross[4], corner[3]))
	}
	return changed[:count]
}

// internKeys sets dst to the nodes of the workspace's first keys.
func (t *Tree) internKeys(dst []id) bool {
	if t.nodes.spare() < len(dst) {
		t.full = &t.nodes
		return false
	}
	t.internNodes(dst, t.keys[:len(dst)], &t.search)
	return true
}

// windowLevel returns the level of a square of four leaves.
func (t *Tree) windowLevel() int { return t.leafLevel + 1 }

// stepWindows sets dst to the middles of windows, some generations on.
func (t *Tree) stepWindows(dst []id, windows []key, generations int) bool {
	if t.leaves.spare() < len(dst) {
		t.full = &t.leaves
		return false
	}
	for first := 0; first < len(windows); first += t.batch {
		count := min(len(windows)-first, t.batch)
		t.kind.step(&t.store, t.stepped[:count], windows[first:first+count], generations, t.parity)
		t.internLeaves(dst[first:], t.stepped[:count], &t.search)
	}
	return true
}
