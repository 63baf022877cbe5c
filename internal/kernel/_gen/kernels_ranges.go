package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/x86"
)

// Kernels for Larger than Life: see package ranges, whose program.go lays out the program that they read.

func init() {
	register(spec{
		file: "ranges", name: "SumRows", vectorOnly: true,
		doc: "writes, for rows of cells, a 1 in alive for each that has state 1, and in sums the running total\n" +
			"of those along the row, modulo 256. It rounds width up to whole vectors.",
		params: "alive, sums, cells *byte, width, rows, stride, cellStride int",
		body:   sumRows,
	})
	const doc = "moves counts of one byte down some rows, and writes those rows' next states unless dst is nil.\n" +
		"The counts are updated in place, and swap roles with otherCounts after each row.\n" +
		"sums is where the program's offsets start for the first cell. It rounds width up to whole vectors."
	for _, size := range []struct {
		bytes int
		doc   string
	}{{1, doc}, {2, "is StepRange8 with counts of two bytes."}, {4, "is StepRange8 with counts of four bytes."}} {
		register(spec{
			file: "ranges", name: fmt.Sprint("StepRange", 8*size.bytes), doc: size.doc, vectorOnly: true,
			params: "dst, cells, sums, counts, otherCounts, program *byte, " +
				"groupsEnd, birthEnd, survivalEnd, width, rows, dstStride, cellStride, stride int",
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

func sumRows(k *kernel) {
	alive, sums, cells := k.param("alive"), k.param("sums"), k.param("cells")
	zero, one, runningSum := k.repeated(0), k.repeatedByte(1), k.runningSummer()
	k.eachRow(func() {
		carry := k.variable(zero)
		k.eachVector("width", func(x scalar) {
			flags := k.subtractBytesToZero(one, k.xor(k.load(at(cells, x)), one))
			k.store(at(alive, x), flags)
			running, total := runningSum(flags)
			k.store(at(sums, x), k.addBytes(running, carry))
			k.assign(carry, k.addBytes(carry, total))
		})
		k.increase(alive, k.param("stride"))
		k.increase(sums, k.param("stride"))
		k.increase(cells, k.param("cellStride"))
	})
}

// runningSummer returns an operation that gives each byte's sum with all before it, and the last such sum in every byte.
func (k *kernel) runningSummer() func(v vec) (running, total vec) {
	const none, lastOfFirstHalf, last = 0x8080808080808080, 0x0707070707070707, 15
	fromFirstHalf := k.apply(binary{x86.VPUNPCKLQDQ, x86.VPUNPCKLQDQ, "VZIP1 %s.D2, %s.D2, %s.D2", ""}, k.repeated(none), k.repeated(lastOfFirstHalf))
	fromLast, zero := k.repeatedByte(last), k.repeated(0)
	fromLastLane := k.shuffler(func(int) int { return k.width/4 - 1 })
	return func(v vec) (running, total vec) {
		for _, bits := range []uint8{8, 16, 32} {
			v = k.addBytes(v, k.shiftLeft(v, bits))
		}
		v = k.addBytes(v, k.lookup(v, fromFirstHalf))
		for lanes := 1; 16*lanes < k.width; lanes *= 2 {
			v = k.addBytes(v, k.shiftLanesUp(k.lookup(v, fromLast), zero, lanes))
		}
		return v, fromLastLane(k.lookup(v, fromLast))
	}
}

// shiftLanesUp moves the 16-byte lanes of an x86 vector to higher places, and fills the lowest from filler.
func (k *kernel) shiftLanesUp(v, filler vec, lanes int) vec {
	return k.define(vector, func(out vec) {
		if k.target == avx2 {
			k.x86(x86.VPERM2I128, uint8(0x21), v, filler, out)
		} else {
			k.x86(x86.VALIGNQ, uint8(8-2*lanes), filler, v, out)
		}
	}, v, filler)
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
	countOneAt
	biasAt
	groupsAt
)

// constant loads one of the program's constants. AVX2 has too few registers to keep them.
func (s rangeStepper) constant(offset int) vec { return s.loadRepeated(at(s.program).plus(offset)) }

// place returns the address in the program that a parameter gives.
func (s rangeStepper) place(name string) scalar { return s.plus(s.program, s.param(name)) }

func (s rangeStepper) stepRows() {
	dst, cells, sums := s.param("dst"), s.param("cells"), s.param("sums")
	counts, otherCounts := s.param("counts"), s.param("otherCounts")
	zero, half := s.repeated(0), s.repeatedByte(0x80)
	s.eachRow(func() {
		s.eachVector("width", func(x scalar) {
			slot := func(i int) address { return at(counts, x).scaled(s.size).plus(i * s.width) }
			bias := s.constant(biasAt)
			totals := make([]vec, s.size)
			for i := range totals {
				totals[i] = s.subtractNumbers(s.size, s.load(slot(i)), bias)
			}
			next := s.plus(s.program, groupsAt)
			s.addGroups(totals, next, s.place("groupsEnd"), s.plus(sums, x), zero, half)
			for i, total := range totals {
				s.store(slot(i), total)
			}
			s.unless(dst, "==", nil, func() { s.store(at(dst, x), s.judge(totals, next, at(cells, x))) })
		})
		s.increase(dst, s.param("dstStride"))
		s.increase(cells, s.param("cellStride"))
		s.increase(sums, s.param("stride"))
		swapped := s.variable(counts)
		s.assign(counts, otherCounts)
		s.assign(otherCounts, swapped)
	})
}

// addGroups adds to the totals each group of pairs from next to end, and leaves next at end.
func (s rangeStepper) addGroups(totals []vec, next, end, base scalar, zero, half vec) {
	const offsetBytes = 4
	s.loop(next, end, 0, func(scalar) {
		weight := s.loadRepeated(at(next))
		pairsEnd := s.loadOffset(at(next).plus(constantBytes), 0)
		s.increase(next, constantBytes+offsetBytes)
		s.increase(pairsEnd, next)
		sum := s.variable(half)
		s.loop(next, pairsEnd, 2*offsetBytes, func(scalar) {
			plus := s.load(at(base, s.loadOffset(at(next), 0)))
			minus := s.load(at(base, s.loadOffset(at(next).plus(offsetBytes), 0)))
			s.assign(sum, s.addBytes(sum, s.subtractBytes(plus, minus)))
		})
		for i, total := range totals {
			change := s.spread(sum, zero, i)
			if s.size > 1 {
				change = s.multiplyNumbers(s.size, change, weight)
			}
			s.assign(total, s.addNumbers(s.size, total, change))
		}
	})
}

// spread returns part i of a vector's bytes, as counts.
func (s rangeStepper) spread(bytes, zero vec, i int) vec {
	switch s.size {
	case 1:
		return bytes
	case 2:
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

// misses gives 1 for each count that is in none of the intervals from next to end, and otherwise 0. It leaves next at end.
func (s rangeStepper) misses(totals []vec, next, end scalar) vec {
	nearest := make([]vec, s.size)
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
	return s.pack(nearest)
}

// judge gives cells' next states, from their counts and the intervals at next.
func (s rangeStepper) judge(totals []vec, next scalar, cells address) vec {
	double := func(v vec) vec { return s.addBytes(v, v) }
	noBirth := s.misses(totals, next, s.place("birthEnd"))
	noSurvival := s.misses(totals, next, s.place("survivalEnd"))
	verdict := s.addBytes(noBirth, double(noSurvival))
	states, one := s.load(cells), s.constant(oneAt)
	stage := s.addBytes(s.minBytes(states, double(one)), s.subtractBytesToZero(states, s.constant(lastButOneAt)))
	limits := s.lookup(s.constant(limitsAt), s.addBytes(double(double(stage)), verdict))
	return s.minBytes(s.addBytesToMax(states, one), limits)
}
