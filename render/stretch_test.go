package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFill(t *testing.T) {
	got := spell(drawn(image.Rect(0, 0, 11, 9), board("1.2", ".3."), &Options{Fill: true, GridLines: true, Palette: letters}))
	want := []string{
		"...........",
		"AA+...+BBB+",
		"AA+...+BBB+",
		"+++++++++++",
		"..+CCC+...+",
		"..+CCC+...+",
		"..+CCC+...+",
		"+++++++++++",
		"...........",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Every pixel has the colour of the block that CellAt puts under it, and the blocks reach two opposite sides.
func TestFillAtAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		g := soup(1+random.IntN(4+i), 1+random.IntN(4+i), i%3)
		bounds := image.Rect(0, 0, 1+random.IntN(50), 1+random.IntN(50)).Add(image.Pt(-7, 3))
		if i == 0 {
			g, bounds = soup(runLength+99, 1, 0), image.Rect(0, 0, runLength*3/2, 2)
		}
		o := &Options{Fill: true}
		l := fittedLayout(bounds, windowOf(g, o), o)
		if !l.pixels().In(bounds) || l.extent.X != bounds.Dx() && l.extent.Y != bounds.Dy() {
			t.Fatalf("%v covers %v of %v", g.Bounds(), l.pixels(), bounds)
		}
		got, small := drawn(bounds, g, o), drawn(image.Rectangle{Max: l.blocks}, g, nil)
		seen := map[image.Point]bool{}
		for n := range bounds.Dx() * bounds.Dy() {
			x, y := bounds.Min.X+n%bounds.Dx(), bounds.Min.Y+n/bounds.Dx()
			want := defaultPalette.Dead
			if cell, ok := CellAt(bounds, g, x, y, o); ok {
				seen[cell] = true
				want = small.At(cell.X>>l.level, cell.Y>>l.level)
			}
			if got.At(x, y) != want {
				t.Fatalf("%v in %v: pixel (%d, %d) is %v, want %v", g.Bounds(), bounds, x, y, got.At(x, y), want)
			}
		}
		if len(seen) != l.blocks.X*l.blocks.Y {
			t.Fatalf("%v in %v: %d of %v blocks show", g.Bounds(), bounds, len(seen), l.blocks)
		}
	}
}

func TestCellSizeLimitsFill(t *testing.T) {
	g, bounds := soup(10, 10, 0), image.Rect(0, 0, 35, 35)
	for size, want := range map[int]*Options{3: {CellSize: 3}, 4: {Fill: true}} {
		if diff := diffPixels(drawn(bounds, g, want), drawn(bounds, g, &Options{Fill: true, CellSize: size})); diff != "" {
			t.Errorf("CellSize %d: %s", size, diff)
		}
	}
}
