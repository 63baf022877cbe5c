package universe

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/picture"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/rule"
	"github.com/life/life/patterns"
)

// A fading is a third engine, for the one rule //3 in which nothing is born or survives: 1 becomes 2, and 2 becomes 0.
type fading struct {
	plane.Engine // the methods that the test does not reach
	blocks       map[[2]int64]cells.Block
}

func (f *fading) Block(x, y int64) cells.Block { return f.blocks[[2]int64{x, y}] }
func (f *fading) Bytes() int64                 { return 0 }
func (f *fading) SetLimit(int64)               {}
func (f *fading) Pause()                       {}
func (f *fading) Renumber()                    {}
func (f *fading) Release()                     {}

func (f *fading) Blocks(within cells.Area) iter.Seq[cells.Block] {
	all := slices.Collect(maps.Values(f.blocks))
	return slices.Values(slices.DeleteFunc(all, func(b cells.Block) bool { return b.Bits == 0 || !within.Has(b.X, b.Y) }))
}

func (f *fading) Tree(maxBytes int64) *quad.Tree {
	return quad.FromBlocks(f.Blocks(cells.Everywhere), maxBytes)
}

func (f *fading) Box() cells.Box {
	var extent cells.Extent
	for b := range f.Blocks(cells.Everywhere) {
		extent.Add(b)
	}
	return extent.Box()
}

// rewrite gives each cell of a block's place the state that next returns.
func (f *fading) rewrite(b cells.Block, next func(index int, state uint8) uint8) {
	old, fresh := f.Block(b.X, b.Y), cells.Block{X: b.X, Y: b.Y, States: new([64]uint8)}
	for i := range fresh.States {
		fresh.States[i] = next(i, old.State(i))
		fresh.Bits |= uint64(min(fresh.States[i], 1)) << i
	}
	f.blocks[[2]int64{b.X, b.Y}] = fresh
}

func (f *fading) Put(blocks []cells.Block, _ plane.Edit, _ plane.Poll) error {
	for _, b := range blocks {
		f.rewrite(b, func(index int, state uint8) uint8 { return cmp.Or(b.State(index), state) })
	}
	return nil
}

func (f *fading) Advance(run *plane.Run) (plane.Effort, error) {
	for _, b := range f.blocks {
		f.rewrite(b, func(_ int, state uint8) uint8 { return [...]uint8{0, 2, 0}[state] })
	}
	run.Pass(1, 0)
	return plane.Effort{}, nil
}

func TestAThirdEngineNeedsOnlyToBeListed(t *testing.T) {
	fade := life.MustParseRule("//3")
	usual := allKinds
	t.Cleanup(func() { allKinds = usual })
	allKinds = append(slices.Clone(usual), &plane.Kind{
		Runs: func(r rule.Spec) bool { return r == rule.Spec(fade) },
		New:  func(rule.Spec, int64) plane.Engine { return &fading{blocks: map[[2]int64]cells.Block{}} },
	})

	u := from(t, patterns.Blinker, &Options{Engine: HashLife})
	must(t, errors.Join(u.Advance(t.Context(), 2), u.SetRule(fade), u.Advance(t.Context(), 1)))
	must(t, errors.Join(u.Stamp(u, 7, 1), u.Set(4, 0, 1), u.Set(5, 0, 2)))
	const want = "ooo.Oo....\n.......ooo\n"
	same(t, "cells", want, picture.Text(u))
	same(t, "cells of a pattern", want, picture.Text(patterns.From(u)))

	var loaded Universe
	data, err := json.Marshal(u)
	must(t, errors.Join(err, json.Unmarshal(data, &loaded)))
	same(t, "cells after JSON", want, picture.Text(&loaded))

	must(t, u.SetRule(life.Rule{}))
	same(t, "cells under two states", "OOO.OO....\n.......OOO\n", picture.Text(u))
}
