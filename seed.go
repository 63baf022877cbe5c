package life

import (
	"fmt"
	"math"
)

// Randomize replaces every cell with a random one, alive with probability density.
// A seed gives the same soup on every platform and in every release.
// It panics unless 0 ≤ density ≤ 1.
func (g *Grid) Randomize(seed uint64, density float64) {
	g.check()
	if !(density >= 0 && density <= 1) {
		panic(fmt.Sprintf("life: density %v is not between 0 and 1", density))
	}
	const precision = 53 // the bits of a float64's fraction
	threshold := uint64(math.Ldexp(density, precision))
	state := splitMix(seed)
	for i := range g.Cells {
		state += goldenGamma
		random := splitMix(state) >> (64 - precision)
		g.Cells[i] = uint8((random - threshold) >> 63) // 1 if random < threshold, with no branch
	}
	for i := range g.Age {
		g.Age[i] = uint16(g.Cells[i])
	}
}

// goldenGamma is the step of SplitMix64's state.
const goldenGamma = 0x9e3779b97f4a7c15

// splitMix is the output function of SplitMix64 (Steele, Lea and Flood, 2014).
// Soups depend on it, so it can never change.
func splitMix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
