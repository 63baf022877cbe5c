package life_test

import (
	"fmt"
	"image"
	"iter"
	"math"
	"math/big"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

func TestCellsAtTheEndsOfIntAreKept(t *testing.T) {
	ends := life.Points{{math.MinInt, math.MinInt}, {0, 0}, {math.MaxInt, 0}, {math.MaxInt, math.MaxInt}}
	last := life.Points{{math.MaxInt, 0}}
	for name, test := range map[string]struct {
		shape      life.Shape
		population string
	}{
		"points":  {ends, "4"},
		"lone":    {last, "1"},
		"moved":   {life.Move(ends, 9, -9), "4"},
		"turned":  {life.Rotate(ends, 1), "4"},
		"flipped": {life.FlipX(last), "1"},
		"pushed":  {life.Move(patterns.Glider, math.MaxInt-1, math.MaxInt), "5"},
		"union":   {life.Union(last, patterns.Glider), "6"},
	} {
		check(t, name+" in a universe", test.population, mustUniverse(t, test.shape).Population().String())
		check(t, name+" in a pattern", test.population, mustUniverse(t, patterns.From(test.shape)).Population().String())
	}
	check(t, "moved back", life.Points{{1, 0}}, cellsOf(life.Move(last, 1-math.MaxInt, 0)))
	check(t, "centered", life.Points{{2, 2}}, cellsOf(life.Center(last, image.Rect(0, 0, 5, 5))))
	check(t, "bounds", image.Rect(0, 0, math.MaxInt, 6), life.Points{{0, 0}, {math.MaxInt, 5}}.Bounds())
	first, farRight := life.Points{{math.MinInt, 0}}, image.Rect(math.MaxInt-3, 0, math.MaxInt, 1)
	check(t, "centered from end to end", life.Points{{math.MaxInt - 2, 0}}, cellsOf(life.Center(first, farRight)))
}

func TestStampTakesCellsFromPastInt(t *testing.T) {
	last := life.Points{{math.MaxInt, 0}}
	checkPicture(t, ".......O", gridWith(8, 1, last, 0, 0))
	checkPicture(t, "O.......", gridWith(8, 1, life.Move(last, 1, 0), 0, 0))
	g := life.NewGrid(3, 1)
	g.Topology = life.DeadEdges
	g.Stamp(last, 1-math.MaxInt, 0)
	checkPicture(t, ".O.", g)

	// After 2^70 generations a glider has gone a whole number of laps.
	u := mustUniverse(t, patterns.Glider)
	check(t, "error", nil, u.AdvanceBig(t.Context(), new(big.Int).Lsh(big.NewInt(1), 70)))
	check(t, "glider", gridWith(8, 8, patterns.Glider, 6, 1), gridWith(8, 8, u, 6, 1))
}

func TestViewsPrintAsBoundedPictures(t *testing.T) {
	check(t, "small", "O..\nO.O\nOO.\n", fmt.Sprint(life.Rotate(patterns.Glider, 1)))
	check(t, "dying", ".o\n", fmt.Sprint(life.Crop(savedGrid(), image.Rect(1, 0, 9, 1))))
	check(t, "empty", "(no cells)\n", fmt.Sprint(life.FlipX(life.Points{})))
	check(t, "far", ".O.\n..O\nOOO\n", fmt.Sprint(life.Move(patterns.Glider, math.MaxInt, 0)))

	lines := strings.Split(fmt.Sprint(life.FlipX(life.Points{{0, 0}, {999_999, 999}})), "\n")
	check(t, "first line", strings.Repeat(".", 79)+"O", lines[0])
	check(t, "last lines", []string{"(80×50 of 1000000×1000 cells)", ""}, lines[50:])
}

// countedShape counts how often its cells are asked for.
type countedShape struct {
	life.Shape
	reads int
}

func (c *countedShape) Live(r image.Rectangle) iter.Seq2[image.Point, uint8] {
	c.reads++
	return c.Shape.Live(r)
}

// A source may take as long to give a strip as to give everything, so the strips must be few.
func TestTurnedViewReadsItsSourceFewTimes(t *testing.T) {
	if testing.Short() {
		t.Skip("many cells")
	}
	g := soup(1000, 1000)
	source := &countedShape{Shape: g}
	check(t, "cells", true, slices.Equal(cellsOf(life.Rotate(g, 1)), cellsOf(life.Rotate(source, 1))))
	if source.reads > 12 {
		t.Errorf("%d cells took %d reads", g.Population(), source.reads)
	}
}

func TestThinGridsTakeMemoryInProportion(t *testing.T) {
	if testing.Short() {
		t.Skip("large grids")
	}
	allocated := func() uint64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.TotalAlloc
	}
	const cells = 6 << 20
	for _, test := range []struct {
		width       int
		topology    life.Topology
		ages        bool
		generations int
	}{
		{cells, life.Torus, false, 2},
		{cells / 2, life.DeadEdges, false, 2},
		{cells / 4, life.Torus, true, 8},
		{1, life.Torus, false, 1},
		{2, life.KleinBottleY, false, 1},
	} {
		g := &life.Grid{Width: test.width, Height: cells / test.width, Cells: make([]uint8, cells), Topology: test.topology}
		if test.ages {
			g.Age = make([]uint16, cells)
		}
		before := allocated()
		g.Advance(test.generations)
		if scratch := allocated() - before; scratch > 2*cells {
			t.Errorf("%d×%d %v took %d bytes of scratch space", g.Width, g.Height, g.Topology, scratch)
		}
	}
}

func TestNilArgumentsAreNamed(t *testing.T) {
	g := life.NewGrid(3, 3)
	for _, nothing := range []life.Shape{nil, (*life.Grid)(nil), (*patterns.Pattern)(nil)} {
		for _, f := range []func(){
			func() { life.Move(nothing, 0, 0) },
			func() { life.Center(nothing, g.Bounds()) },
			func() { life.Crop(nothing, g.Bounds()) },
			func() { life.Orientations(nothing) },
			func() { life.TightBounds(nothing) },
			func() { life.Union(nothing, g) },
			func() { life.Xor(g, nothing) },
			func() { g.Stamp(nothing, 0, 0) },
			func() { g.Erase(nothing, 0, 0) },
		} {
			checkPanics(t, "Shape is nil", f)
		}
	}
	checkPanics(t, "Grid is nil", func() { life.Step(nil) })
	checkPanics(t, "Grid is nil", func() { life.StepInto(nil, g) })
	checkPanics(t, "Grid is nil", func() { new(life.Watcher).Settled(nil) })
	checkPanics(t, "nil function", func() { life.NewRule(nil) })
	checkPanics(t, "nil function", func() { life.Conway.Next(nil) })
}
