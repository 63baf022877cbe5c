package life_test

import (
	"bytes"
	"context"
	"image"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/life/life"
	"github.com/life/life/patterns"
	"github.com/life/life/render"
	"github.com/life/life/universe"
)

func TestPoints(t *testing.T) {
	ps := life.Points{{3, 1}, {-2, 1}, {0, -4}, {3, 1}}
	check(t, "bounds", image.Rect(-2, -4, 4, 2), ps.Bounds())
	check(t, "cells", life.Points{{0, -4}, {-2, 1}, {3, 1}}, cellsOf(ps))
	check(t, "no bounds", image.Rectangle{}, life.Points{}.Bounds())
}

func TestViews(t *testing.T) {
	l := life.Points{{1, 1}, {1, 2}, {2, 2}, {3, 2}}
	for name, test := range map[string]struct {
		shape life.Shape
		want  string
	}{
		"Move":      {life.Move(l, -1, 1), "..... ..... O.... OOO.."},
		"Crop":      {life.Crop(l, image.Rect(0, 2, 3, 9)), "..... ..... .OO.. ....."},
		"Center":    {life.Center(life.Move(l, 900, -900), image.Rect(0, 0, 5, 2)), ".O... .OOO. ..... ....."},
		"FlipX":     {life.FlipX(l), "..... ...O. .OOO. ....."},
		"FlipY":     {life.FlipY(l), "..... .OOO. .O... ....."},
		"Rotate 1":  {life.Rotate(l, 1), "..... .OO.. .O... .O..."},
		"Rotate 2":  {life.Rotate(l, 2), "..... .OOO. ...O. ....."},
		"Rotate -1": {life.Rotate(l, -1), "..... ..O.. ..O.. .OO.."},
		"Rotate 4":  {life.Rotate(l, 4), "..... .O... .OOO. ....."},
	} {
		t.Run(name, func(t *testing.T) { checkPicture(t, test.want, gridWith(5, 4, test.shape, 0, 0)) })
	}
}

func TestRotateCutsOffWhatPassesInt(t *testing.T) {
	tall := life.Points{{math.MaxInt - 2, 0}, {math.MaxInt - 2, 9}}
	check(t, "cells", life.Points{{math.MaxInt - 2, 0}}, cellsOf(life.Rotate(tall, -1)))
}

func TestViewsKeepTheRuleButNotTheEdges(t *testing.T) {
	g := soup(9, 9)
	g.Rule, g.Generation = life.MustParseRule("HighLife"), 5
	p := patterns.From(life.Rotate(life.Move(g, 1, 1), 1))
	check(t, "setting", []any{g.Rule, "5", life.Surface{}}, []any{p.Rule, p.Generation.String(), p.Surface})
}

func TestLargeViewsKeepRowOrder(t *testing.T) {
	g := soup(300, 200)
	turned := life.NewGrid(200, 300)
	for p := range g.Live(g.Bounds()) {
		turned.Set(199-p.Y, p.X, 1)
	}
	check(t, "cells", true, slices.Equal(cellsOf(turned), cellsOf(life.Rotate(g, 1))))
}

func TestTightBounds(t *testing.T) {
	check(t, "empty", image.Rectangle{}, life.TightBounds(life.NewGrid(9, 9)))
	check(t, "glider", image.Rect(40, 7, 43, 10), life.TightBounds(gridWith(80, 50, patterns.Glider, 40, 7)))
	far := life.Points{{math.MinInt, 0}, {math.MaxInt - 1, 5}}
	check(t, "widest", far.Bounds(), life.TightBounds(far))
}

func mustUniverse(t rapid.TB, s life.Shape) *universe.Universe {
	u, err := universe.From(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

// A view of a tree has a path of its own into patterns, universes and pictures.
func TestViewsOfTreesMatchViewsOfPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		near := rapid.IntRange(-40, 40)
		g := soup(rapid.IntRange(1, 70).Draw(t, "width"), 20)
		var plain, tree life.Shape = cellsOf(g), mustUniverse(t, g)
		for _, view := range rapid.SliceOfN(rapid.IntRange(0, 4), 1, 4).Draw(t, "views") {
			a, b := near.Draw(t, "a"), near.Draw(t, "b")
			apply := []func(life.Shape) life.Shape{
				life.FlipX, life.FlipY,
				func(s life.Shape) life.Shape { return life.Rotate(s, a) },
				func(s life.Shape) life.Shape { return life.Move(s, a, b) },
				func(s life.Shape) life.Shape { return life.Crop(s, image.Rect(a, b, a+50, b+50)) },
			}[view]
			plain, tree = apply(plain), apply(tree)
		}
		if want, got := cellsOf(plain), cellsOf(patterns.From(tree)); !slices.Equal(want, got) {
			t.Fatalf("want %v, got %v", want, got)
		}
	})
}

func TestViewsNeverExpandATree(t *testing.T) {
	gun := mustUniverse(t, patterns.GosperGun)
	if err := gun.Advance(context.Background(), 1<<(bits.UintSize-4)); err != nil {
		t.Fatal(err)
	}
	view := life.Center(life.FlipX(life.Rotate(gun, 1)), image.Rect(0, 0, 9, 9))
	check(t, "population", gun.Population().String(), mustUniverse(t, view).Population().String())
	// The gliders cross the picture from corner to corner.
	picture := render.Image(view, nil).(*image.Paletted)
	lit := len(picture.Pix) - bytes.Count(picture.Pix, []byte{0})
	check(t, "a pixel lit in each row", true, lit >= picture.Rect.Dy() && lit <= 4*picture.Rect.Dy())
}

func TestUniverseTakesAGridsSetting(t *testing.T) {
	g := soup(130, 9)
	g.Rule, g.Generation, g.Cells[0] = life.MustParseRule("B36/S23"), 12, 200
	u := mustUniverse(t, g)
	check(t, "rule", g.Rule, u.Rule())
	check(t, "generation", 0, u.Generation().Cmp(big.NewInt(12)))
	check(t, "cells", cellsOf(g), cellsOf(u))
}
