package universe

import (
	"context"
	"errors"
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// Tiles take spaceships out of the field. Here those are aimed at one place, where they cross, collide, hit ash
// or are met by an explosion. The runs are too long for the reference stepper, so HashLife, which has no such shortcut, stands in.
func TestShipsMeetWhatIsInTheirWay(t *testing.T) {
	var ships []ship
	for turns := range 4 {
		ships = append(ships, shipOf(t, life.Rotate(patterns.Glider, turns)), shipOf(t, life.Rotate(patterns.LWSS, turns)))
	}
	targets := []life.Shape{life.Points{}, life.Points{}, patterns.Block, patterns.Blinker, patterns.Beehive, patterns.Pulsar}
	miss := rapid.IntRange(-5, 5)
	forAll(t, 250, func(t *rapid.T) {
		got := from(t, life.Points{}, &Options{Engine: Tiles, MaxMemory: rapid.SampledFrom([]int64{0, 400 << 10}).Draw(t, "memory")})
		want := from(t, life.Points{}, &Options{Engine: HashLife})
		stamp := func(s life.Shape, at image.Point) {
			at = at.Add(image.Pt(miss.Draw(t, "x"), miss.Draw(t, "y")))
			must(t, errors.Join(got.Stamp(s, at.X, at.Y), want.Stamp(s, at.X, at.Y)))
		}
		stamp(rapid.SampledFrom(targets).Draw(t, "target"), image.Point{})
		periods := rapid.IntRange(400, 1200).Draw(t, "periods of flight")
		for range rapid.IntRange(1, 4).Draw(t, "ships") {
			s := rapid.SampledFrom(ships).Draw(t, "ship")
			late := rapid.SampledFrom([]int{0, 0, 0, 12, 60}).Draw(t, "periods late")
			stamp(s.shape, s.velocity.Mul(-periods-late))
		}
		total := uint64(shipPeriod * (periods + 150)) // so that it is still a long run when they meet
		first := rapid.Uint64Range(0, total).Draw(t, "first call")
		for _, n := range []uint64{first, total - first} {
			must(t, errors.Join(got.Advance(context.Background(), n), want.Advance(context.Background(), n)))
			same(t, "cells", true, got.Equal(want))
		}
	})
}

const shipPeriod = 4

type ship struct {
	shape    life.Shape
	velocity image.Point // in a period
}

func shipOf(t *testing.T, s life.Shape) ship {
	identity, err := from(t, s, nil).Identify(t.Context(), shipPeriod)
	must(t, err)
	same(t, "kind", Spaceship, identity.Kind)
	return ship{s, identity.Displacement}
}
