package main

// Kernels that keep ages for a packed grid. For each cell they count its run: how many of the
// latest generations in a row it has been alive. Each bit of the count has a plane of its own.
// All widths are rounded up to whole vectors.

func init() {
	register(spec{
		file: "runs", name: "FoldRuns", params: "throughout, bit0, bit1, bit2 *byte, generations *[8]*byte, width int",
		doc: "counts eight more generations, oldest first, into the low bits of the runs,\n" +
			"and sets throughout to the cells that were alive in all of them.",
		body: (*kernel).foldRuns,
	})
	register(spec{
		file: "runs", name: "CarryRuns", params: "throughout, earlier, bit *byte, width int",
		doc:  "joins a block of generations to an earlier one as long, and updates the bit worth that length.",
		body: (*kernel).carryRuns,
	})
	register(spec{
		file: "runs", name: "TransposeRuns", params: "bands *byte, bits *[8]*byte, width, stride int",
		doc:  "turns eight bits of the runs of a packed row into a row of bytes for each band.",
		body: (*kernel).transposeRuns,
	})
	register(spec{
		file: "runs", name: "ApplyRuns", params: "cells *byte, ages *uint16, low, high *byte, width int, totalLow, totalHigh uint64",
		doc: "moves a row of cells and ages on, given the two bytes of their runs, and those of the number of\n" +
			"generations repeated across a word.",
		vectorOnly: true,
		body:       (*kernel).applyRuns,
	})
}

// A block describes 2^len(run) generations: alive throughout, or else the bits of the last run.
type block struct {
	throughout vec
	run        []vec
}

// join describes two blocks of the same length as one.
func (k *kernel) join(earlier, later block) block {
	var run []vec
	for i := range later.run {
		run = append(run, k.choose(later.throughout, earlier.run[i], later.run[i]))
	}
	return block{k.and(earlier.throughout, later.throughout), append(run, later.throughout)}
}

// eightRows loads the pointers in an array parameter.
func (k *kernel) eightRows(name string) (rows []scalar) {
	array := k.param(name)
	for i := range 8 {
		rows = append(rows, k.loadPointer(array, i))
	}
	return rows
}

// updateBit sets a bit of the runs, which stays as it is where a whole block was added.
func (k *kernel) updateBit(bit address, throughout, otherwise vec) {
	k.store(bit, k.choose(throughout, k.load(bit), otherwise))
}

func (k *kernel) foldRuns() {
	generations, throughout := k.eightRows("generations"), k.param("throughout")
	bits := []scalar{k.param("bit0"), k.param("bit1"), k.param("bit2")}
	k.eachVector("width", func(x scalar) {
		var describe func(generations []scalar) block
		describe = func(generations []scalar) block {
			if half := len(generations) / 2; half > 0 {
				return k.join(describe(generations[:half]), describe(generations[half:]))
			}
			return block{throughout: k.load(at(generations[0], x))}
		}
		eight := describe(generations)
		k.store(at(throughout, x), eight.throughout)
		for i, bit := range bits {
			k.updateBit(at(bit, x), eight.throughout, eight.run[i])
		}
	})
}

func (k *kernel) carryRuns() {
	throughout, earlier, bit := k.param("throughout"), k.param("earlier"), k.param("bit")
	k.eachVector("width", func(x scalar) {
		later := k.load(at(throughout, x))
		both := k.and(k.load(at(earlier, x)), later)
		k.store(at(throughout, x), both)
		k.updateBit(at(bit, x), both, later)
	})
}

func (k *kernel) transposeRuns() {
	bits, transpose := k.eightRows("bits"), k.transposer()
	k.eachVector("width", func(x scalar) { k.storeBands(x, transpose(k.loadRows(bits, x))) })
}

func (k *kernel) applyRuns() {
	cells, ages, lows, highs := k.param("cells"), k.param("ages"), k.param("low"), k.param("high")
	totalLow, totalHigh, flag, zero := k.repeatedParam("totalLow"), k.repeatedParam("totalHigh"), k.flagger(), k.repeated(0)
	k.eachVector("width", func(x scalar) {
		low, high := k.load(at(lows, x)), k.load(at(highs, x))
		// The old age counts only if the cell was alive and its run is the whole time.
		shorter := k.or(k.xor(low, totalLow), k.xor(high, totalHigh))
		keep := k.subtractBytes(zero, k.subtractBytesToZero(flag(k.load(at(cells, x))), shorter))
		k.store(at(cells, x), flag(k.or(low, high)))
		for half := range 2 {
			age := at(ages, x).scaled(2).plus(half * k.width)
			run := k.or(k.widen(low, half, false), k.shiftLeft(k.widen(high, half, false), 8))
			k.store(age, k.addWordsToMax(k.and(k.load(age), k.widen(keep, half, true)), run))
		}
	})
}
