package bitgrid

import "github.com/life/life/internal/kernel"

// A panel is a range of the grid's columns, packed.
type panel struct {
	*layout
	x, own     int    // the first of its own columns, and their number
	west, east *panel // nil on a side without a margin
	left       int    // the width of the west margin
	width      int    // with margins

	// A plane is one generation: rows -1 to rows, each with a spare byte beyond both ends.
	planes [blockLength][]byte
	stride int
	skew   int // the latest plane's offset within a page
	strip  int // rows in one call of a kernel

	outbox [2][]byte // own first and last columns, by the parity of the pass that reads them
	rim    []rimCell // unless the join is plain
	buffer buffer
	dying  dying
	runs   runs
}

func (p *panel) allocate() {
	p.width = p.own
	if p.west != nil {
		p.left = margin
		p.width += margin
	}
	if p.east != nil {
		p.width += margin
	}
	p.stride = strideFor(p.backend, p.width)
	p.strip = min(max(2, stripBytes/p.stride), stripRows)
	p.planes[0], p.planes[1] = p.newPlane(), p.newPlane()
	if p.width > p.own {
		size := 2 * margin * p.rows * (1 + p.dyingPlanes)
		p.outbox = [2][]byte{make([]byte, size), make([]byte, size)}
	}
	p.buffer = p.newBuffer(bands)
	if p.dyingPlanes > 0 {
		p.dying = p.newDying()
	}
	if !p.grid.Join.Plain() {
		p.rim = p.listRim()
	}
}

// strideFor returns the distance between rows of the given width, which leaves a vector to spare.
func strideFor(backend kernel.Backend, width int) int {
	const badMultiple = 512 // at such a stride, a column crowds a few sets of the cache
	stride := backend.RoundUp(width) + backend.Width()
	if stride%badMultiple == 0 {
		stride += kernel.MaxWidth
	}
	return stride
}

// newPlane starts every other large plane in the middle of a page. A processor holds up a load whose
// place in its page is that of a recent store, and this distance makes that rare.
func (p *panel) newPlane() []byte {
	const halfPage, large = 2048, 32 << 10
	size := p.offset(p.rows + 1)
	if size > large {
		p.skew ^= halfPage
	}
	return kernel.Aligned(p.skew + size)[p.skew:]
}

// offset returns where a row starts in a plane.
func (p *panel) offset(row int) int { return kernel.MaxWidth + (row+1)*p.stride }

func (p *panel) plane(pass *pass, step int) []byte { return p.planes[pass.planeAt(step)] }

// runPass does the panel's share of a pass. After the last, it writes its columns back to the grid.
func (p *panel) runPass(e *Engine) {
	pass := &e.pass
	if pass.counting && pass.before == 0 {
		p.resetRuns(pass.remainingAfter(0))
	}
	if pass.number == 0 {
		p.pack(e, p.plane(pass, 0))
	} else {
		p.receiveMargins(p.plane(pass, 0), pass.number)
		if p.inStrips() {
			p.advanceStrips(e)
		} else {
			p.advanceWhole(e)
		}
	}
	result := p.plane(pass, pass.generations)
	p.sendMargins(result, pass.number+1)
	if !pass.lastStage || pass.after > 0 {
		return
	}
	if pass.counting {
		p.applyRuns(e.cells, e.ages, pass.before+pass.generations)
	}
	if !pass.counting || p.dyingPlanes > 0 { // the runs tell only which cells are alive
		p.unpack(e, result)
	}
}

// inStrips reports whether the panel is high enough for strips, and has no rim, which ties every row to others.
func (p *panel) inStrips() bool { return p.rows > 2*p.strip && p.rim == nil }

// advanceWhole runs a pass a generation at a time. Single bytes are written last, since a
// load of a whole vector has to wait until such a store has reached the cache.
func (p *panel) advanceWhole(e *Engine) {
	for step := 1; step <= e.pass.generations; step++ {
		plane := p.plane(&e.pass, step-1)
		p.joinBands(plane)
		p.joinSides(plane, -1, p.rows+1)
		p.joinRim(plane)
		p.stepRows(e, step, 0, p.rows)
	}
}

// advanceStrips runs a pass in two parts. Rows that are far from the ends of the bands need nothing from
// other bands, so a strip of them goes through every generation while it is in the cache, moving up
// a row each time to stay on cells that are ready. The rest, which grows by a row at each end
// with each generation, follows one generation at a time. With strips A, B and C:
//
//	rows →   0               end
//	step 1   .AAAABBBBBCCCCC.
//	step 2   ..AABBBBBCCCCC..
//	step 3   ...BBBBBCCCCC...
func (p *panel) advanceStrips(e *Engine) {
	generations, end := e.pass.generations, p.lastRow+1
	advance := func(step, from, to int) {
		p.stepRows(e, step, from, to)
		p.joinSides(p.plane(&e.pass, step), from, to)
	}
	p.joinSides(p.plane(&e.pass, 0), 0, p.rows)
	for top := 2; top < end; top += p.strip {
		for step := 1; step <= generations; step++ {
			advance(step, max(step, top-step), min(end, top+p.strip)-step)
		}
	}
	for step := 1; step <= generations; step++ {
		plane := p.plane(&e.pass, step-1)
		p.joinBands(plane)
		for _, row := range [...]int{-1, end, p.rows} {
			p.joinSides(plane, row, row+1)
		}
		if step < end-step {
			advance(step, 0, step)
			advance(step, end-step, p.rows)
		} else {
			advance(step, 0, p.rows)
		}
	}
}

// stepRows works out some rows of a step of the pass, but not the bytes beyond their ends.
func (p *panel) stepRows(e *Engine, step, from, to int) {
	dst, src := p.plane(&e.pass, step), p.plane(&e.pass, step-1)
	for ; from < to; from += p.strip {
		rows, i := min(p.strip, to-from), p.offset(from)
		if e.polynomial == nil {
			p.backend.StepBitsLife(&dst[i], &src[i-p.stride], p.width, p.stride, rows*p.stride)
		} else {
			p.backend.StepBitsCounts(&dst[i], &src[i-p.stride], p.width, p.stride, rows*p.stride, e.polynomial)
		}
		if p.dyingPlanes > 0 {
			p.decay(e, dst, src, from, rows)
		}
		if e.pass.counting && e.pass.remainingAfter(step)%blockLength == 0 {
			p.countRuns(&e.pass, step, from, rows)
		}
	}
}
