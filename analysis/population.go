package analysis

import (
	"image"
	"slices"

	"github.com/life/life/universe"
)

// sampleInterval is the generations between two counts of the population.
// It is the length of step at which a universe's tiles are fastest.
const sampleInterval = 8

// A populationLog holds the population at every multiple of sampleInterval. It only suggests
// what to try to prove.
type populationLog []int

// mostMultiples is how many periods of the population to look through for a period of the cells.
// They can repeat less often than their number does, as when each period mirrors the last.
const mostMultiples = 4

// mostSamples is how long a log may grow.
func (a *analyzer) mostSamples() int {
	const bytesPerSample = 64 // so that the log takes a small share of the memory
	return int(min(a.options.MaxMemory/bytesPerSample, farthest/sampleInterval))
}

// sample runs a universe on, and adds some samples to its log.
func (a *analyzer) sample(u *universe.Universe, log populationLog, samples int) populationLog {
	extraWork := sampleInterval * scatterWork(u, log[len(log)-1])
	for range samples {
		population := a.advance(u, sampleInterval)
		if !a.spend(extraWork) {
			break
		}
		log = append(log, population)
	}
	return log
}

// scatterWork returns the extra price of a generation of cells that are thinly spread. Thousands of
// lone gliders take several times as long as the same number of cells in a heap.
func scatterWork(u *universe.Universe, population int) int64 {
	const sideBits, freeSquares, squareWork = 5, 2048, 32
	if population <= freeSquares || population > longestList {
		return 0
	}
	squares := make(map[image.Point]bool)
	for cell := range u.Live(everywhere) {
		squares[image.Pt(cell.X>>sideBits, cell.Y>>sideBits)] = true
	}
	return squareWork * int64(max(len(squares)-freeSquares, 0))
}

// generation returns that of the latest sample.
func (log populationLog) generation() int { return (len(log) - 1) * sampleInterval }

// trend returns the shortest period, in generations, in which the population has lately always grown
// by the same number of cells, and that number. The period is 0 if there is none.
func (log populationLog) trend() (period, growth int) {
	const leastEvidence, mostEvidence = 3, 512 // samples; a longer period needs its own length
	last := len(log) - 1
	changes := make([]int, last) // the latest first
	for i := range changes {
		changes[i] = log[last-i] - log[last-i-1]
	}
	matches := matchLengths(changes)
	for lag := 1; lag <= last/2; lag++ {
		evidence := matches[lag] + 1 // samples that have grown alike since lag before
		if evidence >= max(leastEvidence, lag, min(last/8, mostEvidence)) {
			return lag * sampleInterval, log[last] - log[last-lag]
		}
	}
	return 0, 0
}

// matchLengths returns, for each i from 1, how many values from i on are the same as those from 0 on.
// It is the Z algorithm, which takes linear time.
func matchLengths(values []int) []int {
	lengths := make([]int, len(values))
	start, end := 0, 0 // of the match that reaches furthest
	for i := 1; i < len(values); i++ {
		length := max(0, min(lengths[i-start], end-i))
		for i+length < len(values) && values[length] == values[i+length] {
			length++
		}
		lengths[i] = length
		if i+length > end {
			start, end = i, i+length
		}
	}
	return lengths
}

// alwaysRepeated reports whether the population has had a period from the very start.
func (log populationLog) alwaysRepeated(period int) bool {
	lag := period / sampleInterval
	return slices.Equal(log[lag:], log[:len(log)-lag])
}
