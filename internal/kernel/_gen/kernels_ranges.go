package main

import (
	"fmt"
	"slices"
)

// Kernels for Larger than Life: see package ranges, whose program.go lays out the program that they read.

func init() {
	register(spec{
		file: "ranges", name: "SumRows", vectorOnly: true,
		doc: "writes, for rows of cells, a 1 in alive for each that has state 1, and in sums the running total\n" +
			"of those along the row, modulo 256. It rounds width up to whole vectors. If alive is sums, only the sums are left.",
		params: "alive, sums, cells *byte, width, rows, stride, cellStride, dyingStates int",
		body:   sumRows,
	})
	const doc = "moves counts of one byte down some rows, and writes those rows' next states.\n" +
		"The counts are updated in place, and swap roles with otherCounts after each row.\n" +
		"sums is where the program's offsets start for the first cell. It rounds width up to whole vectors.\n" +
		"The cells that lie cellsAhead bytes after those being stepped are fetched into the cache."
	for _, size := range []struct {
		bytes int
		doc   string
	}{{1, doc}, {2, "is StepRange8 with counts of two bytes."}, {4, "is StepRange8 with counts of four bytes."}} {
		register(spec{
			file: "ranges", name: fmt.Sprint("StepRange", 8*size.bytes), doc: size.doc, vectorOnly: true,
			params: "dst, cells, sums, counts, otherCounts, program *byte, " +
				"groupsEnd, birthEnd, survivalEnd, width, rows, dstStride, cellStride, cellsAhead, stride, dyingStates int",
			body: func(k *kernel) { rangeStepper{k, size.bytes, k.param("program")}.stepRows() },
		})
	}
}

// eachRow runs body as often as the parameter named rows says, and at least once. It takes one register.
func (k *kernel) eachRow(body func()) {
	left, again := k.param("rows"), k.newLabel()
	k.mark(again)
	body()
	k.increase(left, -1)
	k.jumpIf(left, "!=", nil, again)
}

// eachFewVectors covers the parameter named width, with a few vectors at once while that many are left, and then with one.
func (k *kernel) eachFewVectors(few int, body func(x scalar, vectors int)) {
	x := k.number(0)
	for _, vectors := range slices.Compact([]int{few, 1}) {
		end := k.plus(k.param("width"), -(vectors-1)*k.width)
		k.unless(x, ">=", end, func() {
			k.loop(x, end, vectors*k.width, func(x scalar) { body(x, vectors) })
		})
	}
}

// flagOnes gives 1 for each byte that is 1, and otherwise 0.
func (k *kernel) flagOnes(v, one vec) vec { return k.subtractBytesToZero(one, k.xor(v, one)) }

// byDyingStates runs one body if the parameter named dyingStates is 0, and the other if not.
func (k *kernel) byDyingStates(without, with func()) {
	dying := k.param("dyingStates")
	k.unless(dying, "!=", nil, without)
	k.unless(dying, "==", nil, with)
}

func sumRows(k *kernel) {
	alive, sums, cells := k.param("alive"), k.param("sums"), k.param("cells")
	zero, one, runningSum := k.repeated(0), k.repeatedByte(1), k.runningSummer(1)
	sumRow := func(flagsOf func(states vec) vec) func() {
		return func() {
			carry := k.variable(zero)
			k.eachVector("width", func(x scalar) {
				flags := flagsOf(k.load(at(cells, x)))
				k.store(at(alive, x), flags)
				k.store(at(sums, x), runningSum(flags, carry))
			})
		}
	}
	asTheyAre := func(states vec) vec { return states }
	isOne := func(states vec) vec { return k.flagOnes(states, one) }
	k.eachRow(func() {
		k.byDyingStates(sumRow(asTheyAre), sumRow(isOne))
		k.increase(alive, k.param("stride"))
		k.increase(sums, k.param("stride"))
		k.increase(cells, k.param("cellStride"))
	})
}

// A rangeStepper keeps the counts of a vector of cells in as many vectors as a count has bytes.
// Bytes are spread out and packed again within 16-byte lanes, so the order of the counts is its own.
type rangeStepper struct {
	*kernel
	size    int // of a count, in bytes
	program scalar
}

// The places in a program, in bytes. Each constant takes constantBytes.
const (
	limitsAt = iota * constantBytes
	lastButOneAt
	oneAt
	twoAt
	countOneAt
	biasAt
	thisLaneAt
	laneBeforeAt
	leadInAt
	groupsAt
)

// constant loads one of the program's constants. AVX2 has too few registers to keep them.
func (s rangeStepper) constant(offset int) vec { return s.loadRepeated(at(s.program).plus(offset)) }

// place returns the address in the program that a parameter gives.
func (s rangeStepper) place(name string) scalar { return s.plus(s.program, s.param(name)) }

// vectorsAtOnce returns how many vectors of cells share one walk through the program. More would not fit the registers.
func (s rangeStepper) vectorsAtOnce() int {
	const registersPerCount = 4 // a total, what is worked out from it, and a share of the rest
	return min(4, s.vectors/registersPerCount/s.size)
}

func (s rangeStepper) stepRows() {
	dst, cells, sums := s.param("dst"), s.param("cells"), s.param("sums")
	counts, otherCounts := s.param("counts"), s.param("otherCounts")
	zero, half := s.repeated(0), s.repeatedByte(0x80)
	stepVectors := func(x scalar, vectors int) {
		slot := func(i int) address { return at(counts, x).scaled(s.size).plus(i * s.width) }
		totals := make([]vec, vectors*s.size)
		for i := range totals {
			totals[i] = s.load(slot(i))
		}
		next := s.plus(s.program, groupsAt)
		s.addGroups(totals, next, s.plus(sums, x), zero, half)
		for i, total := range totals {
			s.store(slot(i), total)
		}
		noBirth, noSurvival := s.judge(totals, next)
		s.byDyingStates(
			func() { s.write(dst, cells, x, noBirth, noSurvival, s.nextFlags) },
			func() { s.write(dst, cells, x, noBirth, noSurvival, s.nextStates) },
		)
		s.fetchAhead(x, vectors, dst, cells)
	}
	s.eachRow(func() {
		s.eachFewVectors(s.vectorsAtOnce(), stepVectors)
		s.increase(dst, s.param("dstStride"))
		s.increase(cells, s.param("cellStride"))
		s.increase(sums, s.param("stride"))
		swapped := s.variable(counts)
		s.assign(counts, otherCounts)
		s.assign(otherCounts, swapped)
	})
}

// fetchAhead asks for the next row of dst, and for cells that will be read soon.
// Otherwise a grid that does not fit the second-level cache waits for both.
func (s rangeStepper) fetchAhead(x scalar, vectors int, dst, cells scalar) {
	const line = 64
	for _, ahead := range []scalar{s.plus(dst, s.param("dstStride")), s.plus(cells, s.param("cellsAhead"))} {
		for offset := 0; offset < vectors*s.width; offset += line {
			s.prefetch(at(ahead, x).plus(offset))
		}
	}
}

// addGroups adds to the totals each group of pairs from next on, and leaves next after the last.
func (s rangeStepper) addGroups(totals []vec, next, base scalar, zero, half vec) {
	if s.size == 1 {
		s.addPairs(totals, next, base) // there is one group, of weight 1
		return
	}
	for _, total := range totals {
		s.assign(total, s.subtractNumbers(s.size, total, s.constant(biasAt)))
	}
	again := s.newLabel()
	s.mark(again)
	weight := s.loadRepeated(at(next))
	sums := make([]vec, len(totals)/s.size)
	for i := range sums {
		sums[i] = s.variable(half)
	}
	s.addPairs(sums, next, base)
	for i, total := range totals {
		change := s.multiplyNumbers(s.size, s.spread(sums[i/s.size], zero, i%s.size), weight)
		s.assign(total, s.addNumbers(s.size, total, change))
	}
	s.jumpIf(next, "<", s.place("groupsEnd"), again)
}

// addPairs adds the pairs of the group at next to vectors of bytes, and leaves next after the group.
func (s rangeStepper) addPairs(sums []vec, next, base scalar) {
	const offsetBytes = 4
	end := s.loadOffset(at(next).plus(constantBytes), 0)
	s.increase(next, constantBytes+offsetBytes)
	s.increase(end, next)
	s.loop(next, end, 2*offsetBytes, func(scalar) {
		for side, apply := range []func(a, b vec) vec{s.addBytes, s.subtractBytes} {
			offset := s.loadOffset(at(next).plus(side*offsetBytes), 0)
			for i, sum := range sums {
				s.assign(sum, apply(sum, s.load(at(base, offset).plus(i*s.width))))
			}
		}
	})
}

// spread returns part i of a vector's bytes, as counts of two or four bytes.
func (s rangeStepper) spread(bytes, zero vec, i int) vec {
	if s.size == 2 {
		return s.interleaveBytes(bytes, zero, i)
	}
	return s.interleaveWords(s.interleaveBytes(bytes, zero, i/2), zero, i%2)
}

// pack is the inverse of spread, for counts below 256.
func (s rangeStepper) pack(parts []vec) vec {
	if len(parts) == 1 {
		return parts[0]
	}
	return s.packWordsInLanes(s.pack(parts[:len(parts)/2]), s.pack(parts[len(parts)/2:]))
}

// judge returns, for each vector of cells, which of their counts miss the intervals of birth at next, and those of survival.
func (s rangeStepper) judge(totals []vec, next scalar) (noBirth, noSurvival []vec) {
	noBirth = s.misses(totals, next, s.place("birthEnd"))
	noSurvival = s.misses(totals, next, s.place("survivalEnd"))
	return noBirth, noSurvival
}

// write stores the next states of the vectors from x on.
func (s rangeStepper) write(dst, cells, x scalar, noBirth, noSurvival []vec, nextStates func(states, noBirth, noSurvival vec) vec) {
	for i := range noBirth {
		states := s.load(at(cells, x).plus(i * s.width))
		s.store(at(dst, x).plus(i*s.width), nextStates(states, noBirth[i], noSurvival[i]))
	}
}

// misses gives 1 for each count that is in none of the intervals from next to end, and otherwise 0. It leaves next at end.
func (s rangeStepper) misses(totals []vec, next, end scalar) (flags []vec) {
	nearest := make([]vec, len(totals))
	for i := range nearest {
		nearest[i] = s.constant(countOneAt)
	}
	s.unless(next, ">=", end, func() {
		s.loop(next, end, 2*constantBytes, func(scalar) {
			lowest, length := s.loadRepeated(at(next)), s.loadRepeated(at(next).plus(constantBytes))
			for i, total := range totals {
				beyond := s.subtractNumbersToZero(s.size, s.subtractNumbers(s.size, total, lowest), length)
				s.assign(nearest[i], s.minNumbers(s.size, nearest[i], beyond))
			}
		})
	})
	for parts := range slices.Chunk(nearest, s.size) {
		flags = append(flags, s.pack(parts))
	}
	return flags
}

// nextFlags is nextStates for a rule with two states.
func (s rangeStepper) nextFlags(alive, noBirth, noSurvival vec) vec {
	return s.xor(s.choose(alive, noSurvival, noBirth), s.constant(oneAt))
}

// nextStates looks up the cells' next states, given which of their counts miss each list.
func (s rangeStepper) nextStates(states, noBirth, noSurvival vec) vec {
	double := func(v vec) vec { return s.addBytes(v, v) }
	one := s.constant(oneAt)
	stage := s.addBytes(s.minBytes(states, s.constant(twoAt)), s.subtractBytesToZero(states, s.constant(lastButOneAt)))
	limits := s.lookup(s.constant(limitsAt), s.addBytes(double(s.addBytes(double(stage), noSurvival)), noBirth))
	return s.minBytes(s.addBytesToMax(states, one), limits)
}
