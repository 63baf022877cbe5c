package analysis_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
)

// tenCells is the smallest pattern that grows for ever, found by Paul Callahan.
var tenCells = parse("6bo$4bob2o$4bobo$4bo$2bo$obo!")

func emitters(r *analysis.Result) (text []string) {
	for _, e := range r.Emitters {
		text = append(text, fmt.Sprint(e.Kind, " ", e.Period, e.Displacement, analysis.Count(e.Output)))
	}
	return text
}

func TestEmitters(t *testing.T) {
	const gosper = "gun 30 (0,0) map[xq4_153:1]"
	for _, test := range []struct {
		name  string
		shape life.Shape
		want  []string
	}{
		{"rake", patterns.SpaceRake, []string{"puffer 20 (10,0) map[xq4_153:1]"}},
		{"blinker puffer", patterns.BlinkerPuffer, []string{"puffer 8 (-4,0) map[xp2_7:1]"}},
		{"gun by an oscillator", life.Union(patterns.GosperGun, life.Move(patterns.FigureEight, 0, -20)), []string{gosper}},
		{"gun behind a block", life.Union(patterns.GosperGun, life.Move(patterns.Block, 314, 300)), []string{gosper}},
		{"gun in a negative", under("B0123478/S01234678", patterns.GosperGun), []string{gosper}},
		{"two guns", life.Union(patterns.GosperGun, life.Move(patterns.GosperGun, 0, 40)), []string{"gun 30 (0,0) map[xq4_153:2]"}},
		{"gun and puffer", life.Union(patterns.GosperGun, life.Move(patterns.BlinkerPuffer, -40, -60)), []string{"puffer 8 (-4,0) map[xp2_7:1]", gosper}},
	} {
		if got := emitters(analyze(t, test.shape, 0)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSwitchEngines(t *testing.T) {
	one := analyze(t, tenCells, 0)
	if analysis.CommonName(one.Code) != "block-laying switch engine" || one.Period != 288 || len(one.Emitters[0].Output) != 8 {
		t.Errorf("got %s, %q", one.Code, emitters(one))
	}
	if testing.Short() {
		return
	}
	two := analyze(t, life.Union(tenCells, life.Move(life.Rotate(tenCells, 2), 1000, 0)), 0)
	if len(two.Emitters) != 2 || two.Code[:11] != "yl144_1_32_" {
		t.Errorf("got %s, %q", two.Code, emitters(two))
	}
}

// A gun or a puffer runs regularly for a long time, until it or its output meets something far away.
func TestGrowthThatMayEnd(t *testing.T) {
	const far, enoughWork = 1_000_000, 3e6
	for name, test := range map[string]struct{ emitter, other life.Shape }{
		"a block in the puffer's way": {patterns.BlinkerPuffer, life.Move(patterns.Block, -far, 2)},
		"a block in the stream's way": {patterns.GosperGun, life.Move(patterns.Block, far+14, far)},
		"a glider aimed at the gun":   {patterns.GosperGun, life.Move(patterns.Glider, 10-far, -far)},
		"a glider aimed at the trail": {patterns.BlinkerPuffer, life.Move(patterns.Glider, -2*far, -far)},
		"streams that will cross":     {patterns.GosperGun, life.Move(life.FlipX(patterns.GosperGun), far, 0)},
	} {
		if r := analyze(t, life.Union(test.emitter, test.other), enoughWork); r.Kind != patterns.Unknown {
			t.Errorf("%s: got %s after %d generations", name, r.Kind, r.GenerationsRun)
		}
		harmless := life.Move(test.other, -3*far, 5*far)
		if r := analyze(t, life.Union(test.emitter, harmless), enoughWork); r.Emitters == nil {
			t.Errorf("%s, but moved aside: got %s", name, r.Kind)
		}
	}
}
