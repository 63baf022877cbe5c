package board

import (
	"image"
	"testing"
	"time"
)

var fit = do((*Board).Fit)

func TestLeapsPass64Bits(t *testing.T) {
	b := after(t, choose("Glider"), unbounded(true), fit)
	b.pacer.Budget = time.Hour
	for b.world.Generation().BitLen() <= 70 {
		if _, err := b.Run(100, true); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, "the cells in view", len(lit(b, cell)), 5)
}

func TestFitFollowsTheCellsOutAndBackIn(t *testing.T) {
	b := after(t, choose("Acorn"), unbounded(true), fit, goTo("5000"))
	b.Draw(false)
	expect(t, "far out", []any{b.view.Level() > 0, b.Status().Fitted}, []any{true, true})
	take(t, b, reset)
	expect(t, "back in", len(lit(b, cell)), 7)
	take(t, b, pan(1, 0))
	expect(t, "fitted after a pan", b.Status().Fitted, false)
}

func TestZoomFromFitKeepsThePointUnderThePointer(t *testing.T) {
	b := after(t, choose("Gosper glider gun"), unbounded(true), goTo("1e30"), fit)
	for b.view.TrueLevel() > 2 {
		stream := lit(b, 1)
		at := stream[len(stream)/3]
		b.Zoom(2, float64(at.X)+0.5, float64(at.Y)+0.5)
		stays := false
		for _, p := range lit(b, 1) {
			stays = stays || p.Sub(at).In(image.Rectangle{}.Inset(-3))
		}
		if !stays {
			t.Fatalf("at %s, there is nothing at %v", b.Status().Extent, at)
		}
	}
}

func TestATorusZoomsAndShowsItsEdge(t *testing.T) {
	b := after(t, choose("Block"))
	expect(t, "at first", b.Marks(), Marks{})
	b.Zoom(0.5, 80, 60)
	expect(t, "zoomed out", b.Marks().Edge, image.Rect(40, 30, 120, 90))
	take(t, b, fit, stepOnce, resize(20, 30))
	expect(t, "in a narrower window", b.Marks().Edge, image.Rect(0, 30, 80, 90))
}

func TestALoneCellFillsADot(t *testing.T) {
	for _, dot := range []int{1, 2, 3} {
		b := after(t, open("o!"), unbounded(true), func(b *Board) error { return b.Resize(50, 31, cell, dot) })
		b.Zoom(1e-6, 25, 15.5)
		pixels := lit(b, 1)
		if box := pixels.Bounds(); len(pixels) != dot*dot || box.Size() != image.Pt(dot, dot) || !image.Pt(25, 15).In(box.Inset(-1)) {
			t.Errorf("with dots of %d pixels, these are lit: %v", dot, pixels)
		}
	}
}

func TestZoomHasLimits(t *testing.T) {
	for _, onPlane := range []bool{false, true} {
		b := after(t, blinker, unbounded(onPlane))
		for i, factor := range []float64{0.4, 2.5, 0.4, 2.5} {
			b.view.Resize(b.view.Pixels(), 1+i/2*2)
			for range 60 {
				b.Zoom(factor, 0, 0)
				b.Pan(-1000, 1000)
				if _, pixels := b.view.Covering(); !b.view.screen().In(pixels) || !pixels.In(b.Draw(true).Rect) {
					t.Fatalf("at %s the picture is %v", b.view.zoomText(), pixels)
				}
			}
		}
	}
}
