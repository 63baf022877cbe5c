package life

import (
	"fmt"
	"image"
	"math"

	"github.com/life/life/internal/bridge"
)

// Stamp adds the cells of s that are not dead to the grid, with the shape's (0, 0) at (x, y).
// It moves cells only: the grid keeps its rule, topology and generation.
//
// With dead edges, the part that lands outside is dropped. With any other topology it wraps, and
// of a shape larger than the grid only a window of the grid's size at its top left is read.
// A grid may be stamped on itself.
func (g *Grid) Stamp(s Shape, x, y int) {
	g.check()
	direct := independent(s, g)
	if g.Topology == DeadEdges {
		s, x, y = Move(s, x, y), 0, 0
	}
	window := g.Bounds()
	if g.Topology != DeadEdges {
		window = shifted(window, s.Bounds().Min)
	}
	// The sums below could overflow, so whole laps of the grid are taken off both parts first.
	x, y = g.withinLaps(x, y)
	left, top := g.withinLaps(window.Min.X, window.Min.Y)
	var waiting []cell
	for p, state := range s.Live(window) {
		if at := p.Sub(window.Min).Add(image.Pt(x+left, y+top)); direct {
			g.Set(at.X, at.Y, state)
		} else {
			waiting = append(waiting, cell{at, state})
		}
	}
	for _, c := range waiting {
		g.Set(c.at.X, c.at.Y, c.state)
	}
}

// independent reports whether s is sure not to read g's cells, as a caller's own type might.
func independent(s Shape, g *Grid) bool {
	switch s := s.(type) {
	case Points:
		return true
	case *Grid:
		return !overlap(s.Cells, g.Cells)
	case *view:
		return independent(s.source, g)
	}
	return bridge.Knows(s)
}

// withinLaps returns small coordinates that act as the given ones do when added to any others.
func (g *Grid) withinLaps(x, y int) (int, int) {
	if len(g.Cells) == 0 {
		return 0, 0
	}
	// Every topology repeats after 2×Width×Height cells in each direction.
	period := 2 * len(g.Cells)
	return x % period, y % period
}

// Randomize replaces every cell with a random one, alive with probability density.
// A seed gives the same soup on every platform and in every release.
// It panics unless 0 ≤ density ≤ 1.
func (g *Grid) Randomize(seed uint64, density float64) {
	g.check()
	if !(density >= 0 && density <= 1) {
		panic(fmt.Sprintf("life: density %v is not between 0 and 1", density))
	}
	threshold := uint64(math.Ldexp(density, 53))
	state := splitMix(seed)
	for i := range g.Cells {
		state += goldenGamma
		g.Cells[i] = uint8((splitMix(state)>>11 - threshold) >> 63)
	}
	for i := range g.Age {
		g.Age[i] = uint16(g.Cells[i])
	}
}

const goldenGamma = 0x9e3779b97f4a7c15

// splitMix is the output function of SplitMix64 (Steele, Lea and Flood, 2014).
// Soups depend on it, so it can never change.
func splitMix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
