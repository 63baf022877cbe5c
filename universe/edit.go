package universe

import (
	"image"
	"math/big"
	"math/bits"

	"github.com/life/life"
	"github.com/life/life/internal/bridge"
	"github.com/life/life/internal/hashlife"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/tiles"
)

// Set makes the cell at (x, y) dead if state is 0, and otherwise alive.
// It fails only with [ErrMemoryLimit], and then changes nothing.
func (u *Universe) Set(x, y int, state uint8) error {
	u.changed()
	cell := plane.BlockOf(x, y)
	if u.field != nil && u.field.Set(cell, state != 0) {
		return nil
	}
	if u.toTree(nil) != nil || u.tree.Set(cell, state != 0) != nil {
		return u.memoryError()
	}
	return nil
}

// Stamp makes alive the cells of s that are not dead, with the shape's (0, 0) at (x, y). It moves
// cells only: the universe keeps its rule and generation. A macrocell pattern or another universe is
// never expanded, and a universe may be stamped on itself.
// It fails only with [ErrMemoryLimit], and then changes nothing.
func (u *Universe) Stamp(s life.Shape, x, y int) error {
	if u.stamp(s, x, y) != nil {
		return u.memoryError()
	}
	u.changed()
	return nil
}

func (u *Universe) stamp(s life.Shape, x, y int) error {
	dx, dy := big.NewInt(int64(x)), big.NewInt(int64(y))
	if tree := bridge.Tree(s); tree != nil {
		return u.addTree(tree.Move(dx, dy))
	}
	// The cells are gathered apart first, so that failure leaves no trace and s may be a view of u.
	g := gatherer{options: u.options, fieldLimit: u.fieldLimit()}
	if bounds := s.Bounds(); fits(bounds.Min.X, x) && fits(bounds.Max.X, x) && fits(bounds.Min.Y, y) && fits(bounds.Max.Y, y) {
		g.gather(s, x, y)
		dx, dy = new(big.Int), new(big.Int)
		if g.err == nil && g.tree == nil && u.addField(g.Field) {
			return nil
		}
	} else {
		g.gather(s, 0, 0)
	}
	if g.flush(); g.err != nil {
		return g.err
	}
	return u.addTree(g.tree.Export().Move(dx, dy))
}

// fits reports whether a+b does not overflow.
func fits(a, b int) bool { return a+b < a == (b < 0) }

// addField adds the cells of a field that is not used again, and reports false if they may not fit.
func (u *Universe) addField(field *tiles.Field) bool {
	switch {
	case u.field != nil && u.field.Len() == 0:
		u.field = field
		return true
	case u.field != nil:
		return u.field.Merge(field)
	}
	return false
}

func (u *Universe) addTree(tree *quad.Tree) error {
	if err := u.toTree(nil); err != nil {
		return err
	}
	return u.tree.AddTree(tree)
}

// A gatherer collects cells in tiles, and moves them to a tree whenever those are full.
type gatherer struct {
	tiles.Writer
	options    Options
	fieldLimit int64
	tree       *hashlife.Tree
	err        error
}

func (g *gatherer) gather(s life.Shape, dx, dy int) {
	g.Field = tiles.New(g.fieldLimit)
	put := func(x, y int, word uint64) {
		// A word may start left of the shape's bounds, where moving it could overflow.
		skip := bits.TrailingZeros64(word)
		for g.err == nil && !g.Add(x+skip+dx, y+dy, word>>skip) {
			g.flush()
		}
	}
	if bridge.Words(s, put) {
		return
	}
	var start image.Point
	var word uint64
	for p := range s.Live(s.Bounds()) {
		if p.Y != start.Y || p.X&^63 != start.X {
			if put(start.X, start.Y, word); g.err != nil {
				return
			}
			start, word = image.Pt(p.X&^63, p.Y), 0
		}
		word |= 1 << (p.X & 63)
	}
	put(start.X, start.Y, word)
}

func (g *gatherer) flush() {
	if g.tree == nil {
		g.tree = hashlife.New(g.options.MaxMemory)
	}
	if g.err == nil {
		g.err = g.tree.AddBlocks(g.Blocks(), nil)
		g.Writer = tiles.Writer{Field: tiles.New(g.fieldLimit)}
	}
}

// changed drops what readers have worked out about the cells.
func (u *Universe) changed() { u.snapshot, u.scans = nil, 0 }
