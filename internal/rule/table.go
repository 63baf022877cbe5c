package rule

import "math/bits"

// A neighbourhood is a number below [Neighborhoods], with one bit for each live cell.
const (
	SE = 1 << iota
	S
	SW
	E
	Center
	W
	NE
	N
	NW
	Neighborhoods
)

// A Table says, for each neighbourhood, whether its centre is alive in the next generation.
type Table [Neighborhoods / 64]uint64

// Conway is the table of B3/S23.
var Conway = FromCounts(1<<3, 1<<2|1<<3)

// NewTable tabulates next.
func NewTable(next func(neighborhood int) bool) Table {
	var t Table
	for n := range Neighborhoods {
		if next(n) {
			t[n/64] |= 1 << (n % 64)
		}
	}
	return t
}

// FromCounts returns the table of a B/S rule. Bit k of each mask stands for k live neighbours.
func FromCounts(birth, survival uint16) Table {
	return NewTable(func(n int) bool {
		mask := birth
		if n&Center != 0 {
			mask = survival
		}
		return mask>>bits.OnesCount(uint(n&^Center))&1 != 0
	})
}

// Next reports whether the centre of the neighbourhood is alive in the next generation.
func (t Table) Next(neighborhood int) bool {
	return t[neighborhood/64]>>(neighborhood%64)&1 != 0
}

// Counts is the inverse of [FromCounts]; ok is false if t is no B/S rule.
func (t Table) Counts() (birth, survival uint16, ok bool) {
	n := 0
	for count, neighbor := range [...]int{0, NW, N, NE, W, E, SW, S, SE} {
		n |= neighbor
		if t.Next(n) {
			birth |= 1 << count
		}
		if t.Next(n | Center) {
			survival |= 1 << count
		}
	}
	return birth, survival, t == FromCounts(birth, survival)
}
