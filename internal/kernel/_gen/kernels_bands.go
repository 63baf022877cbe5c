package main

// Kernels that convert between a packed row and eight rows of bytes, one for each band: see package bitgrid.
// The rows of bytes start at bands, stride bytes apart. Each is at least a vector wide.

const bandCount = 8

func init() {
	const params = "alive, bands *byte, width, stride int"
	register(spec{
		file: "bands", name: "PackBands", params: params,
		doc:  "sets bit b of each byte of alive if the cell of band b is not 0.",
		body: (*kernel).packBands,
	})
	register(spec{
		file: "bands", name: "UnpackBands", params: params,
		doc:  "is the inverse of PackBands.",
		body: (*kernel).unpackBands,
	})
	register(spec{
		file: "bands", name: "PackStates", params: params + ", dying *[8]*byte, unset *[2]uint64",
		doc: "is PackBands under a Generations rule. The rows in dying get the bits of each dying cell's state less one.\n" +
			"Each of eight elements of unset is all ones unless the last state, less one, has that bit.",
		body: (*kernel).packStates,
	})
	register(spec{
		file: "bands", name: "UnpackStates", params: params + ", dying *[8]*byte",
		doc:  "is the inverse of PackStates.",
		body: (*kernel).unpackStates,
	})
}

// eachBand calls visit with the address of x in each band's row.
func (k *kernel) eachBand(x scalar, visit func(band int, cells address)) {
	bands, stride, offset := k.param("bands"), k.param("stride"), k.variable(x)
	for band := range bandCount {
		if band > 0 {
			k.increase(offset, stride)
		}
		visit(band, at(bands, offset))
	}
}

func (k *kernel) storeBands(x scalar, v []vec) {
	k.eachBand(x, func(band int, cells address) { k.store(cells, v[band]) })
}

// loadRows reads a vector at x from each of the rows.
func (k *kernel) loadRows(rows []scalar, x scalar) (v []vec) {
	for _, row := range rows {
		v = append(v, k.load(at(row, x)))
	}
	return v
}

// transposer returns an operation on eight vectors that swaps, in every byte, bit i of vector j with bit j of vector i.
func (k *kernel) transposer() func(v []vec) []vec {
	masks := []vec{k.repeatedByte(0x55), k.repeatedByte(0x33), k.repeatedByte(0x0f)}
	return func(v []vec) []vec {
		for level, mask := range masks {
			distance := 1 << level
			for i := range v {
				if i&distance == 0 {
					differ := k.andXor(mask, k.shiftRight(v[i], uint8(distance)), v[i+distance])
					v[i], v[i+distance] = k.xor(v[i], k.shiftLeft(differ, uint8(distance))), k.xor(v[i+distance], differ)
				}
			}
		}
		return v
	}
}

func (k *kernel) packBands() {
	alive, flag := k.param("alive"), k.flagger()
	k.coverExactly("width", func(x scalar) {
		var packed vec
		k.eachBand(x, func(band int, cells address) {
			if band == 0 {
				packed = flag(k.load(cells))
			} else {
				packed = k.or(packed, k.shiftLeft(flag(k.load(cells)), uint8(band)))
			}
		})
		k.store(at(alive, x), packed)
	})
}

func (k *kernel) unpackBands() {
	alive, lowest := k.param("alive"), k.repeatedByte(1)
	k.coverExactly("width", func(x scalar) {
		packed := k.load(at(alive, x))
		k.eachBand(x, func(_ int, cells address) {
			k.store(cells, k.and(packed, lowest))
			packed = k.shiftRight(packed, 1)
		})
	})
}

func (k *kernel) packStates() {
	dying, transpose, ones := k.eightRows("dying"), k.transposer(), k.repeatedByte(0xff)
	k.coverExactly("width", func(x scalar) {
		var bits []vec
		k.eachBand(x, func(_ int, cells address) { bits = append(bits, k.load(cells)) })
		bits = transpose(bits)

		// Take one from each state. Only a dead cell borrows to the end, and it wraps round to 255.
		borrow := ones
		for i, bit := range bits {
			bits[i] = k.xor(bit, borrow)
			borrow = k.andNot(borrow, bit)
		}
		// Adding the complement of the last state carries out of any that is beyond it.
		unset := k.param("unset")
		beyond := k.and(bits[0], k.loadRepeated(at(unset)))
		for i := 1; i < len(bits); i++ {
			_, beyond = k.addBits(beyond, bits[i], k.loadRepeated(at(unset).plus(constantBytes*i)))
		}
		alive := k.xor(borrow, ones)
		for i, row := range dying {
			bit := k.andNot(bits[i], beyond)
			k.store(at(row, x), bit)
			alive = k.andNot(alive, bit)
		}
		k.store(at(k.param("alive"), x), alive)
	})
}

func (k *kernel) unpackStates() {
	dying, transpose := k.eightRows("dying"), k.transposer()
	k.coverExactly("width", func(x scalar) {
		// Add one to each cell that is not dead.
		bits := k.loadRows(dying, x)
		carry := k.orAll(k.load(at(k.param("alive"), x)), bits)
		for i, bit := range bits {
			bits[i] = k.xor(bit, carry)
			carry = k.and(carry, bit)
		}
		k.storeBands(x, transpose(bits))
	})
}

// orAll returns the bits that are set in first or in any of the rest.
func (k *kernel) orAll(first vec, rest []vec) vec {
	for ; len(rest) >= 2; rest = rest[2:] {
		first = k.or3(first, rest[0], rest[1])
	}
	if len(rest) == 1 {
		return k.or(first, rest[0])
	}
	return first
}
