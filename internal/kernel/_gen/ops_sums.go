package main

import "github.com/mmcloughlin/avo/x86"

// Running sums of numbers of 1 or 4 bytes: each number's sum with all before it. None has a portable form.

const laneBytes = 16

// endingAt returns the indices for lookup that repeat the number of the given size which ends at a byte of a lane.
func (k *kernel) endingAt(end, size int) vec {
	var indices uint64
	for i := range 8 {
		indices |= uint64(end-size+i%size) << (8 * i)
	}
	return k.repeated(indices)
}

// joinLowHalves gives each 16-byte lane the low half of a's, and then that of b's.
func (k *kernel) joinLowHalves(a, b vec) vec {
	if k.target == wasm {
		return k.shuffled(a, b, func(i int) int { return i + i/8*8 })
	}
	return k.apply(binary{x86.VPUNPCKLQDQ, x86.VPUNPCKLQDQ, "VZIP1 %s.D2, %s.D2, %s.D2", "", ""}, a, b)
}

// laneSummer returns an operation that gives running sums which start afresh in each 16-byte lane.
func (k *kernel) laneSummer(size int) func(vec) vec {
	const none = 0x80
	fromFirstHalf := k.joinLowHalves(k.repeatedByte(none), k.endingAt(laneBytes/2, size))
	return func(v vec) vec {
		for bits := 8 * size; bits < 64; bits *= 2 {
			v = k.addNumbers(size, v, k.shiftLeft(v, uint8(bits)))
		}
		return k.addNumbers(size, v, k.lookup(v, fromFirstHalf))
	}
}

// runningSummer returns an operation that gives the running sums of a whole vector.
// They go on from carry, a variable with the sum so far in every number, which it brings up to date.
func (k *kernel) runningSummer(size int) func(v, carry vec) vec {
	sumInLanes, fromLast, zero := k.laneSummer(size), k.endingAt(laneBytes, size), k.repeated(0)
	fromLastLane := k.shuffler(func(int) int { return k.width/4 - 1 })
	return func(v, carry vec) vec {
		v = sumInLanes(v)
		for lanes := 1; lanes*laneBytes < k.width; lanes *= 2 {
			v = k.addNumbers(size, v, k.shiftLanesUp(k.lookup(v, fromLast), zero, lanes))
		}
		running := k.addNumbers(size, v, carry)
		k.assign(carry, k.addNumbers(size, carry, fromLastLane(k.lookup(v, fromLast))))
		return running
	}
}

// shiftLanesUp moves a vector's 16-byte lanes to higher places, and brings in the highest of the vector before it.
func (k *kernel) shiftLanesUp(v, before vec, lanes int) vec {
	if k.isOneLane() {
		return before
	}
	return k.define(vector, func(out vec) {
		if k.target == avx2 {
			k.x86(x86.VPERM2I128, uint8(0x21), v, before, out)
		} else {
			k.x86(x86.VALIGNQ, uint8(8-2*lanes), before, v, out)
		}
	}, v, before)
}
