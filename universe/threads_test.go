package universe_test

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"testing"

	"github.com/life/life"
	"github.com/life/life/universe"
)

// endingContext ends each time that it has been asked some number of times.
type endingContext struct {
	context.Context
	asked, period int
}

func (c *endingContext) Err() error {
	c.asked++
	if c.asked%c.period == 0 {
		return context.Canceled
	}
	return nil
}

// The soups are large enough for threads. A grid with room around them is the oracle.
func TestThreadsGiveTheCellsOfAGrid(t *testing.T) {
	if testing.Short() {
		t.Skip("needs large patterns")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, soup := range []struct {
		rule              string
		side, generations int
	}{
		{"B3/S23", 900, 101},
		{"B2-a/S12", 900, 62},
		{"345/2/4", 450, 83},
		{"R3,C0,M1,S14..23,B14..18,NM", 450, 20},
	} {
		const room = 128
		inner := life.NewGrid(soup.side, soup.side)
		inner.Randomize(1, 0.4)
		want := life.NewGrid(soup.side+2*room, soup.side+2*room)
		want.Rule, want.Age = life.MustParseRule(soup.rule), nil
		want.Stamp(inner, room, room)
		start := tilesOf(t, want)
		want.Advance(soup.generations)
		end := tilesOf(t, want)

		for _, threads := range []int{2, 3, 8} {
			runtime.GOMAXPROCS(threads)
			u, ctx := start.Clone(), &endingContext{Context: context.Background(), period: 50 * threads}
			for left := big.NewInt(int64(soup.generations)); left.Sign() > 0; {
				if err := u.AdvanceBig(ctx, left); err != nil && !errors.Is(err, context.Canceled) {
					t.Fatal(err)
				}
				left.Sub(big.NewInt(int64(soup.generations)), u.Generation())
			}
			end.SetGeneration(u.Generation())
			if !u.Equal(end) {
				t.Errorf("%s on %d threads has %v cells, want %v others", soup.rule, threads, u.Population(), end.Population())
			}
		}
	}
}

func tilesOf(t *testing.T, g *life.Grid) *universe.Universe {
	u, err := universe.From(g, &universe.Options{Engine: universe.Tiles})
	if err != nil {
		t.Fatal(err)
	}
	return u
}
