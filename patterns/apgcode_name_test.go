package patterns

import (
	"testing"

	"github.com/life/life"
)

func TestEveryApgcodeReadsBackToTheSameObject(t *testing.T) {
	// None of these rules has all eight symmetries.
	lopsided := life.NewRule(func(n life.Neighborhood) bool { return n.At(-1, 0) && !n.At(0, -1) })
	for _, r := range []life.Rule{life.MustParseRule("B2/S34H"), life.MustParseRule("B245/S3H"), lopsided} {
		const maxPeriod = 12
		named := 0
		for seed := range uint64(300) {
			g := life.NewGrid(3, 3)
			g.Randomize(seed, 0.35)
			code, err := Apgcode(g, r, maxPeriod)
			if err != nil {
				continue
			}
			named++
			if again, err := Apgcode(parsed(t, code), r, maxPeriod); again != code {
				t.Errorf("under %v, %s reads back as %q, %v", r, code, again, err)
			}
		}
		if named < 5 {
			t.Errorf("only %d soups repeat under %v", named, r)
		}
	}
}
