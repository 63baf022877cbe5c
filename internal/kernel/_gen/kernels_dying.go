package main

import "fmt"

// Kernels that add dying states to bits. In a window, one plane has the cells that are not dead, and
// the planes after it, stride bytes apart, have the bits of their states less one.

const (
	mostDyingPlanes = 4 // of a tile
	stateBits       = 8 // a grid's cells may need them all
)

func init() {
	for planes := 1; planes <= mostDyingPlanes; planes++ {
		findDoc := "marks in alive the cells that are in state 1, given one plane of dying states."
		decayDoc := "finishes a generation. alive has the cells that the rule's table says live, and loses those that are dying.\n" +
			"The planes move on, and up a row as alive has. Each element of unset is all ones unless the last state has that bit."
		if planes > 1 {
			findDoc = fmt.Sprintf("is FindAlive1 for %d planes of dying states.", planes)
			decayDoc = fmt.Sprintf("is Decay1 for %d planes of dying states.", planes)
		}
		const params = "alive, planes *byte, stride, length int"
		register(spec{
			file: "dying", name: fmt.Sprint("FindAlive", planes), params: params, doc: findDoc,
			body: func(k *kernel) { k.findAlive(planes) },
		})
		register(spec{
			file: "dying", name: fmt.Sprint("Decay", planes), params: params + ", unset *[2]uint64", doc: decayDoc,
			body: func(k *kernel) { k.decay(planes) },
		})
	}
	for planes := 1; planes <= stateBits; planes++ {
		doc := "is Decay1 for a grid packed in bands. Nothing moves up, and the planes are only those of dying states,\n" +
			"since before has the cells that were alive."
		if planes > 1 {
			doc = fmt.Sprintf("is DecayBands1 for %d planes of dying states.", planes)
		}
		register(spec{
			file: "dying", name: fmt.Sprint("DecayBands", planes), doc: doc,
			params: "alive, before, planes *byte, stride, length int, unset *[2]uint64",
			body:   func(k *kernel) { k.decayBands(planes) },
		})
	}
}

// dyingPlanes returns where the plane of cells that are not dead starts, and where the others do.
func (k *kernel) dyingPlanes(count int) (occupied scalar, dying []scalar) {
	occupied, stride := k.param("planes"), k.param("stride")
	previous := occupied
	for range count {
		previous = k.plus(previous, stride)
		dying = append(dying, previous)
	}
	return occupied, dying
}

func (k *kernel) findAlive(count int) {
	alive := k.param("alive")
	occupied, dying := k.dyingPlanes(count)
	k.eachVector("length", func(x scalar) {
		cells := k.load(at(occupied, x))
		for _, plane := range dying {
			cells = k.andNot(cells, k.load(at(plane, x)))
		}
		k.store(at(alive, x), cells)
	})
}

func (k *kernel) decay(count int) {
	alive := k.param("alive")
	occupied, dying := k.dyingPlanes(count)
	counter := k.dyingCounter(count)
	k.eachVector("length", func(x scalar) {
		var bits []vec
		for _, plane := range dying {
			bits = append(bits, k.load(at(plane, x).plus(rowBytes)))
		}
		lives := k.andNot(k.load(at(alive, x)), k.orAll(bits[0], bits[1:]))
		older := counter(dying, x, bits, k.andNot(k.load(at(occupied, x).plus(rowBytes)), lives))
		k.store(at(alive, x), lives)
		k.store(at(occupied, x), k.or(lives, older))
	})
}

func (k *kernel) decayBands(count int) {
	alive, before := k.param("alive"), k.param("before")
	first, rest := k.dyingPlanes(count - 1)
	dying := append([]scalar{first}, rest...)
	counter := k.dyingCounter(count)
	k.eachVector("length", func(x scalar) {
		bits := k.loadRows(dying, x)
		wasDying := k.orAll(bits[0], bits[1:])
		lives := k.andNot(k.load(at(alive, x)), wasDying)
		k.store(at(alive, x), lives)
		counter(dying, x, bits, k.or(wasDying, k.andNot(k.load(at(before, x)), lives)))
	})
}

// dyingCounter returns an operation that stores the next dying states at x in some planes. It takes their bits so far
// and the cells that are neither dead nor about to live, and returns those of them that are still dying afterwards.
func (k *kernel) dyingCounter(count int) func(planes []scalar, x scalar, bits []vec, fading vec) vec {
	constants := k.param("unset")
	loadUnset := func(bit int) vec { return k.loadRepeated(at(constants).plus(constantBytes * bit)) }
	const spareRegisters = 5
	var held []vec
	for bit := range min(count-1, k.vectors-count-spareRegisters) {
		held = append(held, loadUnset(bit))
	}
	return func(planes []scalar, x scalar, bits []vec, fading vec) vec {
		// No other state has all the bits of the last, which always has the top one.
		last := bits[count-1]
		for i, bit := range bits[:count-1] {
			if i < len(held) {
				last = k.andOr(last, bit, held[i])
			} else {
				last = k.andOr(last, bit, loadUnset(i))
			}
		}
		older := k.andNot(fading, last)
		carry := older
		for i, plane := range planes {
			nextCarry := k.and(carry, bits[i])
			k.store(at(plane, x), k.xorAnd(carry, bits[i], older))
			carry = nextCarry
		}
		return older
	}
}
