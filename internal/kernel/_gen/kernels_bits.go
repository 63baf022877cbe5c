package main

// Kernels for a grid whose bytes each hold a cell from eight bands of rows: see package bitgrid.

func init() {
	const stepParams = "dst, src *byte, width, stride, size int"
	register(spec{
		file: "bits", name: "StepBitsLife", params: stepParams,
		doc: "steps size/stride rows of Life, each of width bytes rounded up to whole vectors.\n" +
			"src starts a row higher than dst, ends a row lower, and is read one byte further on each side.",
		body: func(k *kernel) { k.stepBits(k.life, 6) },
	})
	register(spec{
		file: "bits", name: "StepBitsCounts", params: stepParams + ", rule *Polynomial",
		doc:  "is StepBitsLife for any B/S rule.",
		body: func(k *kernel) { k.stepBits(k.residentCounts(k.param("rule")), 2) },
	})
	register(spec{
		file: "bits", name: "JoinBands",
		params: "above, first, last, below, gridLast, gridBelow *byte, width, up, down int, wrap uint64",
		doc: "sets the rows above and below the bands from their first and last rows. The grid's own last row is a bit\n" +
			"of gridLast, which is up bits from the lowest, and down is -up. The row below that is the same bit of gridBelow.\n" +
			"wrap is Ones if the grid's first and last rows are neighbours, and 0 if dead cells lie beyond them.",
		body: (*kernel).joinBands,
	})
}

// stepBits walks down each column of vectors, so that a row's sums stay in registers for all three uses.
func (k *kernel) stepBits(next circuit, unroll int) {
	stride, size := k.param("stride"), k.param("size")
	k.eachVector("width", func(x scalar) {
		dst, src := k.plus(k.param("dst"), x), k.plus(k.param("src"), x)
		readRow := func(a address) row {
			if k.target == avx512 {
				// Loads that span two cache lines are slow to overlap their misses.
				k.prefetch(a.plus(2 * k.width))
			}
			return k.sumRow(k.load(a.plus(-1)), k.load(a), k.load(a.plus(1)))
		}
		top := k.rowVariable(readRow(at(src)))
		k.increase(src, stride)
		second := k.rowVariable(readRow(at(src)))
		k.increase(src, stride)

		y, again, done := k.number(0), k.newLabel(), k.newLabel()
		k.mark(again)
		above, middle := top, second
		for i := range unroll {
			if i > 0 {
				k.jumpIf(y, ">=", size, done)
			}
			below := readRow(at(src, y))
			k.store(at(dst, y), next(above, middle, below))
			above, middle = middle, below
			k.increase(y, stride)
		}
		k.assignRow(top, above)
		k.assignRow(second, middle)
		k.jumpIf(y, "<", size, again)
		k.mark(done)
	})
}

func (k *kernel) joinBands() {
	above, first, last, below := k.param("above"), k.param("first"), k.param("last"), k.param("below")
	gridLast, gridBelow := k.param("gridLast"), k.param("gridBelow")
	up, down, wrap := k.shifter("up"), k.shifter("down"), k.repeatedParam("wrap")
	lowest := k.repeatedByte(1)
	lastBand := up(lowest)
	k.eachVector("width", func(x scalar) {
		bottom := k.and(down(k.load(at(gridLast, x))), wrap)
		k.store(at(above, x), k.choose(lowest, bottom, k.shiftLeft(k.load(at(last, x)), 1)))
		// The highest bit comes from the next byte, but either is below the grid or is set next.
		firstRows := k.load(at(first, x))
		k.store(at(below, x), k.shiftRight(firstRows, 1))
		top := up(k.and(firstRows, wrap))
		k.store(at(gridBelow, x), k.choose(lastBand, top, k.load(at(gridBelow, x))))
	})
}
