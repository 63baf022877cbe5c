package plane

import (
	"image"
	"iter"
	"math/bits"

	"github.com/life/life/internal/cells"
)

const (
	wordLevel  = 6 // a word holds 2^6 cells of a row
	wordCells  = 1 << wordLevel
	wordBlocks = wordCells / cells.BlockSide
	mostStrips = 1 << 12

	// BatchBlocks is how many blocks are worth giving to an engine's Put at once: about a millisecond's work.
	BatchBlocks = 1 << 12
)

// A Gatherer turns cells into blocks, moved by an offset, and hands those on in batches. Cells may come in
// any order, but row by row is quickest. No sum of a coordinate and the offset overflows.
type Gatherer struct {
	offset image.Point
	put    func([]cells.Block) error
	err    error
	strips []strip // those being filled, each at its x modulo their number, which is a power of two
	batch  []cells.Block
}

// A strip is eight blocks side by side, as a word for each row.
type strip struct {
	x, y int64 // counted in strips
	rows [cells.BlockSide]uint64

	states [wordBlocks]*[64]uint8 // for each block, nil or the states above 1
}

// NewGatherer returns a gatherer for rows of about some width. It calls put until that fails.
func NewGatherer(width uint, offset image.Point, put func([]cells.Block) error) *Gatherer {
	strips := min(1<<bits.Len(width/wordCells+1), mostStrips)
	return &Gatherer{offset: offset, put: put, strips: make([]strip, strips)}
}

// Failed reports whether put has failed, so that there is no use in going on.
func (g *Gatherer) Failed() bool { return g.err != nil }

// AddWord makes the cell (x+i, y) alive for each bit i of word.
func (g *Gatherer) AddWord(x, y int, word uint64) {
	stripX, column := moved(int64(x>>wordLevel), x&(wordCells-1), g.offset.X, wordLevel)
	blockY, row := g.movedRow(y)
	g.addAligned(stripX, blockY, row, word<<column)
	g.addAligned(stripX+1, blockY, row, word>>(wordCells-column))
}

// AddCell gives the cell (x, y) a state, which is not 0.
func (g *Gatherer) AddCell(x, y int, state uint8) {
	stripX, column := moved(int64(x>>wordLevel), x&(wordCells-1), g.offset.X, wordLevel)
	blockY, row := g.movedRow(y)
	s := g.stripAt(stripX, blockY)
	s.rows[row] |= 1 << column
	if state == 1 {
		return
	}
	block := column / cells.BlockSide
	if s.states[block] == nil {
		s.states[block] = new([64]uint8)
	}
	s.states[block][cells.BlockSide*row+column%cells.BlockSide] = state
}

// Finish hands on the last blocks, and returns the error that put gave, if any.
func (g *Gatherer) Finish() error {
	for i := range g.strips {
		g.emptyStrip(&g.strips[i])
	}
	g.flush()
	return g.err
}

// moved adds some cells to a coordinate that is given as whole units of 2^level cells and a rest.
func moved(units int64, rest, by, level int) (int64, int) {
	mask := 1<<level - 1
	rest += by & mask
	return units + int64(by>>level) + int64(rest>>level), rest & mask
}

func (g *Gatherer) movedRow(y int) (blockY int64, row int) {
	blockY, row = cells.SplitRow(y)
	return moved(blockY, row, g.offset.Y, cells.BlockLevel)
}

func (g *Gatherer) addAligned(x, y int64, row int, word uint64) {
	if word != 0 {
		g.stripAt(x, y).rows[row] |= word
	}
}

// stripAt returns the strip at a place, and first empties any other that is in its way.
func (g *Gatherer) stripAt(x, y int64) *strip {
	s := &g.strips[x&int64(len(g.strips)-1)]
	if s.x != x || s.y != y {
		g.emptyStrip(s)
		s.x, s.y = x, y
	}
	return s
}

// emptyStrip moves a strip's cells to the batch.
func (g *Gatherer) emptyStrip(s *strip) {
	var columns uint64
	for _, row := range s.rows {
		columns |= row
	}
	for i := range wordBlocks {
		shift := cells.BlockSide * i
		if uint8(columns>>shift) == 0 {
			continue
		}
		b := cells.Block{X: wordBlocks*s.x + int64(i), Y: s.y, States: s.states[i]}
		for y, row := range s.rows {
			b.Bits |= uint64(uint8(row>>shift)) << (cells.BlockSide * y)
		}
		for rest := b.Bits; rest != 0 && b.States != nil; rest &= rest - 1 {
			state := &b.States[bits.TrailingZeros64(rest)]
			*state = max(*state, 1)
		}
		g.addBlock(b)
	}
	*s = strip{}
}

func (g *Gatherer) addBlock(b cells.Block) {
	g.batch = append(g.batch, b)
	if len(g.batch) == BatchBlocks {
		g.flush()
	}
}

func (g *Gatherer) flush() {
	if g.err == nil && len(g.batch) > 0 {
		g.err = g.put(g.batch)
	}
	g.batch = g.batch[:0]
}

// InBatches calls put with some blocks at a time, until it fails.
func InBatches(blocks iter.Seq[cells.Block], put func([]cells.Block) error) error {
	g := Gatherer{put: put}
	for b := range blocks {
		g.addBlock(b)
		if g.Failed() {
			break
		}
	}
	return g.Finish()
}
