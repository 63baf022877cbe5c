package kernel

import "math"

// UnsetBits describes the last state of a Generations rule as the kernels with dying states take it:
// element i is all ones unless that state, less one, has bit i.
func UnsetBits(states int) (unset [8][2]uint64) {
	last := states - 2
	for i := range unset {
		mask := uint64(^last>>i&1) * math.MaxUint64
		unset[i] = [2]uint64{mask, mask}
	}
	return unset
}
