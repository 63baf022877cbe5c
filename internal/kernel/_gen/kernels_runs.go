package main

// Kernels that keep ages for a packed grid. For each cell they count its run: how many of the
// latest generations in a row it has been alive. Each bit of the count has a plane of its own.
// All widths are rounded up to whole vectors.

func init() {
	register(spec{
		file: "runs", name: "FoldRuns",
		params: "throughout *byte, generations *[8]*byte, earlier, bits *[16]*byte, length, width int",
		doc: "counts eight more generations, oldest first, into the lowest length ≥ 3 bits of the runs. For each bit from\n" +
			"3 on, it joins the block so far to one as long before it, in which the cells in earlier were alive throughout.\n" +
			"throughout gets the cells that were alive in all 2^length generations.",
		body: (*kernel).foldRuns,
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

func (k *kernel) foldRuns() {
	generations := k.eightRows("generations")
	k.eachVector("width", func(x scalar) {
		var describe func(generations []scalar) block
		describe = func(generations []scalar) block {
			if half := len(generations) / 2; half > 0 {
				return k.join(describe(generations[:half]), describe(generations[half:]))
			}
			return block{throughout: k.load(at(generations[0], x))}
		}
		eight := describe(generations)
		bits := k.param("bits")
		for i, run := range eight.run {
			k.updateBit(at(k.loadPointer(bits, i), x), eight.throughout, run)
		}

		later, i, length := k.variable(eight.throughout), k.number(len(eight.run)), k.param("length")
		k.unless(i, ">=", length, func() {
			k.loop(i, length, 1, func(i scalar) {
				both := k.and(k.load(at(k.loadPointerAt(k.param("earlier"), i), x)), later)
				k.updateBit(at(k.loadPointerAt(bits, i), x), both, later)
				k.assign(later, both)
			})
		})
		k.store(at(k.param("throughout"), x), later)
	})
}

// updateBit sets a bit of the runs, which stays as it is where a whole block was added.
func (k *kernel) updateBit(bit address, throughout, otherwise vec) {
	k.store(bit, k.choose(throughout, k.load(bit), otherwise))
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
