package soup

import (
	"errors"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life/internal/kernel/kerneltest"
	"github.com/life/life/internal/object"
	"github.com/life/life/internal/reference"
	"github.com/life/life/internal/rule"
)

func goOn() error { return nil }

// A verdict is an outcome that outlives its report.
type verdict struct {
	Settled, Explosive bool
	Codes              []string
	Generations        int
}

func verdictOf(r *Runner, o *Outcome) verdict {
	v := verdict{Settled: o.Settled, Explosive: o.Explosive, Generations: o.Generations}
	for _, id := range o.Objects {
		v.Codes = append(v.Codes, r.Code(id))
	}
	slices.Sort(v.Codes)
	return v
}

// verdicts runs some soups in batches of a size.
func verdicts(t *testing.T, r *Runner, soups, batch int64) map[int64]verdict {
	all := map[int64]verdict{}
	for first := int64(0); first < soups; first += batch {
		err := r.Run(first, batch, goOn, func(o *Outcome) error {
			all[o.Number] = verdictOf(r, o)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// checkAsh fails unless cells are the verdict's objects.
func checkAsh(t *testing.T, table rule.Table, cells []image.Point, got verdict) {
	t.Helper()
	objects, ok := object.NewRule(table).Ash(cells, 0, 1<<20)
	want := verdict{Settled: ok, Generations: got.Generations}
	for _, o := range objects {
		want.Codes = append(want.Codes, o.Code)
	}
	slices.Sort(want.Codes)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestShortSoupsMatchTheReference(t *testing.T) {
	const soups, longest = 24, 160
	highLife := rule.FromCounts(1<<3|1<<6, 1<<2|1<<3)
	for _, table := range []rule.Table{rule.Conway, highLife} {
		checked := 0
		for number, got := range verdicts(t, NewRunner(table, "k_test", C1), soups, soups) {
			if !got.Settled || got.Generations > longest {
				continue
			}
			plane := reference.Plane{Cells: map[image.Point]bool{}}
			for _, cell := range Cells(AppendSeed(nil, "k_test", number), C1) {
				plane.Cells[cell] = true
			}
			for range got.Generations {
				plane = plane.Step(table)
			}
			cells := slices.Collect(maps.Keys(plane.Cells))
			object.Sort(cells)
			checkAsh(t, table, cells, got)
			checked++
		}
		if checked < 3 {
			t.Errorf("only %d soups were short enough", checked)
		}
	}
}

func TestOutcomesDependOnTheSoupAlone(t *testing.T) {
	soups := int64(200)
	if testing.Short() {
		soups = 12
	}
	want := verdicts(t, NewRunner(rule.Conway, "k_test", C1), soups, 1)
	kerneltest.Each(t, func(t *testing.T) {
		got := verdicts(t, NewRunner(rule.Conway, "k_test", C1), soups, soups)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-alone +together):\n%s", diff)
		}
	})
}

func TestLiftedShipsMissNoCollision(t *testing.T) {
	// A glider, a lightweight spaceship, a block, a blinker and an R-pentomino. Each is turned at random.
	pieces := []shape{{2, 4, 7}, {2, 4, 7}, {2, 4, 7}, {0b10010, 1, 0b10001, 0b1111}, {3, 3}, {7}, {6, 3, 2}}
	const spacing, longest = 14, 500
	scenes, lifted := 250, 0
	if testing.Short() {
		scenes = 20
	}
	random := rand.New(rand.NewPCG(1, 2))
	r, lists := NewRunner(rule.Conway, "", C1), object.NewRule(rule.Conway)
	r.emptySlots()
	s := &r.slots[0]
	for range scenes {
		s.empty()
		s.changes = 1
		var cells []image.Point
		for _, spot := range random.Perm(25)[:5] {
			piece := pieces[random.IntN(len(pieces))].appendCells(nil, image.Point{})
			turn := lists.Symmetries()[random.IntN(8)]
			corner := middle.Add(image.Pt(spot%5*spacing+random.IntN(4), spot/5*spacing+random.IntN(4)))
			for _, cell := range piece {
				cell = turn.Apply(cell).Add(corner)
				s.toggle(&shape{1}, image.Pt(1, 1), cell)
				cells = append(cells, cell)
			}
		}
		for r.prepare(s) {
			r.round()
		}
		if !r.outcome.Settled || r.outcome.Generations > longest {
			continue
		}
		lifted += len(s.ships)
		object.Sort(cells)
		for range r.outcome.Generations {
			cells = lists.Step(cells, 0)
		}
		checkAsh(t, rule.Conway, cells, verdictOf(r, &r.outcome))
	}
	if lifted < scenes/2 {
		t.Errorf("only %d ships were lifted in %d scenes", lifted, scenes)
	}
}

func TestSoupsThatExplodeAreGivenUp(t *testing.T) {
	seeds := rule.FromCounts(1<<2, 0)
	if got := verdicts(t, NewRunner(seeds, "k_test", D8One), 1, 1)[0]; got.Settled || !got.Explosive {
		t.Errorf("got %v under Seeds", got)
	}
}

func TestARunStopsAndTheNextStartsClean(t *testing.T) {
	r, stop := NewRunner(rule.Conway, "k_test", C1), errors.New("stop")
	want := verdicts(t, r, 8, 8)
	if err := r.Run(0, 1e9, func() error { return stop }, func(*Outcome) error { return nil }); !errors.Is(err, stop) {
		t.Fatalf("got %v, want the poll's error", err)
	}
	if diff := cmp.Diff(want, verdicts(t, r, 8, 8)); diff != "" {
		t.Error(diff)
	}
}

func TestFamiliarSoupsAllocateNothing(t *testing.T) {
	r := NewRunner(rule.Conway, "k_test", C1)
	run := func() { _ = r.Run(0, 10, goOn, func(*Outcome) error { return nil }) }
	if allocations := testing.AllocsPerRun(2, run); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkRun(b *testing.B) {
	r := NewRunner(rule.Conway, "k_benchmark", C1)
	bands := 0
	poll := func() error {
		bands += workPerPoll
		return nil
	}
	if err := r.Run(0, int64(b.N), poll, func(*Outcome) error { return nil }); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(bands)/float64(b.N), "bands/soup")
}
