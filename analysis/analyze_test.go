package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string) *patterns.Pattern { return must(patterns.Parse(text)) }

func under(rule string, s life.Shape) *patterns.Pattern {
	p := patterns.From(s)
	p.Rule, p.Surface = must(life.ParseRule(rule)), life.Surface{}
	return p
}

func analyze(t *testing.T, s life.Shape, maxWork int64) *analysis.Result {
	t.Helper()
	result, err := analysis.Analyze(t.Context(), s, &analysis.Options{MaxWork: maxWork})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func points(s life.Shape) (cells life.Points) {
	for cell := range s.Live(s.Bounds()) {
		cells = append(cells, cell)
	}
	return cells
}

func after(t *testing.T, s life.Shape, generations int) *universe.Universe {
	t.Helper()
	u := must(universe.From(s, nil))
	if err := u.Advance(t.Context(), uint64(generations)); err != nil {
		t.Fatal(err)
	}
	return u
}

func TestCatalogue(t *testing.T) {
	for _, p := range patterns.All() {
		want, _ := patterns.FactsOf(p.Name)
		if p.Rule.States() > 2 || want.Kind == patterns.Replicator || testing.Short() && want.Lifespan > 2000 {
			continue
		}
		r := analyze(t, p, 0)
		got := patterns.Facts{Kind: r.Kind, Period: r.Period, Displacement: r.Displacement, Lifespan: r.Lifespan}
		if got != want {
			t.Errorf("%s is %+v, want %+v", p.Name, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for _, test := range []struct {
		name  string
		shape life.Shape
		want  string // kind, period, lifespan and objects
	}{
		{"nothing", life.Points{}, "empty 0 0 map[]"},
		{"one cell", parse("o!"), "predecessor 0 1 map[]"},
		{"three cells of a block", parse("2o$o!"), "predecessor 0 1 map[xs4_33:1]"},
		{"bi-block", parse("2ob2o$2ob2o!"), "still life 1 0 map[xs4_33:2]"},
		{"two periods", life.Union(patterns.Blinker, life.Move(patterns.Pentadecathlon, 0, 20)), "oscillator 30 0 map[xp15_4r4z4r4:1 xp2_7:1]"},
		{"a glider leaves a block", life.Union(patterns.Block, life.Move(patterns.Glider, 5, 5)), "predecessor 0 0 map[xq4_153:1 xs4_33:1]"},
	} {
		r := analyze(t, test.shape, 0)
		if got := fmt.Sprint(r.Kind, " ", r.Period, r.Lifespan, analysis.Count(r.Objects)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

// The population is constant for as long as the glider is on its way.
func TestDistantCollision(t *testing.T) {
	near := analyze(t, life.Union(patterns.Glider, life.Move(patterns.Block, 10, 10)), 0)
	far := analyze(t, life.Union(patterns.Glider, life.Move(patterns.Block, 1010, 1010)), 0)
	if near.Lifespan == 0 || far.Lifespan != near.Lifespan+4000 {
		t.Errorf("the lifespans are %d and %d, want them 4000 apart", near.Lifespan, far.Lifespan)
	}
}

// The ship and the oscillator are their own ash from the start, and as they were after a spark between them.
func TestBrushingPastCounts(t *testing.T) {
	for distance := 30; distance < 150; distance += 30 { // the spark falls between different counts of the population
		p := patterns.From(life.Union(life.Move(patterns.LWSS, distance, -9), after(t, patterns.Pentadecathlon, 2)))
		r := analyze(t, p, 0)
		if want := 2*distance + 4; r.Lifespan != want {
			t.Errorf("from %d cells away, the lifespan is %d, want %d", distance, r.Lifespan, want)
		}
		checkLifespan(t, p, r)
	}
}

// ashAt runs each object of a result alone, forwards or backwards, to a generation.
func ashAt(t *testing.T, p *patterns.Pattern, r *analysis.Result, generation int) life.Points {
	var cells life.Points
	for _, o := range r.Objects {
		alone := under(p.Rule.String(), o.Cells)
		alone.Generation = new(big.Int).Add(p.Generation, big.NewInt(int64(r.Lifespan)))
		moved := after(t, alone, generation-r.Lifespan+o.Period)
		cells = append(cells, points(life.Move(moved, -o.Displacement.X, -o.Displacement.Y))...)
	}
	return points(cells)
}

func checkLifespan(t *testing.T, p *patterns.Pattern, r *analysis.Result) {
	t.Helper()
	for _, generation := range []int{r.Lifespan - 1, r.Lifespan, r.Lifespan + 1, r.GenerationsRun + 1001} {
		if generation < 0 {
			continue
		}
		isAsh := slices.Equal(points(after(t, p, generation)), ashAt(t, p, r, generation))
		if isAsh != (generation >= r.Lifespan) {
			t.Errorf("under %v, %v has lifespan %d, but being its ash at %d is %v", p.Rule, points(p), r.Lifespan, generation, isAsh)
		}
	}
}

func TestSoupsBecomeTheirAsh(t *testing.T) {
	soups := 12
	if testing.Short() {
		soups = 3
	}
	for _, rule := range []string{"B3/S23", "B36/S125", "B2/S34H", "B2-a/S12", "B0123478/S01234678", "B01245/S0125"} {
		settled := 0
		for seed := range soups {
			soup := life.NewGrid(6, 6)
			soup.Randomize(uint64(seed), 0.5)
			soup.Generation = uint64(seed)
			p := under(rule, soup)
			if r := analyze(t, p, 2e6); r.Kind != patterns.Unknown && r.Emitters == nil {
				checkLifespan(t, p, r)
				settled++
			}
		}
		if settled == 0 {
			t.Errorf("no soup settled under %s", rule)
		}
	}
}

func TestStats(t *testing.T) {
	for _, test := range []struct {
		shape life.Shape
		want  string
	}{
		{patterns.Block, "0.00 0.00 B/S3 B345678/S012345678"},
		{patterns.Blinker, "4.00 0.80 B3/S2 B345678/S02345678"},
		{patterns.Beacon, "2.00 0.25 B3/S23 B35678/S01235678"},
		{under("B0123478/S01234678", patterns.Blinker), "4.00 0.80 B07/S678 B01234578/S01234678"},
		{under("B2/S34H", parse("2bo$bo$o!")), "7.50 1.00 <nil> <nil>"},
	} {
		s := analyze(t, test.shape, 0).Stats
		if got := fmt.Sprintf("%.2f %.2f %v %v", s.Heat, s.Volatility, s.MinRule, s.MaxRule); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

// The range of rules must be exact: adding or removing one condition keeps a shape's run just when the range says so.
func TestRuleRange(t *testing.T) {
	for _, p := range []*patterns.Pattern{patterns.Toad, patterns.LWSS, patterns.Tumbler} {
		r := analyze(t, p, 0)
		least, greatest := r.Stats.MinRule.String(), r.Stats.MaxRule.String()
		for _, rule := range []string{least, greatest} {
			if got := analyze(t, under(rule, p), 0); got.Code != r.Code || got.Stats.Heat != r.Stats.Heat {
				t.Errorf("%s is %s under %s", p.Name, got.Code, rule)
			}
		}
		_, survival, _ := strings.Cut(greatest, "/")
		for _, count := range "012345678" {
			wider := under(greatest+string(count), p)
			if !strings.ContainsRune(survival, count) && slices.Equal(points(after(t, wider, r.Period)), points(after(t, p, r.Period))) {
				t.Errorf("%s also runs with S%c", p.Name, count)
			}
		}
	}
}

// blocks returns a macrocell pattern of 4^(level-3) blocks.
func blocks(level int) *patterns.Pattern {
	text := "[M2]\n**$**$\n"
	for l := 4; l <= level; l++ {
		text += fmt.Sprintln(l, l-3, l-3, l-3, l-3)
	}
	return parse(text)
}

func TestHugePatternIsNotListed(t *testing.T) {
	r, err := analysis.Analyze(t.Context(), blocks(40), &analysis.Options{MaxMemory: 1 << 20})
	if err != nil || r.Kind != patterns.StillLife || r.Objects != nil {
		t.Errorf("got %+v, %v", r, err)
	}
	far := life.Move(patterns.Glider, 1<<30, 0)
	if r := analyze(t, far, 0); r.Kind != patterns.Spaceship || r.Displacement != image.Pt(1, 1) {
		t.Errorf("a distant glider is %+v", r)
	}
}

func TestLimits(t *testing.T) {
	first, second := analyze(t, patterns.HighLifeReplicator, 1e6), analyze(t, patterns.HighLifeReplicator, 1e6)
	if first.Kind != patterns.Unknown || first.GenerationsRun == 0 || first.GenerationsRun != second.GenerationsRun {
		t.Errorf("a replicator is %+v, and then %+v", first, second)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := analysis.Analyze(cancelled, patterns.Acorn, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}
	small := &analysis.Options{MaxMemory: 256 << 10}
	if _, err := analysis.Analyze(t.Context(), under("B2/S", patterns.Acorn), small); !errors.Is(err, universe.ErrMemoryLimit) {
		t.Errorf("an explosion in little memory gave %v", err)
	}
	if _, err := analysis.Analyze(t.Context(), under("B2/S/C3", patterns.Block), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a Generations rule gave %v", err)
	}
	for _, o := range []analysis.Options{{MaxWork: -1}, {MaxMemory: 1}} {
		if _, err := analysis.Analyze(t.Context(), patterns.Block, &o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}
