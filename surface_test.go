package life_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
)

var surfaceSpellings = []struct {
	text, canonical string
	width, height   int
	topology        life.Topology
}{
	{"", "", 0, 0, life.Torus},
	{":", "", 0, 0, life.Torus},
	{":P0,0", "", 0, 0, life.Torus},
	{":t12,7", ":T12,7", 12, 7, life.Torus},
	{" : T12, 7 ", ":T12,7", 12, 7, life.Torus},
	{":T12", ":T12,12", 12, 12, life.Torus},
	{":T12+5,7", ":T12+5,7", 12, 7, life.ShiftedTorus(5, 0)},
	{":T12,7-9", ":T12,7-2", 12, 7, life.ShiftedTorus(0, -2)},
	{":T12+12,7", ":T12,7", 12, 7, life.Torus},
	{":P12,7", ":P12,7", 12, 7, life.DeadEdges},
	{":K12,7", ":K12,7*", 12, 7, life.KleinBottleY},
	{":K12*,7", ":K12*,7", 12, 7, life.KleinBottleX},
	{":K12*-4,7", ":K12*+1,7", 12, 7, life.ShiftedKleinBottleX},
	{":K12*+12,7", ":K12*,7", 12, 7, life.KleinBottleX},
	{":K7,12*+1", ":K7,12*+1", 7, 12, life.ShiftedKleinBottleY},
	{":K12,7*+1", ":K12,7*", 12, 7, life.KleinBottleY},
	{":C12,7", ":C12,7", 12, 7, life.CrossSurface},
	{":T0,7", ":T0,7", 0, 7, life.Torus},
	{":p12,0", ":P12,0", 12, 0, life.DeadEdges},
	{":S12", ":S12", 12, 12, life.Sphere},
	{":T2000000000,1", ":T2000000000,1", 2000000000, 1, life.Torus},
}

func TestParseRuleAndSurface(t *testing.T) {
	for _, test := range surfaceSpellings {
		r, surface, err := life.ParseRuleAndSurface("HighLife" + test.text)
		want := []any{"B36/S23", life.Surface{Width: test.width, Height: test.height, Topology: test.topology}, test.canonical, nil}
		if diff := cmp.Diff(want, []any{r.String(), surface, surface.String(), err}); diff != "" {
			t.Errorf("%q (-want +got):\n%s", test.text, diff)
		}
	}
}

func TestParseRuleAndSurfaceRefuses(t *testing.T) {
	tests := []struct {
		suffix, cause string
		unsupported   bool
	}{
		{":X12", "P, T, K, C or S", false},
		{":T12x7", "not a side", false},
		{":T12,7,3", "not a side", false},
		{":T12+,7", "not a side", false},
		{":T-12,7", "side of 0", false},
		{":T2000000001,7", "at most", false},
		{":T99999999999999999999,7", "at most", false},
		{":T12+1,7+1", "one side only", false},
		{":T12*,7", "only a Klein bottle", false},
		{":P12+1,7", "can be shifted", false},
		{":K12*,7*", "cross-surface", false},
		{":K12*,7+1", "side with the *", false},
		{":S12,7", "square", false},
		{":C0,7", "side of 0", false},
		{":T0,7+1", "side of 0", false},
	}
	for _, test := range tests {
		_, _, err := life.ParseRuleAndSurface("B3/S23" + test.suffix)
		checkRuleRefusal(t, test.suffix, err, test.cause, test.unsupported)
	}
}

func ExampleParseRuleAndSurface() {
	rule, surface, err := life.ParseRuleAndSurface("23/36:k80*,50")
	if err != nil {
		panic(err)
	}
	g := life.NewGrid(surface.Width, surface.Height)
	g.Rule, g.Topology = rule, surface.Topology
	fmt.Println(g.Width, g.Height, g.Topology)
	fmt.Println(rule.String() + surface.String())
	// Output:
	// 80 50 KleinBottleX
	// B36/S23:K80*,50
}
