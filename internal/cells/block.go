package cells

import (
	"image"
	"math/big"
	"math/bits"
)

// The size of a [Block].
const (
	BlockLevel = 3 // a square of level k has 2^k cells a side
	BlockSide  = 1 << BlockLevel
)

// originRow is the row of the plane at which block (0, 0) starts. A macrocell file has its center
// there, so its squares are whole blocks, and need not be cut up when it is loaded or saved.
// Engines count in blocks, and leave this to the functions here.
const originRow = 1

// eachRow has the first cell of every row of a block. Multiplying by it repeats a row eight times.
const eachRow = 0x0101010101010101

// A Block is 8×8 cells of the unbounded plane. Its cell (x, y) has the index 8y+x.
type Block struct {
	X, Y   int64      // its place, counted in blocks
	Bits   uint64     // a bit for each cell that is not dead
	States *[64]uint8 // the states of those cells, never changed; nil if all are 1
}

// BlockOf returns the block in which the cell (x, y) alone is alive.
func BlockOf(x, y int) Block {
	blockY, row := SplitRow(y)
	column := x & (BlockSide - 1)
	return Block{X: int64(x >> BlockLevel), Y: blockY, Bits: 1 << (BlockSide*row + column)}
}

// SplitRow returns the Y of the blocks that hold row y of the plane, and which of their rows it is.
func SplitRow(y int) (blockY int64, row int) {
	row = y&(BlockSide-1) - originRow // not y-originRow, which could overflow
	return int64(y>>BlockLevel + row>>BlockLevel), row & (BlockSide - 1)
}

// Corner returns the block's top left cell. It wraps around at the range of int.
func (b Block) Corner() image.Point {
	return image.Pt(int(BlockSide*b.X), int(BlockSide*b.Y+originRow))
}

// State returns the state of the cell with an index.
func (b Block) State(index int) uint8 {
	bit := uint8(b.Bits >> index & 1)
	if bit == 0 || b.States == nil {
		return bit
	}
	return b.States[index]
}

// WithState returns the block with all its cells in one state, which is not 0.
func (b Block) WithState(state uint8) Block {
	b.States = nil
	if state > 1 {
		b.States = new([64]uint8)
		for rest := b.Bits; rest != 0; rest &= rest - 1 {
			b.States[bits.TrailingZeros64(rest)] = state
		}
	}
	return b
}

// Columns returns the Bits of the columns from first to last, both included.
func Columns(first, last int) uint64 {
	const wholeRow = 0xff
	return (wholeRow << first & (wholeRow >> (BlockSide - 1 - last))) * eachRow
}

// Rows returns the Bits of the rows from first to last, both included.
func Rows(first, last int) uint64 {
	const all = ^uint64(0)
	return all << (BlockSide * first) & (all >> (BlockSide * (BlockSide - 1 - last)))
}

// Span returns the first and last column and row that have a cell in a block's Bits, which are not 0.
func Span(cells uint64) (first, last image.Point) {
	folded := cells | cells>>32
	folded |= folded >> 16
	columns := uint8(folded | folded>>8)
	first = image.Pt(bits.TrailingZeros8(columns), bits.TrailingZeros64(cells)/BlockSide)
	last = image.Pt(bits.Len8(columns)-1, (bits.Len64(cells)-1)/BlockSide)
	return first, last
}

// A root is a square of a quadtree that is centered on the origin, the top left of block (0, 0).

// RootCorner returns the top left cell of the root of a level.
func RootCorner(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, new(big.Int).Add(x, big.NewInt(originRow))
}

// RootLevel returns the level of the smallest root that holds the blocks.
func RootLevel(blocks []Block) int {
	var farthest int64
	for _, b := range blocks {
		farthest |= max(b.X, ^b.X) | max(b.Y, ^b.Y)
	}
	return bits.Len64(uint64(farthest)) + 1 + BlockLevel
}

// RootQuarters is [Quarters] for the root of a level.
func RootQuarters(blocks []Block, level int) [4][]Block {
	// Here the deciding bit is the sign, which is set in the north and west.
	q := Quarters(blocks, level)
	return [4][]Block{q[3], q[2], q[1], q[0]}
}

// Quarters reorders blocks that all lie in one square of a level below a root,
// and returns those of its north-west, north-east, south-west and south-east.
func Quarters(blocks []Block, level int) [4][]Block {
	half := int64(1) << (level - 1 - BlockLevel)
	north, south := partition(blocks, 0, half)
	nw, ne := partition(north, half, 0)
	sw, se := partition(south, half, 0)
	return [4][]Block{nw, ne, sw, se}
}

// partition moves to the front the blocks that have neither xBit in X nor yBit in Y.
func partition(blocks []Block, xBit, yBit int64) (without, with []Block) {
	n := 0
	for i := range blocks {
		if blocks[i].X&xBit|blocks[i].Y&yBit == 0 {
			blocks[i], blocks[n] = blocks[n], blocks[i]
			n++
		}
	}
	return blocks[:n], blocks[n:]
}
