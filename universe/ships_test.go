package universe

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// Tiles take spaceships out of the field. Here those cross, collide, and are overtaken by explosions.
// The runs are too long for the reference stepper, so HashLife, which has no such shortcut, stands in.
func TestShipsMeetWhatIsInTheirWay(t *testing.T) {
	pieces := []life.Shape{patterns.Glider, patterns.Glider, patterns.LWSS, patterns.RPentomino, patterns.Block, patterns.Pulsar}
	forAll(t, 60, func(t *rapid.T) {
		options := Options{Engine: Tiles, MaxMemory: rapid.SampledFrom([]int64{0, 400 << 10}).Draw(t, "memory")}
		got, err := New(life.Rule{}, &options)
		must(t, err)
		want, err := New(life.Rule{}, &Options{Engine: HashLife})
		must(t, err)
		for range rapid.IntRange(2, 8).Draw(t, "pieces") {
			piece := life.Rotate(rapid.SampledFrom(pieces).Draw(t, "piece"), rapid.IntRange(0, 3).Draw(t, "turns"))
			// Places on a coarse lattice put many of them in each other's lanes.
			place := func() int { return 700*rapid.IntRange(-2, 2).Draw(t, "lane") + rapid.IntRange(-6, 6).Draw(t, "offset") }
			x, y := place(), place()
			must(t, got.Stamp(piece, x, y))
			must(t, want.Stamp(piece, x, y))
		}
		for range 2 {
			n := 4000 + rapid.Uint64Range(0, 4000).Draw(t, "generations")
			must(t, got.Advance(context.Background(), n))
			must(t, want.Advance(context.Background(), n))
			same(t, "cells", true, got.Equal(want))
		}
	})
}
