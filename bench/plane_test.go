package bench

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

// BenchmarkPlaneThreads runs a soup of each kind of tile on one thread, and on all.
func BenchmarkPlaneThreads(b *testing.B) {
	for _, run := range []struct {
		name, rule  string
		side        int
		generations uint64
	}{
		{"life", "B3/S23", 4096, 1024},
		{"generations", "345/2/4", 1024, 512},
		{"range", "R5,C0,M1,S34..58,B34..45,NM", 1024, 128},
	} {
		g := life.NewGrid(run.side, run.side)
		g.Randomize(1, 0.5)
		g.Rule = life.MustParseRule(run.rule)
		for _, threads := range slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) {
			b.Run(fmt.Sprintf("%s/rule=%s/threads=%d", sizeName(square(run.side)), run.name, threads), func(b *testing.B) {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
				for b.Loop() {
					b.StopTimer()
					u, err := universe.From(g, nil)
					must(b, err)
					b.StartTimer()
					must(b, u.Advance(context.Background(), run.generations))
				}
			})
		}
	}
}

// BenchmarkPlaneSteps makes two calls in turn, as an animation does, on 30,000 small objects and a glider.
func BenchmarkPlaneSteps(b *testing.B) {
	const objects, across, spacing = 30_000, 200, 32
	for _, ash := range []struct {
		name  string
		shape life.Shape
	}{{"blocks", patterns.Block}, {"blinkers", patterns.Blinker}} {
		for _, steps := range [][2]uint64{{16, 16}, {17, 17}, {4, 4}, {3, 4}} {
			b.Run(fmt.Sprintf("ash=%s/steps=%d,%d", ash.name, steps[0], steps[1]), func(b *testing.B) {
				u, err := universe.From(life.Move(patterns.Glider, 0, across*spacing), nil)
				must(b, err)
				random := rand.New(rand.NewPCG(1, 0))
				for i := range objects {
					at := image.Pt(i%across*spacing+random.IntN(spacing-8), i/across*spacing+random.IntN(spacing-8))
					must(b, u.Stamp(ash.shape, at.X, at.Y))
				}
				must(b, u.Advance(context.Background(), 64))
				for b.Loop() {
					must(b, u.Advance(context.Background(), steps[0]))
					must(b, u.Advance(context.Background(), steps[1]))
				}
			})
		}
	}
}
