package quad

import (
	"image"
	"math"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/cells"
)

// faintest is the density of a block whose cells are too few for a float32 to tell.
const faintest = 0x1p-120

// Density does what bridge.Density describes, and always returns true.
// The first call takes time proportional to the nodes.
func (t *Tree) Density(dst []float32, width int, x, y *big.Int, level int) bool {
	clear(dst)
	if t.Root == 0 || width <= 0 {
		return true
	}
	blocks := image.Rect(0, 0, width, len(dst)/width)
	if level < LeafLevel {
		origin := func(block *big.Int) *big.Int { return new(big.Int).Lsh(new(big.Int).Neg(block), uint(level)) }
		for p := range t.Move(origin(x), origin(y)).Live(image.Rectangle{Max: blocks.Max.Mul(1 << level)}) {
			dst[p.Y>>level*width+p.X>>level] += 1 / float32(int(1)<<(2*level))
		}
		return true
	}
	t.sharesOnce.Do(t.findShares)
	add := func(p image.Point, share float32) {
		if p.In(blocks) {
			dst[p.Y*width+p.X] += share
		}
	}
	if above := level - t.Level; above > 0 {
		block := func(corner, first *big.Int, part int) int {
			b := sum(firstBlock(corner, t.Level), part)
			return cells.Clamp(b.Sub(b.Rsh(b, uint(above)), first))
		}
		for part, share := range t.shares[t.Root] {
			if share > 0 {
				add(image.Pt(block(t.X, x, part&1), block(t.Y, y, part>>1)), float32(max(math.Ldexp(float64(share), -2*above), faintest)))
			}
		}
		return true
	}

	depth := t.Level - level
	columns := newReach(difference(x, firstBlock(t.X, level)), blocks.Dx(), depth)
	rows := newReach(difference(y, firstBlock(t.Y, level)), blocks.Dy(), depth)
	var visit func(id ID, i, j, depth int)
	visit = func(id ID, i, j, depth int) {
		switch {
		case id == 0 || uint(i) > columns.last[depth] || uint(j) > rows.last[depth]:
		case depth == 0:
			for part, share := range t.shares[id] {
				add(image.Pt(i-1+part&1, j-1+part>>1), share)
			}
		default:
			if depth == 2 {
				corner := image.Pt(4*i-2*columns.odd[1]-columns.odd[0]-1, 4*j-2*rows.odd[1]-rows.odd[0]-1)
				if corner.In(blocks) && corner.Add(image.Pt(4, 4)).In(blocks) {
					t.addGrandchildren(dst[corner.Y*width+corner.X:], width, id)
					return
				}
			}
			for c, child := range t.Nodes[id].Children {
				visit(child, 2*i+c&1-columns.odd[depth-1], 2*j+c>>1-rows.odd[depth-1], depth-1)
			}
		}
	}
	visit(t.Root, columns.root, rows.root, depth)
	return true
}

// addGrandchildren adds a square of 4×4 blocks to the 5×5 that it touches, with no call or clipping for each.
func (t *Tree) addGrandchildren(dst []float32, width int, id ID) {
	for c, child := range &t.Nodes[id].Children {
		if child == 0 {
			continue
		}
		for g, grandchild := range &t.Nodes[child].Children {
			shares, at := &t.shares[grandchild], (c&2+g>>1)*width+c&1*2+g&1
			upper, lower := (*[2]float32)(dst[at:]), (*[2]float32)(dst[at+width:])
			upper[0], upper[1], lower[0], lower[1] = upper[0]+shares[0], upper[1]+shares[1], lower[0]+shares[2], lower[1]+shares[3]
		}
	}
}

// firstBlock returns the block of the given level that holds the cell before corner.
// A square of that level at corner lies in this block and the next.
func firstBlock(corner *big.Int, level int) *big.Int {
	before := sum(corner, -1)
	return before.Rsh(before, uint(level))
}

// A reach says, along one axis, which squares touch the wanted blocks. Squares d levels above
// the blocks are counted from the first that does, which keeps the numbers small in any tree.
type reach struct {
	root int    // the root's number
	last []uint // the number of the last square that touches them
	odd  []int  // 1 if the first such square is its parent's second half
}

func newReach(first *big.Int, count, depth int) reach {
	from := sum(first, -1)
	r := reach{last: make([]uint, depth+1), odd: make([]int, depth+1)}
	r.root = cells.Clamp(new(big.Int).Neg(new(big.Int).Rsh(from, uint(depth))))
	for d, last := 0, uint(count); d <= depth; d++ {
		r.last[d], r.odd[d] = last, int(from.Bit(d))
		last = (last + uint(r.odd[d])) / 2
	}
	return r
}

// findShares works out how full the four parts of each square are, into which the plane's blocks
// of the same level cut it. All squares of a level are cut alike, so the tree need not be realigned.
func (t *Tree) findShares() {
	cutX, cutY := new(big.Int).Neg(t.X), new(big.Int).Neg(t.Y)
	east, south := columnsFrom(LowBits(cutX, LeafLevel)), ^uint64(0)<<(8*LowBits(cutY, LeafLevel))
	masks := [4]uint64{^east &^ south, east &^ south, south &^ east, south & east}
	// sides[level] says which part of a square each part of each child belongs to.
	sides := make([][4][4]uint8, t.Level+1)
	for level := LeafLevel + 1; level <= t.Level; level++ {
		x, y := int(cutX.Bit(level-1)), int(cutY.Bit(level-1))
		for i := range 16 {
			child, part := i/4, i%4
			if child&1*2+part&1 > 2*x {
				sides[level][child][part] |= 1
			}
			if child&2+part>>1 > 2*y {
				sides[level][child][part] |= 2
			}
		}
	}
	t.shares = make([][4]float32, t.Root+1)
	for id := ID(1); id <= t.Root; id++ {
		n, shares := &t.Nodes[id], &t.shares[id]
		if n.Level == LeafLevel {
			for part, mask := range masks {
				shares[part] = float32(bits.OnesCount64(n.Bits&mask)) / 64
			}
		} else if int(n.Level) <= t.Level {
			for c, child := range n.Children {
				for part, share := range t.shares[child] {
					if share > 0 {
						shares[sides[n.Level][c][part]] += max(share/4, faintest)
					}
				}
			}
		}
	}
}
