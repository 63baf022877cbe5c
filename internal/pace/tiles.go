package pace

import (
	"math"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
)

// A tileModel foresees the time that tiles take.
type tileModel struct {
	stride    int
	tileBytes float64

	totalTime     nanoseconds // spent in tiles in all
	measuredVisit nanoseconds // or 0 before the first
	generations   float64     // that either engine has run

	load       plane.Load // the latest measurement, from either engine
	firstAwake float64    // at the first one
	growth     float64    // the share by which the tiles awake have risen in each generation since then
	settling   bool       // the work is shrinking, so HashLife would learn what it never needs again
}

// size returns how many tiles of two states one of these counts for, where a cost has to be guessed.
func (m *tileModel) size() float64 { return max(math.Floor(m.tileBytes/plainTileBytes), 1) }

// visitTime returns the time of stepping one tile.
func (m *tileModel) visitTime() nanoseconds {
	if m.measuredVisit == 0 {
		return m.size() * (visitFixedTime + visitVectorTime/float64(kernel.Active.Width()))
	}
	return m.measuredVisit
}

// overhead returns what a pass costs beside its visits, in visits.
func overhead(tiles float64) float64 { return passVisits + tiles/glancesPerVisit }

// timeFor returns what tiles would take for some generations, in passes of a stride.
func (m *tileModel) timeFor(generations float64, stride int) nanoseconds {
	passes := max(generations/float64(stride), 1)
	return passes * (m.load.Awake + overhead(m.load.Tiles)) * m.visitTime()
}

// changeTime returns the time of moving the cells to the other engine.
func (m *tileModel) changeTime() nanoseconds { return m.size() * moveTileTime * m.load.Tiles }

// trialTime returns the cost of the smallest trial of HashLife: there, one jump, and back.
func (m *tileModel) trialTime() nanoseconds {
	return newTreeTime + 2*m.changeTime() + firstJumpVisits*m.load.Awake*m.visitTime()
}

// recordSteps learns the time of a visit from some passes.
func (m *tileModel) recordSteps(elapsed nanoseconds, effort plane.Effort) {
	visits := float64(effort.Visits) + float64(effort.Passes)*overhead(float64(effort.Tiles))
	earlier := min(leastAveragedVisits+m.totalTime/m.visitTime(), mostAveragedVisits)
	m.measuredVisit = (earlier*m.visitTime() + elapsed) / (earlier + visits)
	m.totalTime += elapsed
	m.generations += float64(effort.Generations)
}

// recordLoad learns from a measurement of the tiles whether their work is growing or shrinking.
func (m *tileModel) recordLoad(load plane.Load) {
	m.settling = load.Population < settlingShare*m.load.Population || load.Awake < settlingShare*m.load.Awake
	if m.generations == 0 {
		m.firstAwake = load.Awake
	} else {
		risen := max(1-m.firstAwake/(load.Awake+1), 0)
		m.growth = risen / m.generations
	}
	m.load = load
}
