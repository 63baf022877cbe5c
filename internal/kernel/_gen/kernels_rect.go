package main

// Kernels that step a rectangle with a state in each byte under a 3×3 table: see bytegrid.RectStepper.

func init() {
	const doc = "fills a rectangle with the next generation of the middle of src, under a B/S rule.\n" +
		"src is larger by a cell on every side, and holds only states. The width is rounded up to whole vectors."
	for _, family := range []struct {
		name, doc string
		byteFamily
	}{
		{"StepRectCounts", doc, byteFamily{}},
		{"StepRectTable", "is StepRectCounts for any rule with two states.", byteFamily{table: true}},
		{"StepRectCountsDying", "is StepRectCounts with dying states.", byteFamily{dying: true}},
		{"StepRectTableDying", "is StepRectTable with dying states.", byteFamily{table: true, dying: true}},
	} {
		family.onlyStates = true
		register(spec{
			file: "rect", name: family.name, doc: family.doc, vectorOnly: true,
			params: "dst, src *byte, width, height, dstStride, srcStride int, rule *ByteRule",
			body:   func(k *kernel) { newByteStepper(k, family.byteFamily).stepRect() },
		})
	}
}

// stepRect goes down a column of vectors at a time, so that the sums of two rows stay in registers.
func (s byteStepper) stepRect() {
	dstStride, srcStride := s.param("dstStride"), s.param("srcStride")
	s.eachVector("width", func(x scalar) {
		dst, src := s.plus(s.param("dst"), x), s.plus(s.param("src"), x)
		sumRow := func(row address) vec { return s.sum(s.load(row), s.load(row.plus(1)), s.load(row.plus(2))) }
		above := s.variable(sumRow(at(src)))
		s.increase(src, srcStride)
		middle := s.variable(sumRow(at(src)))
		s.loop(s.number(0), s.param("height"), 1, func(scalar) {
			below := sumRow(at(src, srcStride))
			states, _ := s.next(s.load(at(src).plus(1)), s.verdict(above, middle, below))
			s.store(at(dst), states)
			s.assign(above, middle)
			s.assign(middle, below)
			s.increase(src, srcStride)
			s.increase(dst, dstStride)
		})
	})
}
