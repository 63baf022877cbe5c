package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
)

func TestImage(t *testing.T) {
	ageless := board("19", ".w")
	ageless.Age = nil
	scribbled := board("....")
	scribbled.Cells, scribbled.Age = []uint8{0, 1, 200, 2}, []uint16{7, 0, 65535, 2}
	for _, test := range []struct {
		name    string
		shape   life.Shape
		options Options
		want    []string
	}{
		{"ages", board(".1239"), Options{CellSize: 1}, []string{".ABCC"}},
		{"dying states", board("1wxyz"), Options{CellSize: 1}, []string{"Axyyy"}},
		{"no ages", ageless, Options{CellSize: 1}, []string{"AA", ".x"}},
		{"bytes written by hand", scribbled, Options{CellSize: 1}, []string{".ACx"}},
		{"a view keeps states and ages", life.FlipX(board("3wx.")), Options{CellSize: 1}, []string{".yxC"}},
		{"cell size", board("1.2"), Options{CellSize: 2}, []string{"AA..BB", "AA..BB"}},
		{"grid lines", board("1."), Options{CellSize: 3, GridLines: true}, []string{"AA+..+", "AA+..+", "++++++"}},
		{"no room for lines", board("1."), Options{CellSize: 2, GridLines: true}, []string{"AA..", "AA.."}},
		{"viewport", board("123", "321"), Options{CellSize: 1, Viewport: image.Rect(1, 1, 3, 2)}, []string{"BA"}},
		{"viewport past the grid", board("12"), Options{CellSize: 1, Viewport: image.Rect(-1, -1, 3, 1)}, []string{"....", ".AB."}},
		{"negative coordinates", life.Points{{-5, -7}, {-3, -6}}, Options{CellSize: 1}, []string{"A..", "..A"}},
		{"the end of int", life.Points{{math.MaxInt - 1, math.MinInt}}, Options{CellSize: 1}, []string{"A"}},
		{"no cells", life.Points{}, Options{CellSize: 2}, []string{"..", ".."}},
		{"zero grid", new(life.Grid), Options{CellSize: 1}, []string{"."}},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.options.Palette = letters
			if diff := cmp.Diff(test.want, spell(Image(test.shape, &test.options))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestImageSize(t *testing.T) {
	for _, test := range []struct {
		cells    image.Point
		cellSize int
		want     image.Point
	}{
		{image.Pt(3, 3), 0, image.Pt(48, 48)},
		{image.Pt(200, 100), 0, image.Pt(1000, 500)},
		{image.Pt(2000, 10), 0, image.Pt(2000, 10)},
		{image.Pt(1, 1), math.MaxInt, image.Pt(4096, 4096)},
		{image.Pt(1000, 1), 100, image.Pt(32000, 32)},
		{image.Pt(4096, 4096), 4, image.Pt(4096, 4096)},
		{image.Pt(4097, 4096), 4, image.Pt(2049, 2048)},
		{image.Pt(1<<30, 1), 0, image.Pt(32768, 1)},
	} {
		l := snapshotLayout(window{cells: image.Rectangle{Max: test.cells}}, &Options{CellSize: test.cellSize})
		if diff := cmp.Diff(image.Rectangle{Max: test.want}, l.pixels()); diff != "" {
			t.Errorf("%v cells of size %d (-want +got):\n%s", test.cells, test.cellSize, diff)
		}
	}
}

func TestDrawFits(t *testing.T) {
	for _, test := range []struct {
		name     string
		bounds   image.Rectangle
		cellSize int
		want     []string
	}{
		{"exactly", image.Rect(0, 0, 4, 2), 0, []string{"AABB", "AABB"}},
		{"with margins", image.Rect(-3, 7, 2, 11), 0, []string{".....", "AABB.", "AABB.", "....."}},
		{"at a smaller size", image.Rect(0, 0, 4, 3), 1, []string{"....", ".AB.", "...."}},
		{"when the size asked for is too large", image.Rect(0, 0, 2, 1), 9, []string{"AB"}},
		{"into nothing", image.Rectangle{}, 0, nil},
	} {
		got := spell(drawn(test.bounds, board("12"), &Options{CellSize: test.cellSize, Palette: letters}))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

func TestDrawStaysInSubImage(t *testing.T) {
	frame := image.NewRGBA(image.Rect(0, 0, 7, 4))
	copy(frame.Pix, bytes.Repeat([]byte{'#'}, len(frame.Pix)))
	Draw(frame.SubImage(image.Rect(1, 1, 6, 3)).(*image.RGBA), board("12"), &Options{Palette: letters})
	if diff := cmp.Diff([]string{"#######", "#AABB.#", "#AABB.#", "#######"}, spell(frame)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDrawDoesNotAllocateForGrid(t *testing.T) {
	g := soup(100, 80, 3)
	for _, side := range []int{20, 100, 500} {
		dst := image.NewRGBA(image.Rect(0, 0, side, side))
		if n := testing.AllocsPerRun(3, func() {
			Draw(dst, g, nil)
			Draw(dst, g, &Options{GridLines: true, Viewport: image.Rect(-5, -5, 50, 50), Palette: Paper})
		}); n != 0 {
			t.Errorf("%v allocations for a frame of %d pixels a side", n, side)
		}
	}
}

func TestCellAt(t *testing.T) {
	for _, test := range []struct {
		name         string
		viewport     image.Rectangle
		pixel, want  image.Point
		wantInMargin bool
	}{
		{name: "first pixel", pixel: image.Pt(10, 35), want: image.Pt(0, 0)},
		{name: "last pixel", pixel: image.Pt(109, 84), want: image.Pt(9, 4)},
		{name: "margin", pixel: image.Pt(50, 34), wantInMargin: true},
		{name: "outside", pixel: image.Pt(9, 40), wantInMargin: true},
		{name: "viewport", viewport: image.Rect(-20, -20, 0, 0), pixel: image.Pt(14, 15), want: image.Pt(-20, -19)},
		{name: "zoomed out", viewport: image.Rect(-399, -399, 400, 400), pixel: image.Pt(10, 61), want: image.Pt(-399, 8)},
	} {
		got, ok := CellAt(image.Rect(10, 10, 110, 110), life.NewGrid(10, 5), test.pixel.X, test.pixel.Y, &Options{Viewport: test.viewport})
		if got != test.want || ok == test.wantInMargin {
			t.Errorf("%s: got %v, %t; want %v, %t", test.name, got, ok, test.want, !test.wantInMargin)
		}
	}
}

func TestEncodersKeepColors(t *testing.T) {
	g := soup(40, 30, 30)
	g.Rule = withStates(40)
	g.Advance(8)
	largest := Palette{Alive: Gradient(256, color.White, hex(0x0000ff)), Dying: Gradient(256, hex(0xff0000), color.Black)}
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": png.Encode,
		"gif": func(w io.Writer, img image.Image) error { return gif.Encode(w, img, nil) },
	} {
		for _, palette := range []Palette{{}, Paper, Ember, largest, {Dead: color.Transparent}} {
			options := &Options{CellSize: 3, GridLines: palette.Dead != color.Transparent, Palette: palette}
			var file bytes.Buffer
			if err := encode(&file, Image(g, options)); err != nil {
				t.Fatal(err)
			}
			got, _, err := image.Decode(&file)
			if err != nil {
				t.Fatal(err)
			}
			if diff := diffPixels(drawn(got.Bounds(), g, options), got); diff != "" {
				t.Errorf("%s (-drawn +decoded):\n%s", name, diff)
			}
		}
	}
}

func TestMisusePanics(t *testing.T) {
	frame, g := image.NewRGBA(image.Rect(0, 0, 4, 4)), board("1")
	for _, test := range []struct {
		want   string
		misuse func()
	}{
		{"render: negative CellSize -1", func() { Image(board("1"), &Options{CellSize: -1}) }},
		{"render: a 2×2 grid has 0", func() { Image(&life.Grid{Width: 2, Height: 2}, nil) }},
		{"render: a Size of 0×5", func() { Image(g, &Options{Size: image.Pt(0, 5)}) }},
		{"render: a Size of 5000×5000", func() { NewGIFWriter(io.Discard, &Options{Size: image.Pt(5000, 5000)}) }},
		{"render: Trails of -1", func() { Image(g, &Options{Trails: &Trails{Frames: -1}}) }},
		{"render: WriteSVG was given a nil", func() { _ = WriteSVG(nil, g, nil) }},
		{"render: the grid cannot have the topology Sphere", func() {
			oblong := board("11")
			oblong.Topology = life.Sphere
			Image(oblong, &Options{Viewport: frame.Rect, Wrap: true})
		}},
		{"render: no gradient", func() { Gradient(3) }},
		{"render: a gradient has a nil stop", func() { Gradient(2, nil, color.White) }},
		{"render: a Palette has a nil", func() { Image(g, &Options{Palette: Palette{Alive: make([]color.Color, 2)}}) }},
		{"render: the Shape is nil", func() { Image(nil, nil) }},
		{"render: the Shape is nil", func() { Draw(frame, (*life.Grid)(nil), nil) }},
		{"render: the Shape is nil", func() { CellAt(frame.Rect, nil, 0, 0, nil) }},
		{"render: the Shape is nil", func() { _ = NewGIFWriter(io.Discard, nil).WriteFrame(nil, 0) }},
		{"render: the image to draw into", func() { Draw(nil, g, nil) }},
		{"render: NewGIFWriter was given a nil", func() { NewGIFWriter(nil, nil) }},
		{"render: a GIFWriter must come from NewGIFWriter", func() { _ = new(GIFWriter).WriteFrame(g, 0) }},
		{"render: a GIFWriter must come from NewGIFWriter", func() { _ = new(GIFWriter).Close() }},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, test.want) {
					t.Errorf("panic %q, want %q…", got, test.want)
				}
			}()
			test.misuse()
		}()
	}
}

func TestViewsOfAGridKeepItsAges(t *testing.T) {
	g := board("123", "w.9")
	for name, test := range map[string]struct {
		view life.Shape
		want []string
	}{
		"cropped": {life.Crop(g, image.Rect(1, 0, 3, 2)), []string{"BC", ".C"}},
		"moved":   {life.Move(g, -70, 9), []string{"ABC", "x.C"}},
		"turned":  {life.Rotate(life.Crop(life.Move(g, 5, 5), image.Rect(5, 5, 7, 7)), 1), []string{"xA", ".B"}},
	} {
		bounds := image.Rectangle{Max: test.view.Bounds().Size()}
		if diff := cmp.Diff(test.want, spell(drawn(bounds, test.view, &Options{Palette: letters}))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
