package main

// Kernels that carry states and ages to and from a stepper: see package padgrid.

func init() {
	register(spec{
		file: "padded", name: "MakeProper", vectorOnly: true,
		doc:    "turns each cell above the last state, which is repeated in each byte of last, into 1.\nIt rounds length up to whole vectors.",
		params: "cells *byte, length int, last uint64",
		body:   makeProper,
	})
	register(spec{
		file: "padded", name: "AgeStates", vectorOnly: true,
		doc:    "writes the ages of whole vectors of cells after a step, in which state 1 is alive. dst may be ages.",
		params: "dst, ages *uint16, before, after *byte, length int",
		body:   ageStates,
	})
}

func makeProper(k *kernel) {
	cells, last := k.param("cells"), k.repeatedParam("last")
	zero, one := k.repeated(0), k.repeatedByte(1)
	k.eachVector("length", func(x scalar) {
		states := k.load(at(cells, x))
		improper := k.subtractBytes(zero, k.minBytes(k.subtractBytesToZero(states, last), one))
		k.store(at(cells, x), k.choose(improper, one, states))
	})
}

func ageStates(k *kernel) {
	dst, ages, before, after := k.param("dst"), k.param("ages"), k.param("before"), k.param("after")
	one, wordOne := k.repeatedByte(1), k.repeated(0x0001000100010001)
	aliveMask := func(states vec) vec { return k.subtractBytes(k.minBytes(k.xor(states, one), one), one) }
	k.eachVector("length", func(x scalar) {
		were, are := aliveMask(k.load(at(before, x))), aliveMask(k.load(at(after, x)))
		for half := range 2 {
			kept := k.and(k.load(at(ages, x).scaled(2).plus(half*k.width)), k.widen(were, half, true))
			age := k.and(k.addWordsToMax(kept, wordOne), k.widen(are, half, true))
			k.store(at(dst, x).scaled(2).plus(half*k.width), age)
		}
	})
}
