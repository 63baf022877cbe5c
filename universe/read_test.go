package universe

import (
	"context"
	"image"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// anyUniverse is a few soups, in either engine.
var anyUniverse = rapid.Custom(func(t *rapid.T) *Universe {
	u, err := New(life.Rule{}, &Options{Engine: rapid.SampledFrom([]Engine{Tiles, HashLife}).Draw(t, "engine")})
	must(t, err)
	for range 4 {
		must(t, u.Stamp(anySoup.Draw(t, "soup"), near.Draw(t, "x"), near.Draw(t, "y")))
	}
	must(t, u.Advance(context.Background(), rapid.Uint64Range(1, 9).Draw(t, "generations")))
	return u
})

var near = rapid.IntRange(-40, 40)

func TestLiveInAnyWindow(t *testing.T) {
	forAll(t, 200, func(t *rapid.T) {
		u := anyUniverse.Draw(t, "universe")
		window := image.Rect(near.Draw(t, "x0"), near.Draw(t, "y0"), near.Draw(t, "x1"), near.Draw(t, "y1"))
		var want life.Points
		for y := window.Min.Y; y < window.Max.Y; y++ {
			for x := window.Min.X; x < window.Max.X; x++ {
				if u.Get(x, y) != 0 {
					want = append(want, image.Pt(x, y))
				}
			}
		}
		same(t, "cells", want, liveIn(u, window))
	})
}

func TestDensityCountsEachBlock(t *testing.T) {
	forAll(t, 200, func(t *rapid.T) {
		const width, height = 5, 4
		u, level := anyUniverse.Draw(t, "universe"), rapid.IntRange(0, 7).Draw(t, "level")
		corner := image.Pt(near.Draw(t, "x")>>level-2, near.Draw(t, "y")>>level-2)
		want, got := make([]float32, width*height), make([]float32, width*height)
		for _, p := range liveIn(u, everywhere) {
			if p = image.Pt(p.X>>level, p.Y>>level).Sub(corner); p.In(image.Rect(0, 0, width, height)) {
				want[p.Y*width+p.X] += 1 / float32(int(1)<<(2*level))
			}
		}
		u.cache.clear() // so that both ways of reading have a turn
		for range 8 {
			u.density(got, width, big.NewInt(int64(corner.X)), big.NewInt(int64(corner.Y)), level)
			same(t, "densities", want, got)
		}
	})
}

func TestStampOnItself(t *testing.T) {
	for _, engine := range engines {
		u := from(t, patterns.Block, &Options{Engine: engine})
		for doubling := range 24 {
			must(t, u.Stamp(u, 5<<doubling, 0))
			must(t, u.Stamp(life.Move(u, 0, 5<<doubling), 0, 0))
		}
		same(t, "population", twoTo(2+2*24), u.Population())
	}
}
