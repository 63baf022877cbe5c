package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDensityMatchesCounting(t *testing.T) {
	cells := life.Move(soup(300, 200, 30), -131, -77)
	var file bytes.Buffer
	if err := patterns.Write(&file, patterns.From(cells), patterns.Macrocell); err != nil {
		t.Fatal(err)
	}
	shapes := map[string]life.Shape{"runs": patterns.From(cells), "tree": must(patterns.Read(&file))}
	for name, engine := range map[string]universe.Engine{"tiles": universe.Tiles, "HashLife": universe.HashLife} {
		u := must(universe.From(cells, &universe.Options{Engine: engine}))
		if err := u.Advance(t.Context(), 3); err != nil {
			t.Fatal(err)
		}
		shapes[name] = u
	}
	for name, s := range shapes {
		for _, viewport := range []image.Rectangle{{}, image.Rect(-37, -50, 90, 13), image.Rect(-5000, -300, 100, 7000)} {
			for _, side := range []int{1, 3, 20, 45, 100, 160, 310} {
				bounds, o := image.Rect(0, 0, side, side), &Options{Viewport: viewport}
				if diff := diffPixels(drawn(bounds, plain{s}, o), drawn(bounds, s, o)); diff != "" {
					t.Fatalf("%s, %v in %d pixels (-counted +density):\n%s", name, viewport, side, diff)
				}
			}
		}
	}
}

// lit spells a picture with O for any pixel that is not dead.
func lit(img image.Image) []string {
	rows := spell(img)
	for i, row := range rows {
		rows[i] = strings.Map(func(r rune) rune {
			if r == '.' {
				return r
			}
			return 'O'
		}, row)
	}
	return rows
}

func TestHugeTreeIsNotExpanded(t *testing.T) {
	// Sierpiński's triangle, 2^200 a side, with 3^197 leaves.
	file := "[M2]\n" + strings.Repeat("********$", 7) + "\n"
	for level := 4; level <= 200; level++ {
		file += fmt.Sprintf("%d %[2]d 0 %[2]d %[2]d\n", level, level-3)
	}
	p := must(patterns.Parse(file))
	for _, s := range []life.Shape{p, must(universe.From(p, nil))} {
		bounds, o := image.Rect(0, 0, 4, 4), &Options{Palette: letters}
		if diff := cmp.Diff([]string{"O...", "OO..", "O.O.", "OOOO"}, lit(drawn(bounds, s, o))); diff != "" {
			t.Errorf("%T (-want +got):\n%s", s, diff)
		}
		if cell, ok := CellAt(bounds, s, 0, 0, o); ok {
			t.Errorf("%T: a cell at -2^199 is said to be at %v", s, cell)
		}
		if cell, ok := CellAt(bounds, s, 2, 2, o); !ok || cell != (image.Point{}) {
			t.Errorf("%T: the origin is said to be at %v, %t", s, cell, ok)
		}
	}
}

func TestSmallPatternFarAway(t *testing.T) {
	u := must(universe.From(patterns.Glider, nil))
	want := spell(Image(u, &Options{CellSize: 2, Palette: letters}))
	if err := u.AdvanceBig(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)); err != nil {
		t.Fatal(err)
	}
	o := &Options{CellSize: 2, Palette: letters}
	for name, s := range map[string]life.Shape{
		"universe": u,
		"pattern":  patterns.From(u),
		"moved":    life.Move(u, 5, -5),
		"turned":   life.Rotate(life.Rotate(u, 1), -1),
		"centered": life.Center(u, image.Rect(0, 0, 9, 9)),
		"union":    life.Union(u, u),
		"at limit": life.Move(patterns.Glider, math.MaxInt-1, math.MaxInt),
	} {
		movie := animate(t, o, func(w *GIFWriter) error { return w.WriteFrame(s, 0) })
		if diff := cmp.Diff([][]string{want, want}, [][]string{spell(Image(s, o)), spell(movie.Image[0])}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFarPicturesKeepStatesAndLonePoints(t *testing.T) {
	o := &Options{CellSize: 1, Palette: letters}
	dying := spell(Image(life.Move(board("1wx"), math.MaxInt, 0), o))
	lone := spell(Image(life.Points{{math.MaxInt, 0}}, o))
	if diff := cmp.Diff([][]string{{"Axy"}, {"A"}}, [][]string{dying, lone}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGIFShowsANearShapeInAFarWindow(t *testing.T) {
	movie := animate(t, &Options{Palette: letters}, func(w *GIFWriter) error {
		return errors.Join(w.WriteFrame(life.Points{{0, 0}, {math.MaxInt, 0}}, 0), w.WriteFrame(plain{patterns.Block}, 0))
	})
	for i, want := range []int{2, 1} {
		if got := strings.Count(lit(movie.Image[i])[0], "O"); got != want {
			t.Errorf("frame %d has %d pixels lit, want %d", i, got, want)
		}
	}
}
