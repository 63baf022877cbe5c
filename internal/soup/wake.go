package soup

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/life/life/internal/kernel"
)

// These loops run for every tile of every pass. Which tiles wake is too random to predict, so they avoid branches.

// takeAwake appends the indices of the tiles that are awake, and puts those to sleep.
func (a *arena) takeAwake(indices []uint32) []uint32 {
	for rows := a.awakeRows; rows != 0; rows &= rows - 1 {
		y := uint(bits.TrailingZeros64(rows))
		columns := a.awake[y]
		a.awake[y] = 0
		a.touched[y] |= columns
		a.touchedColumns |= columns
		indices = appendRow(indices, a.first+uint32(y*arenaSide), columns)
	}
	a.touchedRows |= a.awakeRows
	a.awakeRows = 0
	return indices
}

// listGroup is how many indices appendRow writes at a time.
const listGroup = 4

// appendRow appends first+x for each bit x of columns. indices must have room for them, and for one group more.
func appendRow(indices []uint32, first uint32, columns uint64) []uint32 {
	n := len(indices)
	end := n + bits.OnesCount64(columns)
	for {
		// Writing a whole group, wanted or not, takes less time than a branch on each.
		group := (*[listGroup]uint32)(indices[n : n+listGroup])
		take := func(i int) {
			group[i] = first + uint32(bits.TrailingZeros64(columns|1<<63))
			columns &= columns - 1
		}
		take(0)
		take(1)
		take(2)
		take(3)
		if columns == 0 {
			return indices[:end]
		}
		n += listGroup
	}
}

// reachedRim reports whether the soup has needed a larger arena.
func (a *arena) reachedRim() bool { return (a.touchedRows|a.touchedColumns)&rim != 0 }

// wakeAround wakes the tiles whose windows hold any of the changes to some tiles.
func (a *arena) wakeAround(indices []uint32, changes []kernel.Changes) {
	changes = changes[:len(indices)]
	for i, index := range indices {
		c, northWest := &changes[i], &northWests[index-a.first]
		// A byte of c covers two rows of the window: bytes 2 and 3 are the tile's top four, and 12 and 13 its bottom four.
		all := binary.LittleEndian.Uint64(c[:]) | binary.LittleEndian.Uint64(c[8:])
		all |= all >> 32
		all |= all >> 16
		all |= all >> 8
		above, beside, below := &reaches[c[2]|c[3]], &reaches[uint8(all)], &reaches[c[12]|c[13]]

		// Multiplying by a bit moves three flags into place, and is quicker than a shift by a variable.
		rows := (*[3]uint64)(a.awake[northWest.row%64:])
		rows[0] |= uint64(above.columns) * northWest.columnBit
		rows[1] |= uint64(beside.columns) * northWest.columnBit
		rows[2] |= uint64(below.columns) * northWest.columnBit
		a.awakeRows |= uint64(above.any+2*beside.any+4*below.any) * northWest.rowBit
	}
}

// northWests has the place of each tile's north-west neighbour.
var northWests [arenaTiles]struct {
	columnBit, rowBit uint64
	row               uint
}

// reaches says what a byte of kernel.Changes means for a row of three tiles.
var reaches [256]struct {
	columns uint8 // a bit each for the west, middle and east tile, if its window has a change
	any     uint8 // 1 if there is any change
}

// fillTables is called with each new runner, so that a program that makes none starts no slower.
var fillTables = sync.OnceFunc(func() {
	for y := range uint(arenaSide - 2) {
		for x := range uint(arenaSide - 2) {
			place := &northWests[(y+1)*arenaSide+x+1]
			place.columnBit, place.rowBit, place.row = 1<<x, 1<<y, y
		}
	}
	// The first and last byte of a row hold just the cells that are in a neighbour's window.
	const west, middle, east = 0x11, 0xff, 0x88
	for flags := range reaches {
		for bit, part := range [...]int{west, middle, east} {
			if flags&part != 0 {
				reaches[flags].columns |= 1 << bit
				reaches[flags].any = 1
			}
		}
	}
})
