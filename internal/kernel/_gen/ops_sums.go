package main

import "github.com/mmcloughlin/avo/x86"

// Running sums of bytes, modulo 256: each byte's sum with all before it. None has a portable form.

const laneBytes = 16

// laneSummer returns an operation that gives running sums which start afresh in each 16-byte lane.
func (k *kernel) laneSummer() func(vec) vec {
	const none, lastOfFirstHalf = 0x80, laneBytes/2 - 1
	joinHalves := binary{x86.VPUNPCKLQDQ, x86.VPUNPCKLQDQ, "VZIP1 %s.D2, %s.D2, %s.D2", ""}
	fromFirstHalf := k.apply(joinHalves, k.repeatedByte(none), k.repeatedByte(lastOfFirstHalf))
	return func(v vec) vec {
		for _, bits := range []uint8{8, 16, 32} {
			v = k.addBytes(v, k.shiftLeft(v, bits))
		}
		return k.addBytes(v, k.lookup(v, fromFirstHalf))
	}
}

// runningSummer returns an operation that gives the running sums of a whole vector, and the last of them in every byte.
func (k *kernel) runningSummer() func(v vec) (running, total vec) {
	sumInLanes, fromLast, zero := k.laneSummer(), k.repeatedByte(laneBytes-1), k.repeated(0)
	fromLastLane := k.shuffler(func(int) int { return k.width/4 - 1 })
	return func(v vec) (running, total vec) {
		v = sumInLanes(v)
		for lanes := 1; lanes*laneBytes < k.width; lanes *= 2 {
			v = k.addBytes(v, k.shiftLanesUp(k.lookup(v, fromLast), zero, lanes))
		}
		return v, fromLastLane(k.lookup(v, fromLast))
	}
}

// shiftLanesUp moves a vector's 16-byte lanes to higher places, and brings in the highest of the vector before it.
func (k *kernel) shiftLanesUp(v, before vec, lanes int) vec {
	if k.target == neon {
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
