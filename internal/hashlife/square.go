package hashlife

import (
	"unsafe"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
)

// A square of level k has 2^k cells a side.
const (
	leafLevel      = 4
	windowLevel    = 5 // four leaves, which fill a kernel.Window
	leastRootLevel = 6

	leafSide       = 1 << leafLevel
	windowSide     = 1 << windowLevel
	windowRowBytes = windowSide / 8
)

// An id names a node, or with leafFlag a leaf. Id 0 is the empty square of any level.
type id = uint32

const leafFlag = 1 << 31

// children are the quarters of a square.
type children = [4]id

// The quarters. Bit 0 is set in the east, and bit 1 in the south.
const (
	northWest = iota
	northEast
	southWest
	southEast
)

func oppositeQuarter(quarter int) int { return southEast - quarter }

// alone returns the children of a square that has only one.
func alone(child id, quarter int) (c children) {
	c[quarter] = child
	return c
}

// A key is children as two pairs. A pair is a word with its western square in the lower half.
type key struct{ north, south uint64 }

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func westOf(pair uint64) id { return id(pair) }

func eastOf(pair uint64) id { return id(pair >> 32) }

// between returns the middle two squares of two pairs that lie side by side.
func between(west, east uint64) uint64 { return west>>32 | east<<32 }

func keyOf(c children) key {
	return key{pair(c[northWest], c[northEast]), pair(c[southWest], c[southEast])}
}

func (k key) children() children {
	return children{westOf(k.north), eastOf(k.north), westOf(k.south), eastOf(k.south)}
}

// A node is a square above the leaves.
type node struct {
	key
	result id     // a square of the level below: as a rule the middle, some generations on
	tag    uint32 // what result is (see Tree.tagAt and Tree.newEditTag), or 0 for nothing
}

func (n *node) forget() { n.result, n.tag = 0, 0 }

// A leaf is a kernel.Leaf that can be read as words. Its byte 4y+q is row y of its quarter q, which is a block.
type leaf [4]uint64

func (l *leaf) bytes() *kernel.Leaf { return (*kernel.Leaf)(unsafe.Pointer(l)) }

// difference returns 0 if two leaves are the same.
func (l *leaf) difference(m *leaf) uint64 {
	return (l[0] ^ m[0]) | (l[1] ^ m[1]) | (l[2] ^ m[2]) | (l[3] ^ m[3])
}

// block returns the cells of a quarter.
func (l *leaf) block(quarter int) (bits uint64) {
	for y := range cells.BlockSide {
		bits |= uint64(l.bytes()[4*y+quarter&3]) << (cells.BlockSide * y)
	}
	return bits
}

// hasBlock reports whether a quarter has a cell.
func (l *leaf) hasBlock(quarter int) bool {
	merged := leaf{l[0] | l[1] | l[2] | l[3]} // the even rows, and then the odd ones
	return merged.bytes()[quarter]|merged.bytes()[4+quarter] != 0
}

// addBlock adds cells to a quarter.
func (l *leaf) addBlock(quarter int, bits uint64) {
	for y := range cells.BlockSide {
		l.bytes()[4*y+quarter&3] |= uint8(bits >> (cells.BlockSide * y))
	}
}

// rowBytes returns the western and eastern half of one of the 16 rows.
func (l *leaf) rowBytes(y int) []byte {
	west := northWest
	if y >= cells.BlockSide {
		west = southWest
	}
	return l.bytes()[4*(y%cells.BlockSide)+west:][:2]
}
