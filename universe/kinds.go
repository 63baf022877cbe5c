package universe

import (
	"github.com/life/life"
	"github.com/life/life/internal/hashlife"
	"github.com/life/life/internal/pace"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/tiles"
)

// allKinds lists the engines, the better ones first. Nothing else in this package names one.
var allKinds = []*plane.Kind{&tiles.Kind, &hashlife.Kind}

// kinds are the engines for one rule. One of the two may be nil.
type kinds struct{ stepping, jumping *plane.Kind }

// kindsFor returns the first engine that steps a rule, and the first that jumps it.
func kindsFor(r life.Rule) (kinds, error) {
	var found kinds
	for _, kind := range allKinds {
		slot := &found.stepping
		if kind.Jumps {
			slot = &found.jumping
		}
		if *slot == nil && kind.Runs(rule.Spec(r)) {
			*slot = kind
		}
	}
	if found == (kinds{}) {
		return found, unsupported(r.String() + " is a Generations rule, which runs only on a bounded grid")
	}
	return found, nil
}

// both reports whether there is a choice.
func (k kinds) both() bool { return k.stepping != nil && k.jumping != nil }

func (k kinds) newPacer(clock pace.Clock) pace.Pacer {
	if k.stepping == nil {
		return pace.New(clock, plane.Kind{})
	}
	return pace.New(clock, *k.stepping)
}
