package universe

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

func TestPointsAtTheEndOfIntAreKept(t *testing.T) {
	points := life.Points{{math.MaxInt, 0}, {0, math.MaxInt}, {math.MinInt, math.MinInt}, {math.MaxInt, math.MaxInt}}
	for _, s := range []life.Shape{points, &points, from(t, points, nil)} {
		u := from(t, s, nil)
		for _, p := range points {
			same(t, fmt.Sprint("cell at ", p), uint8(1), u.Get(p.X, p.Y))
		}
		must(t, u.Stamp(s, math.MaxInt, math.MinInt))
		same(t, "population", int64(8), u.Population().Int64())
		_, _, width, _ := u.BoundsBig()
		same(t, "width", new(big.Int).Add(new(big.Int).Mul(big.NewInt(math.MaxInt), big.NewInt(3)), big.NewInt(2)), width)
	}
}

func TestEraseIsTheTwinOfStampOnLargeShapes(t *testing.T) {
	skipIfShort(t)
	lower, upper := soup(600, 600, 1, 0.05), soup(600, 600, 2, 0.1)
	want := slices.DeleteFunc(liveIn(lower, everywhere), func(p image.Point) bool {
		p = p.Sub(image.Pt(3, 5))
		return p.In(upper.Bounds()) && upper.Get(p.X, p.Y) != 0
	})
	for _, engine := range []Engine{Tiles, HashLife} {
		for _, s := range []life.Shape{upper, inEngine(t, upper, Options{Engine: engine})} {
			u := inEngine(t, lower, Options{Engine: engine})
			must(t, u.Stamp(s, 3, 5))
			must(t, u.Erase(s, 3, 5))
			same(t, "cells", want, liveIn(u, everywhere))
		}
	}
}

func TestEraseNeverExpandsATree(t *testing.T) {
	gun := from(t, patterns.GosperGun, nil)
	must(t, gun.AdvanceBig(t.Context(), twoTo(100)))
	u := from(t, patterns.Block, nil)
	must(t, u.Stamp(gun, 11, 7))
	must(t, u.Erase(patterns.From(gun), 11, 7))
	same(t, "universe", from(t, patterns.Block, nil), u)
}

func TestMisusePanicsWithAMessage(t *testing.T) {
	var zero Universe
	var noContext context.Context
	u, ctx := from(t, patterns.Glider, nil), t.Context()
	for want, misuses := range map[string][]func(){
		"New or From": {
			func() { _ = zero.Advance(ctx, 1) },
			func() { _ = zero.Set(0, 0, 1) },
			func() { _ = zero.Stamp(u, 0, 0) },
			func() { _ = u.Erase(&zero, 0, 0) },
			func() { _ = zero.SetRule(life.Rule{}) },
			func() { _, _ = zero.Identify(ctx, 1) },
			func() { _, _ = From(&zero, nil) },
			func() { zero.Get(0, 0) },
			func() { zero.Bounds() },
			func() { zero.Live(everywhere) },
			func() { zero.Clone() },
			func() { u.Equal(&zero) },
			func() { (*Universe)(nil).Population() },
			func() { (*Universe)(nil).Generation() },
		},
		"nil": {
			func() { _, _ = From(nil, nil) },
			func() { _, _ = From((*patterns.Pattern)(nil), nil) },
			func() { _ = u.Stamp((*life.Grid)(nil), 0, 0) },
			func() { _ = u.Advance(noContext, 1) },
			func() { _ = u.AdvanceBig(ctx, nil) },
			func() { u.SetGeneration(nil) },
		},
	} {
		for i, misuse := range misuses {
			if got := panicOf(misuse); !strings.HasPrefix(got, "universe: ") || !strings.Contains(got, want) {
				t.Errorf("misuse %d gave %q, want a message about %q", i, got, want)
			}
		}
	}
	if _, err := json.Marshal(&zero); err == nil {
		t.Error("a zero Universe was saved")
	}
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}
