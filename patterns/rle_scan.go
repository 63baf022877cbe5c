package patterns

import (
	"encoding/binary"
	"math/bits"
)

// This file has the fast paths of an RLE body. They take the usual runs a word of cells at a time,
// and since a soup's runs cannot be predicted, they do not branch on them.

// The kinds of character, as bits.
const (
	isCell = 1 << iota
	isAlive
	isCount
)

var rleKinds = [256]uint8{
	'b': isCell, '.': isCell, 'o': isCell | isAlive, 'A': isCell | isAlive,
	'0': isCount, '1': isCount, '2': isCount, '3': isCount, '4': isCount,
	'5': isCount, '6': isCount, '7': isCount, '8': isCount, '9': isCount,
}

// readPlainRuns reads what it can from at on, which may be nothing, and returns where it stopped.
func (b *rleBody) readPlainRuns(at int) int {
	if b.states > 2 && b.markedStates == 0 {
		return b.readStateRuns(at)
	}
	next, alive, n, count := scanShortRuns(b.text, at, b.count)
	b.p.flat.add(b.x, b.y, alive, 1)
	b.x += n
	b.count = count
	return b.skipGap(next)
}

// skipGap reads a long run of dead cells, or a line break, if one comes next.
func (b *rleBody) skipGap(at int) int {
	const longestCount = 1 << 24 // what is longer is left to be held to the limits digit by digit
	text, count := b.text, b.count
	for ; at < len(text) && rleKinds[text[at]] == isCount && count < longestCount; at++ {
		count = count*10 + int(text[at]-'0')
	}
	b.count = count
	switch {
	case at == len(text):
	case text[at] == '\n':
		return at + 1
	case rleKinds[text[at]] == isCell:
		b.x += b.takeCount()
		return at + 1
	}
	return at
}

// scanShortRuns reads dead and live runs until they would pass 64 cells, or something else comes.
// It returns where it stopped, the n cells as bits, and the digits so far of the next run's count.
func scanShortRuns(text string, at, count int) (next int, alive uint64, n, nextCount int) {
	const (
		ones   = 0x0101010101010101 // the low bit of each byte
		gather = 0x0102040810204080 // a product with this has those eight bits in its top byte
	)
	// First, eight at a time, letters that have no counts.
	for count == 0 && n < wordCells && at+8 <= len(text) {
		eight := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		odd := eight & ones // b is even and o is odd
		if eight != 'b'*ones+('o'-'b')*odd {
			break
		}
		alive |= odd * gather >> 56 << (n & wordMask)
		at += 8
		n += 8
	}
	// Then a character at a time. A digit is a run of no cells, and a letter clears the count.
	for ; at < len(text); at++ {
		kind := rleKinds[text[at]]
		cell := -int(kind & isCell) // all ones for a letter, and zero for a digit
		run := max(count, 1) & cell
		if kind == 0 || count >= wordCells || n+run > wordCells {
			break
		}
		live := -uint64(kind / isAlive & 1) // all ones for a live run
		alive |= (1<<(run&wordMask) - 1) & live << (n & wordMask)
		n += run
		count = (count*10 + int(text[at]-'0')) &^ cell
	}
	return at, alive, n, count
}

const (
	notPlain   = 0xff
	stateSlots = 32 // the power of two above the states of one letter, so that a mask spares a bounds check
)

// stateKinds has, for each state of one letter, 2 × the state + isCell. It has 0 for a digit, and notPlain for the rest.
var stateKinds = func() (kinds [256]uint8) {
	for c := range kinds {
		switch {
		case isDigit(rune(c)):
		case c == '.':
			kinds[c] = isCell
		case 'A' <= c && c <= 'X':
			kinds[c] = uint8(2*(c-'A'+1) + isCell)
		default:
			kinds[c] = notPlain
		}
	}
	return kinds
}()

// readStateRuns reads runs of the states that have one letter, up to the end of a word of cells.
func (b *rleBody) readStateRuns(at int) int {
	var cells [stateSlots]uint64 // by state
	var used uint32              // bit i says that state i has cells
	text, count := b.text, b.count
	n := b.x & wordMask
	lacking := uint8(2 * min(b.states, stateSlots)) // the first kind whose state the rule lacks
	for ; at < len(text); at++ {
		kind := stateKinds[text[at]]
		cell := -int(kind & isCell)
		run := max(count, 1) & cell
		if kind >= lacking || count >= wordCells || n+run > wordCells {
			break
		}
		state := kind >> 1 % stateSlots
		cells[state] |= (1<<(run&wordMask) - 1) << (n & wordMask)
		used |= 1 << state
		n += run
		count = (count*10 + int(text[at]-'0')) &^ cell
	}
	used &^= 1 // dead cells are not kept
	for ; used != 0; used &= used - 1 {
		state := bits.TrailingZeros32(used)
		b.p.flat.merge(b.x&^wordMask, b.y, cells[state], uint8(state))
	}
	b.x = b.x&^wordMask + n
	b.count = count
	return b.skipGap(at)
}
