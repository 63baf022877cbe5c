package render

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/life/life"
)

// A hexagon is the points that are nearer to its middle than to any other's.
func TestHexagonsAreRegular(t *testing.T) {
	g := life.NewGrid(5, 4)
	for size := minHexagon; size < 14; size++ {
		o := &Options{Tiling: Hexagons, CellSize: size}
		bounds := Image(g, o).Bounds()
		width, height := float64(size), float64(size)*math.Sqrt(3)/2
		for n := range bounds.Dx() * bounds.Dy() {
			x, y := n%bounds.Dx(), n/bounds.Dx()
			cell, ok := CellAt(bounds, g, x, y, o)
			distanceTo := func(c image.Point) float64 {
				return math.Hypot(float64(x)+0.5-width*(float64(c.X)+float64(g.Height-c.Y)/2), float64(y)+0.5-height*(float64(c.Y)+2.0/3))
			}
			inside, outside := math.Inf(1), math.Inf(1)
			for i := range 13 * 8 {
				if c := image.Pt(i%13-4, i/13-2); c.In(g.Bounds()) {
					inside = min(inside, distanceTo(c))
				} else {
					outside = min(outside, distanceTo(c))
				}
			}
			const slack = 0.001
			if ok && distanceTo(cell) > min(inside, outside)+slack || !ok && outside > inside+slack {
				t.Fatalf("size %d: pixel (%d, %d) is over %v, %v", size, x, y, cell, ok)
			}
		}
	}
}

func TestHexagonsTouchTheirNeighborsUnderTheRule(t *testing.T) {
	g, middle := life.NewGrid(5, 5), image.Pt(2, 2)
	g.Rule = life.MustParseRule("B1/SH")
	g.Set(middle.X, middle.Y, 1)
	g.Advance(1)
	o, bounds := &Options{Tiling: Hexagons}, image.Rect(0, 0, 90, 60)
	touching := map[image.Point]bool{}
	for n := range bounds.Dx() * bounds.Dy() {
		x, y := n%bounds.Dx(), n/bounds.Dx()
		if cell, _ := CellAt(bounds, g, x, y, o); cell != middle {
			continue
		}
		for _, d := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if other, _ := CellAt(bounds, g, x+d.X, y+d.Y, o); other != middle {
				touching[other] = true
			}
		}
	}
	for cell := range g.Live(g.Bounds()) {
		if !touching[cell] {
			t.Errorf("the neighbour %v does not touch", cell)
		}
	}
	if len(touching) != 6 {
		t.Errorf("it touches %v", touching)
	}
}

func TestEveryHexagonShowsInItsColor(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 60 {
		g := soup(1+random.IntN(3+i), 1+random.IntN(3+i), i%3)
		bounds := image.Rect(0, 0, 6+random.IntN(50), 6+random.IntN(50)).Add(image.Pt(4, -9))
		o := &Options{Tiling: Hexagons, Fill: i%2 == 0, Wrap: true, Viewport: g.Bounds().Inset(-4 * (i % 3 / 2))}
		l := fittedLayout(bounds, windowOf(g, o), o)
		if o.Wrap = l.level == 0; o.Fill && l.extent.X < bounds.Dx() && l.extent.Y < bounds.Dy() {
			t.Fatalf("%v fills %v of %v", o.Viewport, l.extent, bounds)
		}
		got := drawn(bounds, g, o)
		squares := drawn(image.Rectangle{Max: l.blocks}, g, &Options{Viewport: o.Viewport, Wrap: o.Wrap})
		seen := map[image.Point]bool{}
		for n := range bounds.Dx() * bounds.Dy() {
			pixel := bounds.Min.Add(image.Pt(n%bounds.Dx(), n/bounds.Dx()))
			want := defaultPalette.Dead
			if block, covered := l.blockAt(pixel); covered {
				seen[block] = true
				want = squares.At(block.X, block.Y)
			}
			if got.At(pixel.X, pixel.Y) != want {
				t.Fatalf("%v in %v: pixel %v is not %v", o.Viewport, bounds, pixel, want)
			}
		}
		if len(seen) != l.blocks.X*l.blocks.Y {
			t.Fatalf("%v in %v: %d of %v blocks show", o.Viewport, bounds, len(seen), l.blocks)
		}
	}
}

func TestHexagonsKeepToTheLimits(t *testing.T) {
	for _, view := range []image.Rectangle{
		image.Rect(0, 0, 1, 1), image.Rect(0, 0, 1, 1e6), image.Rect(0, 0, 1e6, 1), image.Rect(0, 0, 1500, 1500),
		image.Rect(math.MinInt, math.MinInt, math.MaxInt, math.MaxInt),
	} {
		for _, size := range []int{0, 1, 50, math.MaxInt} {
			o := &Options{Tiling: Hexagons, Viewport: view, CellSize: size}
			l := snapshotLayout(window{cells: view}, o)
			if !withinLimits(uint(l.bounds.Dx()), uint(l.bounds.Dy())) || hexagonExtent(l.blocks, l.across) != l.bounds.Size() {
				t.Errorf("%v at size %d: %v blocks in %v", view, size, l.blocks, l.bounds)
			}
			drawn(image.Rect(0, 0, 1, 2), life.Points{{}}, o) // must not panic
		}
	}
}

func TestHexagonsHaveGridLines(t *testing.T) {
	for size, want := range map[int]bool{minLinedHexagon - 1: false, minLinedHexagon: true} {
		rows := spell(Image(board("12", "3."), &Options{Tiling: Hexagons, CellSize: size, GridLines: true, Palette: letters}))
		seen := map[rune]bool{}
		for _, row := range rows {
			for _, letter := range row {
				seen[letter] = true
			}
		}
		if !seen['A'] || !seen['B'] || !seen['C'] || seen['+'] != want {
			t.Errorf("size %d: %q", size, rows)
		}
	}
}
