package patterns

import (
	"image/color"
	"slices"

	"github.com/life/life"
	"github.com/life/life/internal/notation"
	"github.com/life/life/internal/rule"
)

// A NamedRule is a rule and what its file says beside it. A [life.Rule] alone is only behaviour.
type NamedRule struct {
	Rule life.Rule

	// Name is what reports and files call the rule, such as "Langtons-Loops" or "B3/S23".
	Name string

	// StateNames and Colors are nil, or have an entry for each state.
	// A state that has no name or no colour has the zero value.
	StateNames []string
	Colors     []color.RGBA

	source ruleSource
}

// A ruleSource is the @TABLE or @TREE section that a rule was compiled from.
// It is shorter and plainer than any that could be made from the rule.
type ruleSource struct {
	rule    life.Rule
	section string
}

// Equal reports whether the two have the same fields. It lets go-cmp compare them.
func (n NamedRule) Equal(other NamedRule) bool {
	sameLooks := slices.Equal(n.StateNames, other.StateNames) && slices.Equal(n.Colors, other.Colors)
	return n.Rule == other.Rule && n.Name == other.Name && sameLooks
}

// NamedRule returns p.Rule with its name, state names and colours. Those that a file gave hold only
// while p.Rule is the rule that they came with. The name is never empty: a rule that has none
// is named by its spelling, and a table by its hash.
func (p *Pattern) NamedRule() NamedRule {
	if p == nil {
		panic(errNilPattern)
	}
	if p.named == nil || p.named.Rule != p.Rule {
		return NamedRule{Rule: p.Rule}.completed()
	}
	return p.named.completed()
}

// SetNamedRule sets p.Rule, and keeps a copy of the rest beside it. A grid or a universe holds only
// the rule, so use it after [From] to give a result the names and colours of the pattern that it came from.
func (p *Pattern) SetNamedRule(n NamedRule) {
	if p == nil {
		panic(errNilPattern)
	}
	n.StateNames, n.Colors = slices.Clone(n.StateNames), slices.Clone(n.Colors)
	p.Rule = n.Rule
	p.named = &n
}

// completed returns a copy with an entry for each state, and with the usual values for the fields that are empty.
func (n NamedRule) completed() NamedRule {
	if n.Name == "" {
		n.Name = usualName(n.Rule)
	}
	stateNames, colors := usualLooks(n.Rule)
	n.StateNames = forEachState(n.Rule, n.StateNames, stateNames)
	n.Colors = forEachState(n.Rule, n.Colors, colors)
	return n
}

// forEachState returns a copy of given, or else of usual, that is as long as the rule has states. With neither it is nil.
func forEachState[T any](r life.Rule, given, usual []T) []T {
	if len(given) == 0 {
		given = usual
	}
	if len(given) == 0 {
		return nil
	}
	all := make([]T, r.States())
	copy(all, given)
	return all
}

// usualName returns what to call a rule that no file has named. A History rule has the name that Golly gives it.
func usualName(r life.Rule) string {
	base, isHistory := rule.Spec(r).HistoryBase()
	switch {
	case !isHistory:
		return notation.ShortName(rule.Spec(r))
	case base == rule.Conway:
		return "LifeHistory"
	}
	return notation.Spell(rule.New(base, 2)) + "History"
}

func isHistory(r life.Rule) bool {
	_, ok := rule.Spec(r).HistoryBase()
	return ok
}

// usualLooks returns the state names and colours of a rule that is built in. They are shared, and must not be changed.
func usualLooks(r life.Rule) (stateNames []string, colors []color.RGBA) {
	var (
		none   = color.RGBA{}
		red    = color.RGBA{0xe5, 0x48, 0x4d, 0xff}
		orange = color.RGBA{0xd9, 0x82, 0x2b, 0xff}
		yellow = color.RGBA{0xe0, 0xb4, 0x00, 0xff}
		green  = color.RGBA{0x30, 0xa4, 0x6c, 0xff}
		blue   = color.RGBA{0x3e, 0x8e, 0xf7, 0xff}
		navy   = color.RGBA{0x2b, 0x3f, 0x8c, 0xff}
		violet = color.RGBA{0xb0, 0x7c, 0xe8, 0xff}
		gray   = color.RGBA{0x80, 0x80, 0x80, 0xff}
	)
	if isHistory(r) {
		return []string{"never alive", "alive", "once alive", "marked, alive", "marked, dead", "alive from the start", "wall"},
			[]color.RGBA{none, green, navy, violet, red, yellow, gray}
	}
	const mostBuiltInStates = 5
	if _, isTable := rule.Spec(r).Tree(); !isTable || r.States() > mostBuiltInStates {
		return nil, nil
	}
	switch notation.ShortName(rule.Spec(r)) {
	case wireWorld:
		return []string{"empty", "head", "tail", "wire"}, []color.RGBA{none, blue, red, orange}
	case "Immigration":
		return []string{"dead", "red", "blue"}, []color.RGBA{none, red, blue}
	case "QuadLife":
		return []string{"dead", "red", "blue", "green", "yellow"}, []color.RGBA{none, red, blue, green, yellow}
	}
	return nil, nil
}

const wireWorld = "WireWorld"
