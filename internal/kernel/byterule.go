package kernel

import (
	"bytes"

	"github.com/life/life/internal/rule"
)

// A ByteRule is a rule as the kernels that keep a cell in each byte take it: constants and lookup
// tables of 16 bytes each. The generator lists the fields in the same order, and a test checks that.
//
// A cell's case is its class (dead, alive, in its last dying state, or in an earlier one) plus its
// verdict (4 if it would be born, 8 if it would survive).
type ByteRule struct {
	one, two, sixteen, signAndNibble, wordOne [16]byte

	dyingStates [16]byte
	verdict     [16]byte // by the count of all nine cells, or by a table rule's answer
	ageLimit    [16]byte // by case: 0, 1, or 255 for none
	stateLimit  [16]byte // by case: the most that the state plus one may be
	bit         [16]byte
	quarters    [4][16]byte // the rule's table, each quarter XORed with the one before
}

// NewByteRule prepares a rule. If byCounts is false, it needs the kernels for tables.
func NewByteRule(table rule.Table, states int) (r ByteRule, byCounts bool) {
	const born, survives, none = 4, 8, 255
	repeat := func(pattern ...byte) [16]byte { return [16]byte(bytes.Repeat(pattern, 16)) }
	r = ByteRule{
		one: repeat(1), two: repeat(2), sixteen: repeat(16), signAndNibble: repeat(0x8f), wordOne: repeat(1, 0),
		dyingStates: repeat(byte(states - 2)),
		verdict:     [16]byte{0, born | survives},
		ageLimit:    [16]byte{born: 1, survives + 1: none, born | survives: 1, born | survives + 1: none},
		stateLimit:  [16]byte{0, 2, 0, none, 1, 2, 0, none, 0, 1, 0, none, 1, 1, 0, none},
		bit:         [16]byte{1, 2, 4, 8, 16, 32, 64, 128},
	}
	birth, survival, byCounts := table.Counts()
	if byCounts {
		for count := range r.verdict {
			// A live cell is one of the nine, so it has a neighbour fewer than the count.
			ifDead, ifAlive := birth>>count&1, (survival<<1)>>count&1
			r.verdict[count] = byte(ifDead*born | ifAlive*survives)
		}
	}
	var before [16]byte
	for i := range rule.Neighborhoods / 8 {
		eight := byte(table[i/8] >> (i % 8 * 8))
		quarter, place := i/len(before), i%len(before)
		r.quarters[quarter][place] = eight ^ before[place]
		before[place] = eight
	}
	return r, byCounts
}
