package analysis_test

import (
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
)

func TestFindEveryOrientationAndPhase(t *testing.T) {
	for _, wanted := range []*patterns.Pattern{patterns.Block, patterns.Beacon, patterns.Glider, patterns.LWSS, patterns.Pentadecathlon} {
		var all life.Points
		var want []life.Points
		for phase := range 15 {
			for i, turned := range life.Orientations(after(t, wanted, phase)) {
				cells := points(life.Move(turned, 0, 40*(8*phase+i)))
				all, want = append(all, cells...), append(want, cells)
			}
		}
		matches := must(analysis.Find(t.Context(), all, wanted, nil))
		for _, cells := range want {
			if !slices.ContainsFunc(matches, func(m analysis.Match) bool { return slices.Equal(m.Cells, cells) }) {
				t.Fatalf("%s was not found at %v", wanted.Name, cells)
			}
		}
		if len(matches) != len(want) {
			t.Errorf("%s was found %d times, want %d", wanted.Name, len(matches), len(want))
		}
	}
}

func TestFindCounts(t *testing.T) {
	for _, test := range []struct {
		name      string
		s, wanted life.Shape
		want      int
	}{
		{"one dead cell between", parse("2ob2o$2ob2o!"), patterns.Block, 2},
		{"touching by a corner", patterns.Beacon, patterns.Block, 0},
		{"part of a longer row", parse("4o!"), patterns.Blinker, 0},
		{"a shape that does not repeat", life.Rotate(patterns.Diehard, 1), patterns.Diehard, 1},
		{"a later generation of one", after(t, patterns.Diehard, 1), patterns.Diehard, 0},
		{"a mirror image that the rule tells apart", under("B2/S34H", parse("o$bo$2bo!")), parse("2bo$bo$o!"), 0},
		{"nothing to search", life.Points{}, patterns.Block, 0},
	} {
		if got := len(must(analysis.Find(t.Context(), test.s, test.wanted, nil))); got != test.want {
			t.Errorf("%s: %d matches, want %d", test.name, got, test.want)
		}
	}
}

func TestFindRefuses(t *testing.T) {
	for _, pair := range [][2]life.Shape{{blocks(40), patterns.Block}, {patterns.Block, blocks(40)}, {patterns.Block, life.Points{}}, {patterns.Block, nil}, {nil, patterns.Block}} {
		if matches, err := analysis.Find(t.Context(), pair[0], pair[1], nil); err == nil {
			t.Errorf("got %d matches, want an error", len(matches))
		}
	}
}
