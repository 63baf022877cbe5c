package analysis

import (
	"cmp"
	"image"
	"slices"

	"github.com/life/life/internal/object"
	"github.com/life/life/patterns"
)

// Growth is proved in three steps.
//
//  1. Two generations, a period apart, are compared (compare.go). The cells that are back in the
//     second, all moved alike, are run alone. If they give themselves and something more, they are
//     a source: a gun or a puffer, with the output that it has made so far.
//  2. Its output must be ash, and must never come back to it (source.go).
//  3. Everything else must be ash too, and no source, nor anything that it will ever make, may
//     meet that or another source (here).

// longestPeriod bounds the period of a source, so that products of velocities fit an int64.
const longestPeriod = 1 << 20

// ashEffort is the effort to give to a proof of ash beside a source. It grows as the run does,
// so that objects of any period are proved in the end.
func ashEffort(now int) int { return 64 + now/ashWork }

// growing returns the result for cells that are guns, puffers and ash, or nil if they may not be.
// The population has lately grown alike in every populationPeriod.
func (a *analyzer) growing(cells []image.Point, now, populationPeriod int) *Result {
	u := a.universeOf(cells, now)
	longest := min(mostMultiples*populationPeriod, now/2, longestPeriod)
	for period := populationPeriod; period <= longest; period += populationPeriod {
		a.advance(u, populationPeriod)
		sources := a.findSources(a.compare(cells, a.list(u), now, period))
		if len(sources) > 0 && a.provedApart(cells, now, sources) {
			return a.describeGrowth(sources)
		}
	}
	return nil
}

// findSources returns the sources that a comparison shows, at most one for each velocity.
func (a *analyzer) findSources(c *comparison) (sources []*source) {
	addFirst := func(displacements ...image.Point) bool {
		for _, displacement := range displacements {
			if s := a.sourceMovedBy(c, displacement); s != nil {
				sources = append(sources, s)
				return true
			}
		}
		return false
	}
	// Each source takes its cells out of the comparison, so that the next one stands out.
	for found := true; found; {
		found = addFirst(c.likelyDisplacements()...)
	}
	addFirst(image.Point{}) // guns come last, since they take all that stands still
	if len(sources) == 0 {
		addFirst(c.shipMoves...) // a puffer may look like plain ships for a moment
	}
	return sources
}

// provedApart reports whether the sources go on for ever as they have begun, with all other cells ash.
func (a *analyzer) provedApart(cells []image.Point, now int, sources []*source) bool {
	axes := axesFor(sources)
	rest := cells
	for _, s := range sources {
		if !a.provedAlone(s, axes) {
			return false
		}
		rest = without(rest, without(s.cells, cellsOf(s.copies(0), now)))
	}
	ash, ok := a.ash(rest, now, ashEffort(now))
	if !ok {
		return false
	}
	for _, t := range ash {
		region := t.regionFrom(now, axes)
		for _, s := range sources {
			if !s.apart(region) && !contains(s.cells, t.at(now)) {
				return false
			}
		}
	}
	for i, s := range sources {
		for _, other := range sources[:i] {
			if slices.ContainsFunc(other.regions, func(r region) bool { return !s.apart(r) }) {
				return false
			}
		}
	}
	return a.err == nil
}

// axesFor returns the axes along which to tell things apart: the main ones, and one across each line of output.
func axesFor(sources []*source) []image.Point {
	const longestAxis = 1 << 10 // keeps products within an int64
	axes := slices.Clone(object.MainAxes[:])
	for _, s := range sources {
		for _, stream := range s.streams {
			t := stream.oldest
			line := s.displacement.Sub(t.Displacement.Mul(s.period / t.Period()))
			if line == (image.Point{}) {
				continue
			}
			across := image.Pt(line.Y, -line.X).Div(gcd(line.X, line.Y))
			known := slices.Contains(axes, across) || slices.Contains(axes, across.Mul(-1))
			if !known && dot(across, across) <= longestAxis*longestAxis {
				axes = append(axes, across)
			}
		}
	}
	return axes
}

// describeGrowth returns the result for proved sources, or nil if a limit is reached.
func (a *analyzer) describeGrowth(sources []*source) *Result {
	a.renewWork()
	result := &Result{Kind: patterns.Gun, Growth: Linear}
	var motions []motion
	populations := make([]int64, codeGenerations)
	for _, s := range sources {
		a.dropBystanders(s)
		emitter := a.emitterOf(s)
		if emitter.Kind == patterns.Puffer {
			result.Kind = patterns.Puffer
		}
		result.Emitters = append(result.Emitters, emitter)
		motions = append(motions, motion{emitter.Displacement, emitter.Period})
		a.addPopulations(populations, s)
	}
	if a.err != nil {
		return nil
	}
	slices.SortFunc(result.Emitters, func(a, b Emitter) int {
		return cmp.Or(cmp.Compare(a.Period, b.Period), rowOrder(a.Displacement, b.Displacement))
	})
	whole, _ := combined(motions)
	result.Period, result.Displacement = whole.period, whole.displacement
	if whole.period > 0 && whole.period <= codeGenerations/2 {
		result.Code = linearGrowthCode(populations)
	}
	return result
}
