package life_test

import (
	"context"
	"fmt"
	"image"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

func statesOf(s life.Shape) map[image.Point]uint8 { return maps.Collect(s.Live(s.Bounds())) }

// anyShape draws a small shape somewhere near the origin: a list, a tree, or a grid with dying cells.
func anyShape(t *rapid.T) life.Shape {
	g := life.NewGrid(rapid.IntRange(0, 40).Draw(t, "width"), rapid.IntRange(0, 20).Draw(t, "height"))
	g.Randomize(rapid.Uint64().Draw(t, "seed"), 0.4)
	var s life.Shape = g
	switch rapid.IntRange(0, 2).Draw(t, "kind") {
	case 0:
		s = cellsOf(g)
	case 1:
		s = mustUniverse(t, g)
	default:
		g.Rule = life.MustParseRule("345/2/4")
		g.Advance(2)
	}
	near := rapid.IntRange(-30, 30)
	return life.Move(s, near.Draw(t, "x"), near.Draw(t, "y"))
}

func TestSetOperationsCellByCell(t *testing.T) {
	operations := map[string]struct {
		combine func(a, b life.Shape) life.Shape
		keeps   func(inA, inB bool) bool
	}{
		"Union":        {life.Union, func(a, b bool) bool { return a || b }},
		"Intersection": {life.Intersection, func(a, b bool) bool { return a && b }},
		"Difference":   {life.Difference, func(a, b bool) bool { return a && !b }},
		"Xor":          {life.Xor, func(a, b bool) bool { return a != b }},
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyShape(t), anyShape(t)
		inA, inB := statesOf(a), statesOf(b)
		for name, op := range operations {
			want := maps.Clone(inB)
			maps.Copy(want, inA)
			maps.DeleteFunc(want, func(p image.Point, _ uint8) bool { return !op.keeps(inA[p] != 0, inB[p] != 0) })
			if got := op.combine(a, b); !maps.Equal(want, statesOf(got)) {
				t.Fatalf("%s of\n%v\nand\n%v\nis\n%v", name, a, b, got)
			}
		}
	})
}

func TestSetOperationsNeverExpandATree(t *testing.T) {
	early, late := mustUniverse(t, patterns.GosperGun), mustUniverse(t, patterns.GosperGun)
	const period, periods = 30, 1 << 25
	check(t, "error", nil, early.Advance(context.Background(), period*periods))
	check(t, "error", nil, late.Advance(context.Background(), period*(periods+1)))
	population := func(s life.Shape) string { return mustUniverse(t, s).Population().String() }
	check(t, "one more glider", 5, len(cellsOf(life.Xor(early, late))))
	check(t, "nothing lost", 0, len(cellsOf(life.Difference(early, late))))
	check(t, "shared", population(early), population(life.Intersection(late, early)))
	twice := new(big.Int).Lsh(early.Population(), 1)
	check(t, "side by side", twice.String(), population(life.Union(early, life.Move(early, 101, 0))))
}

func TestSetOperationsCopyAndKeepTheFirstRule(t *testing.T) {
	g := board("OO.")
	g.Rule, g.Generation = life.MustParseRule("HighLife"), 7
	union := life.Union(g, life.Points{{3, 0}})
	g.Clear()
	g.Advance(1)
	p := patterns.From(union)
	check(t, "union", []string{"OO.O\n", "B36/S23", "7"}, []string{fmt.Sprint(union), p.Rule.String(), p.Generation.String()})
}

func TestEraseUndoesStamp(t *testing.T) {
	for _, topology := range []life.Topology{life.Torus, life.DeadEdges, life.KleinBottleX, life.Sphere} {
		g := life.NewGrid(9, 9)
		g.Topology = topology
		g.Set(4, 4, 1)
		before := g.Clone()
		g.Stamp(patterns.Glider, 7, -1)
		check(t, "stamped", true, g.Population() > 1)
		g.Erase(patterns.Glider, 7, -1)
		check(t, topology.String(), before, g)
	}
	g := board("OOO.")
	g.Erase(g, 1, 0)
	checkPicture(t, "O...", g)
}

func TestOrientationsAreTheTurnsAndTheirMirrors(t *testing.T) {
	all := life.Orientations(patterns.Glider)
	for turns := range 4 {
		turned := cellsOf(life.Rotate(patterns.Glider, turns))
		check(t, "turned", turned, cellsOf(all[turns]))
		check(t, "mirrored", cellsOf(life.FlipX(turned)), cellsOf(all[4+turns]))
	}
}

func TestViewsOfViewsMatchViewsOfCopies(t *testing.T) {
	g := soup(7, 4)
	window := image.Rect(1, 1, 4, 3)
	for i, inner := range life.Orientations(g) {
		copied := gridWith(inner.Bounds().Dx(), inner.Bounds().Dy(), inner, 0, 0)
		want, got := life.Orientations(life.Crop(copied, window)), life.Orientations(life.Crop(inner, window))
		for j := range want {
			check(t, fmt.Sprint("orientation ", i, " then ", j), cellsOf(want[j]), cellsOf(got[j]))
		}
	}
}

func TestNextAgreesWithStep(t *testing.T) {
	for _, name := range []string{"B3/S23", "B2-a/S12", "B245/S3H", "B0123/S01", "345/2/4", "B2/S/C256"} {
		g := soup(20, 20)
		g.Rule = life.MustParseRule(name)
		g.Advance(3)
		g.Cells[5], g.Cells[9] = 200, 255
		next := life.Step(g)
		for i, want := range next.Cells {
			x, y := i%g.Width, i/g.Width
			if got := g.Rule.Next(func(dx, dy int) uint8 { return g.Get(x+dx, y+dy) }); got != want {
				t.Fatalf("%s: (%d, %d) becomes %d, want %d", name, x, y, got, want)
			}
		}
	}
}
