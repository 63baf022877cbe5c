package life_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/life/life"
)

// This is WireWorld, in which electrons with a head and a tail run along wires.
func ExampleNewStateRule() {
	const empty, head, tail, wire = 0, 1, 2, 3
	rule, err := life.NewStateRule(4, func(n life.StateNeighborhood) uint8 {
		heads := n.Count(head)
		if n.Center() == wire && (heads == 1 || heads == 2) {
			return head
		}
		return []uint8{empty: empty, head: tail, tail: wire, wire: wire}[n.Center()]
	})
	fmt.Println(rule, err)
	// Output: WireWorld <nil>
}

// Under this rule everything falls by a cell in each generation.
func ExampleStateNeighborhood_State() {
	g := life.NewGrid(2, 3)
	g.Rule, _ = life.NewStateRule(256, func(n life.StateNeighborhood) uint8 { return n.State(0, -1) })
	g.Set(1, 0, 200)
	g.Advance(2)
	fmt.Println(g.Get(1, 0), g.Get(1, 2))
	// Output: 0 200
}

func TestRulesWithStatesFollowTheirDefinitions(t *testing.T) {
	for _, test := range []struct {
		rule, picture string
		want          uint8
	}{
		{"WireWorld", "110 030 002", 1},
		{"WireWorld", "111 030 000", 3},
		{"WireWorld", "100 000 000", 0},
		{"WireWorld", "900 030 000", 1}, // a number that is no state counts as 1
		{"Immigration", "122 000 000", 2},
		{"Immigration", "100 002 010", 1},
		{"Immigration", "110 020 000", 2},
		{"Immigration", "112 020 002", 0},
		{"QuadLife", "124 000 000", 3},
		{"QuadLife", "404 000 010", 4},
		{"QuadLife", "120 000 000", 0},
		{"QuadLife", "124 030 000", 3},
		{"LifeHistory/7", "135 020 246", 1},
		{"LifeHistory/7", "135 040 000", 3},
		{"LifeHistory/7", "130 050 000", 5},
		{"LifeHistory/7", "130 050 006", 4},
		{"LifeHistory/7", "130 010 060", 2},
		{"LifeHistory/7", "124 030 000", 4},
		{"LifeHistory/7", "111 060 000", 6},
		{"B2/SHistory/7", "150 000 000", 1},
	} {
		digits := strings.ReplaceAll(test.picture, " ", "")
		got := life.MustParseRule(test.rule).Next(func(dx, dy int) uint8 { return digits[3*(dy+1)+dx+1] - '0' })
		if got != test.want {
			t.Errorf("under %s, %s becomes %d, want %d", test.rule, test.picture, got, test.want)
		}
	}
}

func TestStateRuleIsAValue(t *testing.T) {
	brain, err := life.NewStateRule(3, func(n life.StateNeighborhood) uint8 {
		if n.Center() == 0 && n.Count(1) != 2 {
			return 0
		}
		return (n.Center() + 1) % 3
	})
	if err != nil || brain != life.MustParseRule("Brian's Brain") {
		t.Errorf("Brian's Brain as a function is %v, %v", brain, err)
	}

	sum, _ := life.NewStateRule(30, func(n life.StateNeighborhood) uint8 { return (n.State(-1, 0) + n.State(1, 1)) % 30 })
	wrapped, err := life.NewStateRule(30, func(n life.StateNeighborhood) uint8 { return sum.Next(n.State) })
	if err != nil || wrapped != sum {
		t.Errorf("a rule that asks another differs from it: %v", err)
	}
	text, _ := json.Marshal(sum)
	var back life.Rule
	if err := json.Unmarshal(text, &back); err != nil || back != sum || back.States() != 30 {
		t.Errorf("%s came back as another rule: %v", text, err)
	}
}

func TestNewStateRuleRefuses(t *testing.T) {
	five := func(life.StateNeighborhood) uint8 { return 5 }
	for states, want := range map[int]string{1: "from 2 to 256", 257: "from 2 to 256", 5: "returned 5"} {
		if _, err := life.NewStateRule(states, five); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %d states: got %v, want an error about %q", states, err, want)
		}
	}
}

func TestZeroStateNeighborhoodIsEmpty(t *testing.T) {
	var n life.StateNeighborhood
	if n.Center() != 0 || n.State(1, -1) != 0 || n.Count(0) != 8 {
		t.Error("it has a cell that is not in state 0")
	}
}

func TestTooLargeAFunctionIsRefusedAtOnce(t *testing.T) {
	calls := 0
	_, err := life.NewStateRule(8, func(n life.StateNeighborhood) (highest uint8) {
		calls++
		for i := range 9 {
			highest = max(highest, n.State(i%3-1, i/3-1))
		}
		return highest
	})
	if err == nil || !strings.Contains(err.Error(), "too large") || calls > 1000 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}
