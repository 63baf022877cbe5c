package bitgrid

import (
	"math"
	"math/bits"

	"github.com/life/life/internal/kernel"
)

// Ages come from runs: for how many of the latest generations in a row each cell has been alive.
//
// Generations are taken in blocks of eight that end where the call does. Two blocks of one length
// join into one of twice that, like the carries of a binary counter, and only then is the bit worth
// that length touched. So a block costs the same however many bits a run has.
type runs struct {
	bits [runBits][]byte // a plane for each bit of the runs
	// blocks[i], from blockBits on, is the plane of the cells alive throughout the latest block of 2^i generations.
	blocks [runBits + 1][]byte
	used   int    // how many of the bits
	blank  []byte // a strip of dead cells
	buffer buffer // the low bytes of the runs for each band, and then the high ones
}

const (
	runBits     = 16 // as in an age
	blockBits   = 3
	blockLength = 1 << blockBits
)

// bitsToCount returns the bits in a run of up to the given generations.
func bitsToCount(generations int) int { return max(blockBits, bits.Len(uint(generations))) }

// planesToCount returns how many planes a panel has once it counts the given generations.
func planesToCount(generations int) int {
	used := bitsToCount(generations)
	blocks := used - blockBits + 1
	return blockLength + used + blocks
}

// resetRuns prepares to count the given generations, as if every cell had been dead before them.
func (p *panel) resetRuns(generations int) {
	r := &p.runs
	r.used = bitsToCount(generations)
	for i := range r.used {
		clear(r.bits[i])
		if r.bits[i] == nil {
			r.bits[i] = p.newPlane()
		}
	}
	for i := blockBits; i <= r.used; i++ {
		if r.blocks[i] == nil {
			r.blocks[i] = p.newPlane()
		}
	}
	if r.blank == nil {
		r.blank = kernel.Aligned(max(min(p.strip, p.rows)*p.stride, p.buffer.stride))
		r.buffer = p.newBuffer(2 * bands)
		for i := 2; i < len(p.planes); i++ {
			p.planes[i] = p.newPlane()
		}
	}
}

// countRuns takes in the block that ends at a step of the pass, for some rows.
func (p *panel) countRuns(pass *pass, step, from, rows int) {
	r := &p.runs
	i, size := p.offset(from), (rows-1)*p.stride+p.own
	counted := pass.before + step
	var block [blockLength]*byte // the oldest generation first
	for back := range block {
		cells := &r.blank[0]
		if back < counted {
			cells = &p.plane(pass, step-back)[i+p.left]
		}
		block[blockLength-1-back] = cells
	}
	// The longest block that ends here has 2^length generations.
	length := min(r.used, bits.TrailingZeros(uint(pass.remainingAfter(step))))
	throughout := &r.blocks[length][i]
	p.backend.FoldRuns(throughout, &r.bits[0][i], &r.bits[1][i], &r.bits[2][i], &block, size)
	for bit := blockBits; bit < length; bit++ {
		earlier := &r.blank[0]
		if counted > 1<<bit {
			earlier = &r.blocks[bit][i]
		}
		p.backend.CarryRuns(throughout, earlier, &r.bits[bit][i], size)
	}
}

// applyRuns moves the grid's cells and ages on by the generations that were counted.
func (p *panel) applyRuns(cells []uint8, ages []uint16, total int) {
	r, b := &p.runs, &p.runs.buffer
	for from := 0; from < p.rows; from += b.rows {
		to := min(from+b.rows, p.rows)
		for row := from; row < to; row++ {
			p.unpackRuns(b.bytes[(row-from)*p.own:], row)
		}
		for band := range bands {
			start, end := p.span(band, from, to)
			low, high := b.bytes[band*b.stride:], r.blank
			if r.used > 8 {
				high = low[bands*b.stride:]
			}
			applyRow(p.backend, cells[start:end], ages[start:end], low, high, total)
		}
	}
}

// unpackRuns puts a row's runs at a place in their buffer.
func (p *panel) unpackRuns(dst []byte, row int) {
	r := &p.runs
	var rows [runBits]*byte
	for bit := range rows {
		rows[bit] = &r.blank[0]
		if bit < r.used {
			rows[bit] = &r.bits[bit][p.offset(row)]
		}
	}
	for first := 0; first < r.used; first += 8 {
		p.backend.TransposeRuns(&dst[first*r.buffer.stride], (*[8]*byte)(rows[first:]), p.own, r.buffer.stride)
	}
}

// applyRow sets a row's cells and ages from the low and high bytes of its runs.
func applyRow(backend kernel.Backend, cells []uint8, ages []uint16, low, high []byte, total int) {
	if backend == kernel.Portable {
		applyEach(cells, ages, low, high, uint32(total))
		return
	}
	totalLow, totalHigh := uint64(total&0xff)*kernel.Ones, uint64(total>>8)*kernel.Ones
	whole := len(cells) & -backend.Width()
	if whole > 0 {
		backend.ApplyRuns(&cells[0], &ages[0], &low[0], &high[0], whole, totalLow, totalHigh)
	}
	if whole < len(cells) {
		// The last cells go through a buffer, since a kernel writes whole vectors.
		var lastCells [kernel.MaxWidth]uint8
		var lastAges [kernel.MaxWidth]uint16
		copy(lastCells[:], cells[whole:])
		copy(lastAges[:], ages[whole:])
		backend.ApplyRuns(&lastCells[0], &lastAges[0], &low[whole], &high[whole], 1, totalLow, totalHigh)
		copy(cells[whole:], lastCells[:])
		copy(ages[whole:], lastAges[:])
	}
}

// applyEach is ApplyRuns for one cell at a time, without a branch.
func applyEach(cells []uint8, ages []uint16, low, high []byte, total uint32) {
	isSet := func(n uint32) uint32 { return -n >> 31 } // 1 unless n is 0
	ages, low, high = ages[:len(cells)], low[:len(cells)], high[:len(cells)]
	for x, cell := range cells {
		run := uint32(high[x])<<8 | uint32(low[x])
		unbroken := isSet(uint32(cell)) &^ isSet(run^total) // alive before, and ever since
		earlierAge := -unbroken & uint32(ages[x])
		cells[x] = uint8(isSet(run))
		ages[x] = uint16(min(earlierAge+run, math.MaxUint16))
	}
}
