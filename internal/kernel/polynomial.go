package kernel

import "math"

// A Polynomial is a B/S rule as the bit-parallel kernels take it: an XOR of products of five bits,
// which are, from the lowest, the cell itself and the four bits of the count of all nine cells.
// Element i is all ones if the product of the bits set in i is a term.
// Terms 1 and 19 are never needed, since no live cell counts 0 and no dead one 9.
// Each fills the widest vector, since some processors load one far sooner than they spread a word across it.
type Polynomial [19][MaxWidth / 8]uint64

// NewPolynomial returns the polynomial of a rule. Bit k of each mask stands for k live neighbours.
func NewPolynomial(birth, survival uint16) Polynomial {
	var p Polynomial
	for term := range p {
		// A point is a cell and a count, as the five bits. A term is settled at the lowest point that has its bits.
		const aliveWith0, deadWith9, aliveWith9 = 0<<1 | 1, 9 << 1, 9<<1 | 1
		point := term
		switch term {
		case aliveWith0:
			continue
		case deadWith9:
			point = aliveWith9
		}
		// A term corrects what the earlier ones give at its point.
		count, alive := point>>1, point&1
		mask := birth
		if alive == 1 {
			mask = survival
		}
		wrong := mask>>(count-alive)&1 != 0
		for earlier := range term {
			if earlier&point == earlier && p[earlier][0] != 0 {
				wrong = !wrong
			}
		}
		if wrong {
			for i := range p[term] {
				p[term][i] = math.MaxUint64
			}
		}
	}
	return p
}
