package main

// The kernel for Larger than Life in a square of at most 15 cells a side, which is the most common kind.
// It needs no table: it keeps the sum of each column of the square, and adds those up within 16-byte lanes.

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
	sumInLanes, fromLast := s.laneSummer(), s.repeatedByte(laneBytes-1)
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
