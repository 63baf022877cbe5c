package main

// Kernels for Larger than Life in a square, which need no table: they keep the sum of each of the square's columns.
// A square of at most 15 cells a side, which is the most common kind, adds those up within 16-byte lanes.

func init() {
	register(spec{
		file: "ranges", name: "StepSmallSquares", vectorOnly: true,
		doc: "steps rows of cells under a program whose area is a square, margins+1 cells a side.\n" +
			"src is the top left cell of the first square, and its middle and bottom right cells lie toMiddle and toBottom bytes on.\n" +
			"toLeadIn is -margins, and columns is a row of scratch space. It rounds width up to whole vectors.",
		params: "dst, src, columns, program *byte, groupsEnd, birthEnd, survivalEnd, " +
			"margins, toLeadIn, toMiddle, toBottom, width, rows, dstStride, cellStride, cellsAhead, dyingStates int",
		body: func(k *kernel) {
			s := squareStepper{rangeStepper: rangeStepper{k, 1, k.param("program")}}
			withDying := s
			withDying.dying = true
			k.byDyingStates(s.stepRows, withDying.stepRows)
		},
	})
}

type squareStepper struct {
	rangeStepper
	dying bool
}

// alive gives 1 for each live cell, and otherwise 0.
func (s squareStepper) alive(states vec) vec {
	if !s.dying {
		return states
	}
	return s.flagOnes(states, s.constant(oneAt))
}

// sumColumns returns the sums of what load gives, over all the rows of the first squares but their last.
func (s squareStepper) sumColumns(top scalar, load func(address) vec) vec {
	sum := s.variable(s.repeated(0))
	s.loop(s.number(0), s.param("margins"), 1, func(scalar) {
		s.assign(sum, s.addBytes(sum, s.alive(load(at(top)))))
		s.increase(top, s.param("cellStride"))
	})
	return sum
}

// A square is found by its rightmost column, so the vectors start margins cells into a row.
// The columns before those are the lead-in, which has a register to itself.
func (s squareStepper) stepRows() {
	columns := s.param("columns")
	top := s.plus(s.param("src"), s.param("margins"))
	s.eachVector("width", func(x scalar) { s.store(at(columns, x), s.sumColumns(s.plus(top, x), s.load)) })
	leadIn := s.sumColumns(s.param("src"), s.loadRepeated)

	dst := s.param("dst")
	middle := s.plus(s.param("src"), s.param("toMiddle"))
	bottom := s.plus(s.param("src"), s.param("toBottom"))
	sumInLanes, fromLast := s.laneSummer(1), s.repeatedByte(laneBytes-1)
	// lessTotal turns a lane's running sums into minus the sum of what comes after each byte.
	lessTotal := func(running vec) vec { return s.subtractBytes(running, s.lookup(running, fromLast)) }
	nextStates := s.nextFlags
	if s.dying {
		nextStates = s.nextStates
	}

	s.eachRow(func() {
		back := s.param("toLeadIn")
		s.assign(leadIn, s.addBytes(leadIn, s.alive(s.loadRepeated(at(bottom, back)))))
		previous := s.variable(lessTotal(sumInLanes(s.lookup(leadIn, s.constant(leadInAt)))))
		s.assign(leadIn, s.subtractBytes(leadIn, s.alive(s.loadRepeated(at(top, back)))))

		s.eachFewVectors(s.vectors/8, func(x scalar, vectors int) {
			totals := make([]vec, vectors)
			for i := range totals {
				place := func(row scalar) address { return at(row, x).plus(i * s.width) }
				sums := s.addBytes(s.load(place(columns)), s.alive(s.load(place(bottom))))
				s.store(place(columns), s.subtractBytes(sums, s.alive(s.load(place(top)))))
				running := sumInLanes(sums)
				tails := lessTotal(running)
				fromThisLane := s.lookup(running, s.constant(thisLaneAt))
				fromLaneBefore := s.lookup(s.shiftLanesUp(tails, previous, 1), s.constant(laneBeforeAt))
				totals[i] = s.subtractBytes(running, s.or(fromThisLane, fromLaneBefore))
				s.assign(previous, tails)
			}
			noBirth, noSurvival := s.judge(totals, s.place("groupsEnd"))
			s.write(dst, middle, x, noBirth, noSurvival, nextStates)
			s.fetchAhead(x, vectors, dst, middle)
		})
		s.increase(dst, s.param("dstStride"))
		for _, row := range []scalar{top, middle, bottom} {
			s.increase(row, s.param("cellStride"))
		}
	})
}

// The kernels for a large square keep the sums of its columns in four bytes each, in the cells' own order.
const columnBytes = 4

func init() {
	register(spec{
		file: "ranges", name: "MoveColumns", vectorOnly: true,
		doc: "adds to each four-byte sum in columns the live cells of up to 254 rows from entering on, and takes\n" +
			"away that of the row leaving. It rounds width up to whole vectors.",
		params: "columns, entering, leaving *byte, width, rows, cellStride int",
		body:   moveColumns,
	})
	register(spec{
		file: "ranges", name: "StepLargeSquares", vectorOnly: true,
		doc: "steps a row of cells under a program with counts of four bytes, whose area is a square of sideBytes/4 columns.\n" +
			"It writes the running sums of columns to sums, which a zero must precede.\n" +
			"It rounds width and columnsBytes up to whole vectors.",
		params: "dst, cells, columns, sums, program *byte, groupsEnd, birthEnd, survivalEnd, sideBytes, columnsBytes, width int",
		body:   func(k *kernel) { rangeStepper{k, columnBytes, k.param("program")}.stepLargeSquares() },
	})
}

func moveColumns(k *kernel) {
	s := rangeStepper{kernel: k, size: columnBytes}
	columns, entering, leaving, stride := k.param("columns"), k.param("entering"), k.param("leaving"), k.param("cellStride")
	zero, one, countOne := k.repeated(0), k.repeatedByte(1), k.repeated(inRows(1))
	lanes := k.width / laneBytes
	// Bytes are spread out within lanes, so they are first dealt to the lanes in which they belong.
	deal := k.shuffler(func(i int) int { return i%columnBytes*lanes + i/columnBytes })
	k.eachVector("width", func(x scalar) {
		changePlusOne := k.variable(k.subtractBytes(one, k.flagOnes(k.load(at(leaving, x)), one)))
		row := k.plus(entering, x)
		k.eachRow(func() {
			k.assign(changePlusOne, k.addBytes(changePlusOne, k.flagOnes(k.load(at(row)), one)))
			k.increase(row, stride)
		})
		dealt := deal(changePlusOne)
		for i := range columnBytes {
			slot := at(columns, x).scaled(columnBytes).plus(i * k.width)
			sum := k.addNumbers(columnBytes, k.load(slot), s.spread(dealt, zero, i))
			k.store(slot, k.subtractNumbers(columnBytes, sum, countOne))
		}
	})
}

func (s rangeStepper) stepLargeSquares() {
	columns, sums := s.param("columns"), s.param("sums")
	runningSum, carry := s.runningSummer(columnBytes), s.variable(s.repeated(0))
	s.eachVector("columnsBytes", func(x scalar) { s.store(at(sums, x), runningSum(s.load(at(columns, x)), carry)) })

	dst, cells := s.param("dst"), s.param("cells")
	before := s.plus(sums, -columnBytes)
	last := s.plus(before, s.param("sideBytes"))
	lanes := s.width / laneBytes
	collect := s.shuffler(func(i int) int { return i%lanes*columnBytes + i/lanes })
	s.eachVector("width", func(x scalar) {
		totals := make([]vec, columnBytes)
		for i := range totals {
			sumAt := func(base scalar) vec { return s.load(at(base, x).scaled(columnBytes).plus(i * s.width)) }
			totals[i] = s.subtractNumbers(columnBytes, sumAt(last), sumAt(before))
		}
		noBirth, noSurvival := s.judge(totals, s.place("groupsEnd"))
		s.store(at(dst, x), s.nextStates(s.load(at(cells, x)), collect(noBirth[0]), collect(noSurvival[0])))
	})
}
