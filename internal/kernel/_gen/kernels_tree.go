package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// Kernels that run a rule tree as a list of table lookups: see kernel.TreeInput and package treestep.

func init() {
	const params = "dst, src *byte, dstStride, srcStride, width, height int, inputs *TreeInput, inputBytes int"
	const doc = "steps a rectangle, and rounds its width up to whole vectors. src is the north-west neighbour of its first cell.\n"
	register(spec{
		file: "tree", name: "TreeShuffles", params: params, vectorOnly: true,
		doc:  doc + "Each index fits a byte.",
		body: treeShuffles,
	})
	register(spec{
		file: "tree", name: "TreeGathers", params: params, vectorOnly: true,
		doc:  doc + "Each index fits 16 bits.",
		body: treeGathers,
	})
}

// The fields of a kernel.TreeInput, in words of 8 bytes.
const (
	inputOffset = iota
	inputClasses
	inputClassBytes
	inputNext
	inputNextBytes
	inputWeight
	treeInputBytes = 8*inputWeight + constantBytes
)

func treeShuffles(k *kernel) {
	zero, translate := k.repeated(0), k.translator()
	k.eachTreeVector(func(cells scalar) vec {
		index := k.variable(zero)
		k.eachTreeInput(cells, translate, func(input scalar, class vec) {
			k.assign(index, k.addBytes(index, class))
			next := k.loadPointer(input, inputNext)
			k.unless(next, "==", nil, func() {
				k.assign(index, translate(index, next, k.loadPointer(input, inputNextBytes)))
			})
		})
		return index
	})
}

// treeGathers widens and narrows within 16-byte lanes. That mixes the cells up, and puts them back again.
func treeGathers(k *kernel) {
	zero, translate := k.repeated(0), k.translator()
	k.eachTreeVector(func(cells scalar) vec {
		halves := [2]vec{k.variable(zero), k.variable(zero)}
		k.eachTreeInput(cells, translate, func(input scalar, class vec) {
			weight := k.loadRepeated(at(input).plus(8 * inputWeight))
			for half, index := range halves {
				weighted := k.multiplyWords(k.interleaveBytes(class, zero, half), weight)
				k.assign(index, k.addWordsToMax(index, weighted))
			}
			next := k.loadPointer(input, inputNext)
			k.unless(next, "==", nil, func() {
				for _, index := range halves {
					low := k.gather(next, k.interleaveWords(index, zero, 0))
					high := k.gather(next, k.interleaveWords(index, zero, 1))
					k.assign(index, k.apply(binary{x86.VPACKUSDW, x86.VPACKUSDW, "VUZP1" + neonWords, ""}, low, high))
				}
			})
		})
		return k.apply(binary{x86.VPACKUSWB, x86.VPACKUSWB, "VUZP1" + neonBytes, ""}, halves[0], halves[1])
	})
}

// eachTreeVector stores what step returns for each vector of the rectangle, given its north-west neighbours' address.
func (k *kernel) eachTreeVector(step func(cells scalar) vec) {
	dst, src := k.param("dst"), k.param("src")
	k.loop(k.number(0), k.param("height"), 1, func(scalar) {
		k.eachVector("width", func(x scalar) { k.store(at(dst, x), step(k.plus(src, x))) })
		k.increase(dst, k.param("dstStride"))
		k.increase(src, k.param("srcStride"))
	})
}

// eachTreeInput runs body with each input, and with the classes of a vector of its cells.
func (k *kernel) eachTreeInput(cells scalar, translate translation, body func(input scalar, class vec)) {
	first := k.param("inputs")
	end := k.plus(first, k.param("inputBytes"))
	k.loop(first, end, treeInputBytes, func(input scalar) {
		states := k.load(at(cells, k.loadPointer(input, inputOffset)))
		body(input, translate(states, k.loadPointer(input, inputClasses), k.loadPointer(input, inputClassBytes)))
	})
}

// A translation replaces each byte with that entry of a table, which has whole groups of 16 bytes.
type translation func(index vec, table, tableBytes scalar) vec

func (k *kernel) translator() translation {
	// On x86 only an index from 128 up gives 0, so all from 16 up are raised to that.
	sixteen, raise := k.repeatedByte(constantBytes), k.repeatedByte(128-constantBytes)
	lookup := func(group address, index vec) vec {
		if k.isX86() {
			index = k.addBytesToMax(index, raise)
		}
		return k.lookup(k.loadRepeated(group), index)
	}
	return func(index vec, table, tableBytes scalar) vec {
		result := lookup(at(table), index)
		second := k.number(constantBytes)
		k.unless(second, ">=", tableBytes, func() {
			rest := k.variable(index)
			k.loop(second, tableBytes, constantBytes, func(group scalar) {
				k.assign(rest, k.subtractBytes(rest, sixteen))
				k.assign(result, k.or(result, lookup(at(table, group), rest)))
			})
		})
		return result
	}
}

// multiplyWords keeps the low 16 bits of each product.
func (k *kernel) multiplyWords(a, b vec) vec {
	return k.apply(binary{x86.VPMULLW, x86.VPMULLW, encoding{"MUL.8H", 0x4e609c00}, ""}, a, b)
}

// gather replaces each 32-bit index with that word of a table.
func (k *kernel) gather(table scalar, index vec) vec {
	if k.target == neon {
		return k.define(vector, func(out vec) {
			for lane := range 4 {
				k.line("VMOV %s.S[%d], R16", index, lane)
				k.line("MOVWU (%s)(R16<<2), R16", table)
				k.line("VMOV R16, %s.S[%d]", out, lane)
			}
		}, table, index)
	}
	words := func() operand.Mem {
		return operand.Mem{Base: x86Scalars[table.register], Index: k.x86Register(index, k.width), Scale: 4}
	}
	// The instruction merges into its result, so that is cleared first, and it uses up a mask of the lanes to fill.
	// Defining both before it runs keeps them out of the index's register.
	result := k.define(vector, func(out vec) { k.x86(k.byWidth(x86.VPXOR, x86.VPXORQ), out, out, out) })
	if k.target == avx2 {
		mask := k.define(vector, func(out vec) { k.x86(x86.VPCMPEQB, out, out, out) })
		k.effect(func() { k.x86(x86.VPGATHERDD, mask, words(), result) }, table, index, result, mask)
		return result
	}
	k.effect(func() {
		k.x86(x86.KXNORW, reg.K0, reg.K0, reg.K1)
		k.x86(x86.VPGATHERDD, words(), reg.K1, result)
	}, table, index, result)
	return result
}
