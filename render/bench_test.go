package render

import (
	"fmt"
	"image"
	"io"
	"testing"

	"github.com/life/life"
	"github.com/life/life/universe"
)

// BenchmarkDraw paints a 1080p frame. The copy of such a frame is the yardstick.
func BenchmarkDraw(b *testing.B) {
	frame := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	run := func(name string, paint func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(frame.Pix)))
			for b.Loop() {
				paint()
			}
		})
	}
	source := drawn(frame.Rect, soup(192, 108, 0), nil)
	run("copy", func() { copy(frame.Pix, source.Pix) })
	for _, size := range []int{1, 2, 4, 8, 20} {
		g := soup(1920/size, 1080/size, 2)
		run(fmt.Sprintf("cell=%d", size), func() { Draw(frame, g, nil) })
	}
	now, next := soup(1920, 1080, 2), new(life.Grid)
	run("cell=1/step", func() {
		life.StepInto(next, now)
		now, next = next, now
		Draw(frame, now, nil)
	})
	lined, dying, large := soup(240, 135, 2), soup(1920, 1080, 0), soup(3840, 2160, 0)
	dying.Rule = withStates(4)
	dying.Advance(2)
	run("cell=8/lines", func() { Draw(frame, lined, &Options{GridLines: true}) })
	run("cell=1/dying", func() { Draw(frame, dying, nil) })
	run("cell=half", func() { Draw(frame, large, nil) })
	trails := &Options{Trails: new(Trails)}
	run("cell=8/trails", func() { Draw(frame, lined, trails) })
	run("hexagons", func() { Draw(frame, lined, &Options{Tiling: Hexagons, GridLines: true}) })
	torus := soup(1000, 700, 2)
	for _, cells := range []int{250, 700, 1280, 1920, 5000} {
		o := &Options{Viewport: image.Rect(0, 0, cells, cells*9/16).Sub(image.Pt(99, 99)), Wrap: true, Fill: true}
		run(fmt.Sprintf("wrap+fill/cells=%d", cells), func() { Draw(frame, torus, o) })
	}
	plane := must(universe.From(soup(3840, 2160, 200), nil))
	for _, cells := range []int{240, 1920, 3840, 15360} {
		o := &Options{Viewport: image.Rect(0, 0, cells, cells*9/16)}
		run(fmt.Sprintf("universe/cells=%d", cells), func() { Draw(frame, plane, o) })
	}
}

func BenchmarkGIFFrame(b *testing.B) {
	g, w := soup(160, 120, 50), NewGIFWriter(io.Discard, &Options{CellSize: 4})
	for b.Loop() {
		if err := w.WriteFrame(g, 0); err != nil {
			b.Fatal(err)
		}
	}
}
