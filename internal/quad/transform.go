package quad

import (
	"math/big"
	"math/bits"
	"slices"
)

// Move returns the tree moved right by dx and down by dy. It shares t's nodes.
func (t *Tree) Move(dx, dy *big.Int) *Tree {
	return &Tree{
		Nodes: t.Nodes, States: t.States, Root: t.Root, Level: t.Level,
		X: new(big.Int).Add(t.X, dx), Y: new(big.Int).Add(t.Y, dy),
	}
}

// Orient returns the tree turned about the plane's origin: transpose swaps x and y,
// and then flipX takes x to -1-x, and flipY takes y to -1-y.
func (t *Tree) Orient(transpose, flipX, flipY bool) *Tree {
	turned := &Tree{Nodes: slices.Clone(t.Nodes), States: slices.Clone(t.States), Root: t.Root, Level: t.Level, X: t.X, Y: t.Y}
	if transpose {
		turned.X, turned.Y = t.Y, t.X
	}
	if flipX {
		turned.X = difference(new(big.Int).Neg(turned.X), pow2(t.Level))
	}
	if flipY {
		turned.Y = difference(new(big.Int).Neg(turned.Y), pow2(t.Level))
	}
	// place returns where entry i of a square table goes.
	place := func(i, side int) int {
		x, y := i%side, i/side
		if transpose {
			x, y = y, x
		}
		if flipX {
			x = side - 1 - x
		}
		if flipY {
			y = side - 1 - y
		}
		return y*side + x
	}
	quadrants := [4]int{place(0, 2), place(1, 2), place(2, 2), place(3, 2)}
	for id := range turned.Nodes {
		n := &turned.Nodes[id]
		for i, child := range t.Nodes[id].Children {
			n.Children[quadrants[i]] = child
		}
		if transpose {
			n.Bits = transposed(n.Bits)
		}
		if flipX {
			n.Bits = bits.ReverseBytes64(bits.Reverse64(n.Bits))
		}
		if flipY {
			n.Bits = bits.ReverseBytes64(n.Bits)
		}
	}
	for leaf := range t.States {
		for i, state := range t.States[leaf] {
			turned.States[leaf][place(i, 8)] = state
		}
	}
	return turned
}

// transposed swaps x and y in a leaf's bits, by swapping blocks of 1, 2 and 4 cells a side.
func transposed(leaf uint64) uint64 {
	for i, mask := range [...]uint64{0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0} {
		swap := (leaf ^ leaf>>(7<<i)) & mask
		leaf ^= swap | swap<<(7<<i)
	}
	return leaf
}

// Macrocell returns the same cells under the root that a macrocell file has: see [Tree.CenteredOn].
func (t *Tree) Macrocell() *Tree { return t.CenteredOn(new(big.Int), big.NewInt(1)) }

// Equal reports whether the two trees have the same cells at the same places.
func (t *Tree) Equal(other *Tree) bool {
	// Centering on one of the roots leaves that tree's squares as they are.
	x, y := new(big.Int).Add(t.X, pow2(t.Level-1)), new(big.Int).Add(t.Y, pow2(t.Level-1))
	a, b := t.CenteredOn(x, y), other.CenteredOn(x, y)
	return slices.Equal(a.Nodes, b.Nodes) && slices.Equal(a.States, b.States)
}

// CenteredOn returns the same cells under the smallest root, of a level k above [LeafLevel], whose
// top left is (x-2^(k-1), y-2^(k-1)). Equal squares in it are one node. The work is proportional to
// t's nodes if its squares stay whole, and otherwise to its distinct groups of 2×2 squares.
func (t *Tree) CenteredOn(x, y *big.Int) *Tree {
	level := t.levelAround(x, y)
	top := max(level, t.Level)
	a := aligner{overlay: overlay{Tree: t}, done: map[[4]ID]ID{}}
	root := t.Root
	for l := t.Level + 1; l <= top; l++ {
		root = a.add(Node{Level: uint32(l), Children: [4]ID{root}})
	}
	if root != 0 {
		a.dx, a.dy = difference(difference(x, pow2(top-1)), t.X), difference(difference(y, pow2(top-1)), t.Y)
		a.whole = min(trailingZeros(a.dx, top), trailingZeros(a.dy, top))
		a.copies = make([]ID, len(t.Nodes)+len(a.added))
		var group [4]ID
		group[2*a.dy.Bit(top)+a.dx.Bit(top)] = root
		root = a.window(top, group)
	}
	for ; top > level && root != 0; top-- {
		var middle [4]ID
		for i, child := range a.built.nodes[root].Children {
			middle[i] = a.built.nodes[child].Children[3-i]
		}
		root = a.built.Node(top-1, middle)
	}
	return a.built.Tree(root, level, difference(x, pow2(level-1)), difference(y, pow2(level-1)))
}

// levelAround returns the level of the smallest root centered on (x, y) that holds the cells.
func (t *Tree) levelAround(x, y *big.Int) int {
	level := LeafLevel + 1
	if t.Root == 0 {
		return level
	}
	left, top, width, height := t.Box()
	left, top = difference(left, x), difference(top, y)
	for _, at := range []*big.Int{left, top, sum(width.Add(width, left), -1), sum(height.Add(height, top), -1)} {
		if at.Sign() < 0 {
			at.Not(at)
		}
		level = max(level, at.BitLen()+1)
	}
	return level
}

func trailingZeros(n *big.Int, most int) int {
	if n.Sign() == 0 {
		return most
	}
	return min(int(n.TrailingZeroBits()), most)
}

// An aligner cuts new squares out of groups of 2×2 old ones.
type aligner struct {
	overlay
	built  Builder
	dx, dy *big.Int // where a new square starts in its group, modulo the side
	whole  int      // up to this level, new squares are old ones
	copies []ID
	done   map[[4]ID]ID
}

func (a *aligner) window(level int, group [4]ID) ID {
	if group == [4]ID{} {
		return 0
	}
	if level <= a.whole {
		return a.copy(group[0])
	}
	id, ok := a.done[group]
	if ok {
		return id
	}
	if level == LeafLevel {
		id = a.leafWindow(group)
	} else {
		var parts [4][4]ID
		for i, member := range group {
			parts[i] = a.node(member).Children
		}
		var children [4]ID
		for i, smaller := range QuarterGroups(&parts, a.dx.Bit(level-1), a.dy.Bit(level-1)) {
			children[i] = a.window(level-1, smaller)
		}
		id = a.built.Node(level, children)
	}
	a.done[group] = id
	return id
}

// QuarterGroups helps to cut a square out of a group of 2×2 squares of its size, given the children of those.
// It returns the group that each of its quarters is cut from. The square starts in column x and row y, each 0 or 1, of the 4×4 children.
func QuarterGroups(children *[4][4]ID, x, y uint) (groups [4][4]ID) {
	for quarter := range groups {
		quarterX, quarterY := quarterAt(quarter)
		for member := range groups[quarter] {
			memberX, memberY := quarterAt(member)
			column, row := int(x)+quarterX+memberX, int(y)+quarterY+memberY
			groups[quarter][member] = children[row/2*2+column/2][row%2*2+column%2]
		}
	}
	return groups
}

// leafWindow is window for leaves.
func (a *aligner) leafWindow(group [4]ID) ID {
	dx, dy := LowBits(a.dx, LeafLevel), LowBits(a.dy, LeafLevel)
	nw, ne, sw, se := a.node(group[0]), a.node(group[1]), a.node(group[2]), a.node(group[3])
	if nw.States|ne.States|sw.States|se.States == 0 {
		west, east := nw.Bits>>(8*dy)|sw.Bits<<(64-8*dy), ne.Bits>>(8*dy)|se.Bits<<(64-8*dy)
		return a.built.Leaf(west&columnsFrom(dx)>>dx | east&^columnsFrom(dx)<<(8-dx))
	}
	old := [4][64]uint8{a.Cells(nw), a.Cells(ne), a.Cells(sw), a.Cells(se)}
	var cells [64]uint8
	for i := range uint64(64) {
		x, y := i%8+dx, i/8+dy
		cells[i] = old[y/8*2+x/8][y%8*8+x%8]
	}
	return a.built.StateLeaf(&cells)
}

func (a *aligner) copy(id ID) ID {
	if id != 0 && a.copies[id] == 0 {
		n := *a.node(id)
		for i, child := range n.Children {
			n.Children[i] = a.copy(child)
		}
		if n.States != 0 {
			a.copies[id] = a.built.StateLeaf(&a.States[n.States-1])
		} else {
			a.copies[id] = a.built.intern(n)
		}
	}
	return a.copies[id]
}
