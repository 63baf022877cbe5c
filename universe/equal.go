package universe

import (
	"image"
	"math/bits"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/plane"
)

// Equal reports whether the two universes have the same rule, generation and cells.
// It lets go-cmp compare them.
func (u *Universe) Equal(other *Universe) bool {
	if u == nil || other == nil {
		return u == other
	}
	if u.rule != other.rule || u.run.Generation.Cmp(&other.run.Generation) != 0 {
		return false
	}
	return u.population().Cmp(other.population()) == 0 && sameCells(u, other, image.Point{})
}

// sameCells reports whether moving the cells of a gives those of b. The two must have the same rule and
// population, and unless one of them is listable, the offset must be zero.
func sameCells(a, b *Universe, offset image.Point) bool {
	switch {
	case a.listable():
		return allFoundIn(a.engine, b.engine, offset)
	case b.listable():
		return allFoundIn(b.engine, a.engine, offset.Mul(-1))
	}
	treeA, _ := a.tree()
	treeB, _ := b.tree()
	return treeA.Equal(treeB)
}

// listable reports whether the cells are in tiles, or in a tree so small that going through them one by one is quickest.
func (u *Universe) listable() bool {
	const fewCellsBits = 10
	tree, inTree := u.tree()
	return !inTree || tree.Near() && u.population().BitLen() <= fewCellsBits
}

// allFoundIn reports whether each cell of listed, once moved, has the same state in other.
func allFoundIn(listed, other plane.Engine, offset image.Point) bool {
	const last = cells.BlockSide - 1
	found := other.Block(0, 0)
	for b := range listed.Blocks(cells.Everywhere) {
		for rest := b.Bits; rest != 0; rest &= rest - 1 {
			index := bits.TrailingZeros64(rest)
			x, y := index%cells.BlockSide+offset.X, index/cells.BlockSide+offset.Y // from b's corner
			blockX, blockY := b.X+int64(x>>cells.BlockLevel), b.Y+int64(y>>cells.BlockLevel)
			if found.X != blockX || found.Y != blockY {
				found = other.Block(blockX, blockY)
			}
			if found.State(cells.BlockSide*(y&last)+x&last) != b.State(index) {
				return false
			}
		}
	}
	return true
}
