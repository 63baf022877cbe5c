package main

// Rules as logic gates, for kernels that keep a cell in each bit.

// A row is three cells side by side, and sums of them that serve three rows of output.
// Whatever a circuit does not read is never computed.
type row struct {
	center              vec
	sidesLow, sidesHigh vec // left + right
	low, high           vec // left + center + right
}

func (r *row) fields() []*vec {
	return []*vec{&r.center, &r.sidesLow, &r.sidesHigh, &r.low, &r.high}
}

func (k *kernel) sumRow(left, center, right vec) row {
	r := row{center: center, sidesLow: k.xor(left, right), sidesHigh: k.and(left, right)}
	if k.target == avx512 {
		r.low, r.high = k.addBits(left, center, right)
	} else {
		r.low, r.high = k.xor(r.sidesLow, center), k.xorAnd(r.sidesHigh, r.sidesLow, center)
	}
	return r
}

// rowVariable and assignRow carry a row around a loop.
func (k *kernel) rowVariable(r row) row {
	for _, field := range r.fields() {
		*field = k.variable(*field)
	}
	return r
}

func (k *kernel) assignRow(variable, r row) {
	for i, field := range variable.fields() {
		k.assign(*field, *r.fields()[i])
	}
}

// A circuit gives the next state of the middle row's centre.
type circuit func(above, middle, below row) vec

// life is the circuit of B3/S23. With sumRow it takes 8 ternary gates, as found by the authors of
// binary-banter/fast-game-of-life, or 19 of two inputs, as found by Tomas Rokicki.
func (k *kernel) life(above, middle, below row) vec {
	if k.target == avx512 {
		// This adds above.low, left and right without the last two, which sumRow may then overwrite.
		sum := k.ternary(inA^inB^inC, above.low, middle.low, middle.center)
		carry := k.ternary((inA^inB)&inA|^(inA^inB)&inC, above.low, sum, middle.high)
		m0 := k.ternary(0x3e, below.low, sum, middle.center)
		m1 := k.ternary(0x5b, m0, middle.center, carry)
		m2 := k.ternary(0x91, m1, below.high, above.high)
		return k.ternary(0x58, m2, m0, m1)
	}
	ones, carry := k.addBits(above.low, below.low, middle.sidesLow)
	// A cell lives if exactly one of the four twos is set, and either it or the ones bit is.
	oddTwos := k.xor(k.xor(above.high, below.high), k.xor(carry, middle.sidesHigh))
	onePair := k.xor(k.or(above.high, below.high), k.or(carry, middle.sidesHigh))
	return k.and(k.and(oddTwos, onePair), k.or(ones, middle.center))
}

const coefficientBytes = 64

// residentCounts is counts for a kernel that has few vectors of its own, and so has registers for coefficients.
func (k *kernel) residentCounts(polynomial scalar) circuit {
	if k.vectors < 32 {
		return k.counts(polynomial)
	}
	return k.counts(polynomial, 3, 5, 7, 9, 11, 13, 15, 17, 18) // those that no gate overwrites
}

// counts returns the circuit of any B/S rule, given a pointer to its kernel.Polynomial.
// The coefficients of the terms that are listed stay in registers.
func (k *kernel) counts(polynomial scalar, resident ...int) circuit {
	held := map[int]vec{}
	coefficient := func(term int) vec {
		if v, ok := held[term]; ok {
			return v
		}
		return k.load(at(polynomial).plus(coefficientBytes * term))
	}
	for _, term := range resident {
		held[term] = coefficient(term)
	}
	return func(above, middle, below row) vec {
		ones, carry := k.addBits(above.low, below.low, middle.low)
		pairs, quads := k.addBits(above.high, below.high, middle.high)
		fours := k.xorAnd(quads, carry, pairs)
		variables := []vec{middle.center, ones, k.xor(carry, pairs), fours, k.andNot(quads, fours)}
		// Horner's scheme, over the terms from first on that use only the lowest n variables.
		var terms func(first, n int) vec
		terms = func(first, n int) vec {
			if n == 0 || n == 1 && (first == 0 || first == 18) {
				return coefficient(first)
			}
			higher := terms(first+1<<(n-1), n-1)
			if k.target == avx512 {
				return k.xorAnd(terms(first, n-1), variables[n-1], higher)
			}
			product := k.and(variables[n-1], higher)
			return k.xor(terms(first, n-1), product)
		}
		return k.xorAnd(terms(0, 4), variables[4], terms(16, 2))
	}
}
