package rule

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func mustFunction(t *testing.T, states int, next func(*Probe) uint8) Spec {
	t.Helper()
	s, err := FromFunction(states, next)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLevelInvertsInputOrder(t *testing.T) {
	for level, offset := range InputOrder {
		if got := Level(offset.X, offset.Y); got != level {
			t.Errorf("Level%v = %d, want %d", offset, got, level)
		}
	}
}

func TestTreeAnswersAsItsFunction(t *testing.T) {
	functions := map[string]struct {
		states int
		next   func(*Probe) uint8
	}{
		"cyclic": {256, func(p *Probe) uint8 {
			if p.Count(p.At(0, 0)+1) > 0 {
				return p.At(0, 0) + 1
			}
			return p.At(0, 0)
		}},
		"sum of three": {11, func(p *Probe) uint8 { return (p.At(-1, -1) + 2*p.At(1, 0) + 3*p.At(0, 1)) % 11 }},
		"asks by turns": {6, func(p *Probe) uint8 {
			if p.Count(2) > 1 {
				return uint8(p.Count(p.At(0, 1))) % 6
			}
			return p.At(1, -1)
		}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for name, f := range functions {
		s := mustFunction(t, f.states, f.next)
		for range 5000 {
			var p Probe
			base := random.IntN(f.states)
			for level := range p.cells {
				p.cells[level] = uint8((base + random.IntN(11)) % f.states)
			}
			if got, want := s.Next(p.At), f.next(&p); got != want {
				t.Fatalf("%s: %v becomes %d, want %d", name, p.cells, got, want)
			}
		}
	}
}

func TestEqualBehaviourIsEqual(t *testing.T) {
	byCounting := mustFunction(t, 3, func(p *Probe) uint8 { return uint8(p.Count(2) % 3) })
	byReading := func(p *Probe) (count uint8) {
		for _, offset := range InputOrder[1:] {
			count += p.At(offset.X, offset.Y) / 2
		}
		return count
	}
	if mustFunction(t, 3, func(p *Probe) uint8 { return byReading(p) % 3 }) != byCounting {
		t.Error("two ways to say one rule differ")
	}
	if mustFunction(t, 3, func(p *Probe) uint8 { return byReading(p) % 8 % 3 }) == byCounting {
		t.Error("rules that differ in one case are equal")
	}
}

func TestTreesCollapseIntoTables(t *testing.T) {
	lopsided := NewTable(func(n int) bool { return n%7 == 3 })
	for _, want := range []Spec{{}, New(lopsided, 2), New(lopsided, 3), New(Conway, 4)} {
		if got := mustFunction(t, want.States(), func(p *Probe) uint8 { return want.Next(p.At) }); got != want {
			t.Errorf("a table with %d states did not come back as itself", want.States())
		}
	}
	almost := mustFunction(t, 3, func(p *Probe) uint8 {
		if p.Count(2) == 8 {
			return 2
		}
		return New(Conway, 3).Next(p.At)
	})
	if _, ok := almost.Table(); ok {
		t.Error("a rule that sees dying cells became a table")
	}
}

func TestFunctionMustReturnAState(t *testing.T) {
	_, err := FromFunction(3, func(p *Probe) uint8 { return p.At(0, 0) + 1 })
	if err == nil || !strings.Contains(err.Error(), "returned 3 for a cell in state 2") {
		t.Errorf("got %v", err)
	}
}
