package universe

import (
	"image"
	"math"
	"math/big"
	"math/bits"

	"github.com/life/life/internal/cells"
)

// density does what bridge.Density describes. Here each place in dst, which stands for 2^level cells a side, is a pixel.
func (u *Universe) density(dst []float32, width int, x, y *big.Int, level int) bool {
	u.check()
	window := pixelWindow(len(dst), width, x, y, level)
	if window.Empty() {
		return u.quadtree().Density(dst, width, x, y, level)
	}
	if level > cells.BlockLevel {
		if snapshot := u.snapshotForLargeRead(); snapshot != nil {
			return snapshot.Density(dst, width, x, y, level)
		}
		if !u.fewEnoughToScan() {
			return u.quadtree().Density(dst, width, x, y, level)
		}
	}
	clear(dst)
	p := pixels{dst: dst, width: width, level: level, cellShare: float32(math.Ldexp(1, -2*level))}
	for b := range u.blocksIn(window) {
		p.add(b.Bits, b.Corner().Sub(window.Min))
	}
	return true
}

// pixelWindow returns the cells that some pixels cover, or an empty rectangle if those are near the end of int or past it.
func pixelWindow(count, width int, x, y *big.Int, level int) image.Rectangle {
	const spareBits = 2 // for the sign, and the sum of a corner and a size
	if width <= 0 {
		return image.Rectangle{}
	}
	height := count / width
	if max(x.BitLen(), y.BitLen(), bits.Len(uint(width)), bits.Len(uint(height)))+level >= bits.UintSize-spareBits {
		return image.Rectangle{}
	}
	corner := image.Pt(int(x.Int64()), int(y.Int64()))
	return image.Rectangle{Min: corner.Mul(1 << level), Max: corner.Add(image.Pt(width, height)).Mul(1 << level)}
}

// fewEnoughToScan reports whether going through all the blocks takes time in proportion to the memory limit.
func (u *Universe) fewEnoughToScan() bool {
	const cellsPerByte = 8 // as if nothing were shared
	if !u.inTree() {
		return true
	}
	population := u.population()
	return population.IsInt64() && population.Int64()/cellsPerByte <= u.options.MaxMemory
}

// pixels are densities that are being added up.
type pixels struct {
	dst          []float32
	width, level int
	cellShare    float32 // of a pixel
}

// add adds the cells of a block whose corner is at an offset from that of the first pixel.
func (p *pixels) add(block uint64, corner image.Point) {
	const last = cells.BlockSide - 1
	side := 1 << p.level
	// Each turn takes the cells that share a pixel with the first one left.
	for block != 0 {
		index := bits.TrailingZeros64(block)
		column, row := index%cells.BlockSide, index/cells.BlockSide
		at := corner.Add(image.Pt(column, row))
		inPixel := image.Pt(at.X&(side-1), at.Y&(side-1))
		left := column - inPixel.X
		bottom := row - inPixel.Y + side - 1
		shared := cells.Columns(max(left, 0), min(left+side-1, last)) & cells.Rows(row, min(bottom, last))
		p.dst[at.Y>>p.level*p.width+at.X>>p.level] += p.cellShare * float32(bits.OnesCount64(block&shared))
		block &^= shared
	}
}
