package universe

import (
	"cmp"
	"image"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/life/life/internal/bridge"
	"github.com/life/life/internal/hashlife"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/rule"
)

// There are two ways to read. A window of a screen's size is read from the engine block by block.
// Anything larger is read from a quadtree that is copied out once after each change.
const smallWindow = 1 << 24 // cells

// A reader is either engine.
type reader interface {
	Get(cells plane.Block) uint64
	BlocksNear(r image.Rectangle) iter.Seq[plane.Block]
}

func (u *Universe) reader() reader {
	if u.field != nil {
		return u.field
	}
	return u.tree
}

func (u *Universe) quadtree() *quad.Tree {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.snapshot == nil {
		tree := u.tree
		if u.field != nil {
			tree = hashlife.New(math.MaxInt64)
			_ = tree.AddBlocks(u.field.Blocks(), nil) // it has no limit and no poll to stop it
		}
		u.snapshot = tree.Export()
	}
	return u.snapshot
}

// Get returns 1 if the cell at (x, y) is alive, and 0 if it is dead.
func (u *Universe) Get(x, y int) uint8 { return uint8(min(u.reader().Get(plane.BlockOf(x, y)), 1)) }

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int {
	if u.field != nil {
		return big.NewInt(u.field.Population())
	}
	return u.quadtree().Population()
}

// Bounds returns the smallest rectangle that holds the live cells, or the zero rectangle if there
// are none. A side that lies past the range of int is cut off at the end of that range, so the
// rectangle's Dx and Dy can overflow. [Universe.BoundsBig] is always exact.
func (u *Universe) Bounds() image.Rectangle { return u.outline().Bounds() }

// BoundsBig returns the top left cell and the size of the smallest rectangle that holds the live
// cells. All four are zero if there are none.
func (u *Universe) BoundsBig() (x, y, width, height *big.Int) { return u.outline().Box() }

// outline returns a tree whose cells have the same box as the universe's.
func (u *Universe) outline() *quad.Tree {
	if u.field == nil {
		return u.quadtree()
	}
	tree := hashlife.New(math.MaxInt64)
	_ = tree.AddBlocks(outermost(u.field.Rim()), nil) // it has no limit and no poll to stop it
	return tree.Export()
}

// outermost yields a block for each side of the box around blocks, with a cell on that side.
func outermost(blocks iter.Seq[plane.Block]) iter.Seq[plane.Block] {
	var sides [4]plane.Block // left, top, right, bottom
	var gaps [4]int          // between each of those blocks' cells and its edge
	for b := range blocks {
		columns := b.Bits | b.Bits>>32
		columns |= columns >> 16
		across := uint8(columns | columns>>8)
		for i, gap := range [...]int{bits.TrailingZeros8(across), bits.TrailingZeros64(b.Bits) / 8, bits.LeadingZeros8(across), bits.LeadingZeros64(b.Bits) / 8} {
			side := sides[i]
			beyond := [...]int64{side.X - b.X, side.Y - b.Y, b.X - side.X, b.Y - side.Y}[i]
			if side.Bits == 0 || beyond > 0 || beyond == 0 && gap < gaps[i] {
				sides[i], gaps[i] = b, gap
			}
		}
	}
	return slices.Values(sides[:])
}

// Live yields the live cells in r, each with state 1, row by row. It takes time for the cells that
// it yields, however large r is. The universe must not change until the loop over them has ended.
func (u *Universe) Live(r image.Rectangle) iter.Seq2[image.Point, uint8] {
	return func(yield func(image.Point, uint8) bool) {
		if r.Empty() {
			return
		}
		if (float64(uint(r.Dx()))+8)*(float64(uint(r.Dy()))+8) > smallWindow && (u.field == nil || !u.mayScan()) {
			u.quadtree().Live(r)(yield)
			return
		}
		blocks := slices.SortedFunc(u.blocksIn(r), func(a, b plane.Block) int {
			if a.Y != b.Y {
				return cmp.Compare(a.Y, b.Y)
			}
			return cmp.Compare(a.X, b.X)
		})
		for len(blocks) > 0 {
			n := 1
			for n < len(blocks) && blocks[n].Y == blocks[0].Y {
				n++
			}
			if !yieldBand(blocks[:n], yield) {
				return
			}
			blocks = blocks[n:]
		}
	}
}

func yieldBand(blocks []plane.Block, yield func(image.Point, uint8) bool) bool {
	for y := range 8 {
		for _, b := range blocks {
			for row := uint8(b.Bits >> (8 * y)); row != 0; row &= row - 1 {
				if !yield(b.Corner().Add(image.Pt(bits.TrailingZeros8(row), y)), 1) {
					return false
				}
			}
		}
	}
	return true
}

// mayScan reports whether to go through all the tiles once more. That is quicker than copying them
// to a quadtree, but only the copy makes later reads of the same generation quick.
func (u *Universe) mayScan() bool {
	const scansPerCopy = 6
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.scans++
	return u.snapshot == nil && u.scans <= scansPerCopy
}

// blocksIn yields the blocks that have cells in r, which is not empty, with only those cells.
func (u *Universe) blocksIn(r image.Rectangle) iter.Seq[plane.Block] {
	first, last := plane.BlockOf(r.Min.X, r.Min.Y), plane.BlockOf(r.Max.X-1, r.Max.Y-1)
	from, to := bits.TrailingZeros64(first.Bits), bits.TrailingZeros64(last.Bits)
	// keep returns the mask for a block on, inside or outside one edge.
	keep := func(inside int64, onEdge uint64) uint64 {
		if inside == 0 {
			return onEdge
		}
		return ^uint64(inside >> 63)
	}
	const eachRow = 0x0101010101010101
	left, right := uint64(uint8(0xff)<<(from%8))*eachRow, uint64(0xff)>>(7-to%8)*eachRow
	top, bottom := ^uint64(0)<<(from&^7), ^uint64(0)>>(56-to&^7)
	return func(yield func(plane.Block) bool) {
		for b := range u.reader().BlocksNear(r) {
			b.Bits &= keep(b.X-first.X, left) & keep(last.X-b.X, right) & keep(b.Y-first.Y, top) & keep(last.Y-b.Y, bottom)
			if b.Bits != 0 && !yield(b) {
				return
			}
		}
	}
}

func init() {
	bridge.Register(bridge.Funcs[*Universe]{
		Setting: (*Universe).setting,
		Tree:    (*Universe).quadtree,
		Density: (*Universe).density,
		Box:     (*Universe).BoundsBig,
	})
}

func (u *Universe) setting() bridge.Setting {
	return bridge.Setting{Rule: rule.Spec(u.rule), Generation: u.Generation()}
}

func (u *Universe) density(dst []float32, width int, x, y *big.Int, level int) bool {
	const modest = 15 // bits: a level and coordinates for which no sum below overflows a 32-bit int
	if width <= 0 || level > modest || max(x.BitLen(), y.BitLen(), bits.Len(uint(width)), bits.Len(uint(len(dst)/width)))+level >= bits.UintSize-2 {
		return u.quadtree().Density(dst, width, x, y, level)
	}
	r := image.Rect(0, 0, width, len(dst)/width).Add(image.Pt(int(x.Int64()), int(y.Int64())))
	r = image.Rectangle{Min: r.Min.Mul(1 << level), Max: r.Max.Mul(1 << level)}
	if r.Empty() || level > quad.LeafLevel && (u.field == nil || !u.mayScan()) {
		return u.quadtree().Density(dst, width, x, y, level)
	}
	clear(dst)
	share, side := 1/float32(int(1)<<(2*level)), min(1<<level, 8)
	for b := range u.blocksIn(r) {
		corner := b.Corner().Sub(r.Min)
		// Each turn takes the cells that share a place in dst with the first one left.
		for rest := b.Bits; rest != 0; {
			cell := bits.TrailingZeros64(rest)
			at := corner.Add(image.Pt(cell%8, cell/8))
			columns := uint64(1<<side-1) << (cell % 8 &^ (side - 1)) * 0x0101010101010101
			rows := ^uint64(0) >> (64 - 8*min(cell/8+1<<level-at.Y&(1<<level-1), 8))
			dst[at.Y>>level*width+at.X>>level] += share * float32(bits.OnesCount64(rest&columns&rows))
			rest &^= columns & rows
		}
	}
	return true
}
