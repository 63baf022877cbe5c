package kernel

import "math"

// Unset describes the last state of a Generations rule to the kernels with dying states:
// element i is all ones unless that state, less one, has bit i.
type Unset [8][2]uint64

// UnsetBits returns the Unset of a rule with the given number of states.
func UnsetBits(states int) (unset Unset) {
	last := states - 2
	for i := range unset {
		mask := uint64(^last>>i&1) * math.MaxUint64
		unset[i] = [2]uint64{mask, mask}
	}
	return unset
}
