package census

import (
	"errors"
	"fmt"
	"math"
)

// Merge adds up results, and returns just what one run over all their soups would. It leaves them unchanged.
//
// It refuses results that have a soup in common, or that differ in root, rule or symmetry.
// Soups that none of them has are no error: see [Result.Gaps].
func Merge(results ...*Result) (*Result, error) {
	if len(results) == 0 {
		return nil, errors.New("census: there is nothing to merge")
	}
	for _, r := range results {
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("census: %w", err)
		}
	}
	sum := results[0].clone()
	for _, r := range results[1:] {
		if err := sum.checkAddable(r); err != nil {
			return nil, fmt.Errorf("census: %w", err)
		}
		sum.add(r)
	}
	return sum, nil
}

// checkAddable returns an error unless other is of the same census, with none of the same soups.
func (r *Result) checkAddable(other *Result) error {
	switch {
	case r.Root != other.Root:
		return fmt.Errorf("the roots differ: %q and %q", r.Root, other.Root)
	case r.Rule != other.Rule:
		return fmt.Errorf("the rules differ: %v and %v", r.Rule, other.Rule)
	case r.Symmetry != other.Symmetry:
		return fmt.Errorf("the symmetries differ: %s and %s", r.Symmetry, other.Symmetry)
	}
	if overlap, found := firstOverlap(r.Ranges, other.Ranges); found {
		return fmt.Errorf("the ranges of soups overlap, at %v", overlap)
	}
	for code, count := range other.Objects {
		if r.Objects[code] > math.MaxInt64-count {
			return fmt.Errorf("the count of %s is too large", code)
		}
	}
	return nil
}
