package main

import "fmt"

// Kernels that add dying states to windows of bits. One plane has the cells that are not dead, and the
// planes after it, stride bytes apart, have the bits of their states less one.

const mostDyingPlanes = 4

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
	alive, constants := k.param("alive"), k.param("unset")
	occupied, dying := k.dyingPlanes(count)
	var unset []vec
	for i := range count - 1 { // the last state has the top bit
		unset = append(unset, k.loadRepeated(at(constants).plus(constantBytes*i)))
	}
	k.eachVector("length", func(x scalar) {
		lives := k.load(at(alive, x))
		var bits []vec
		for _, plane := range dying {
			bit := k.load(at(plane, x).plus(rowBytes))
			bits = append(bits, bit)
			lives = k.andNot(lives, bit)
		}
		// No other state has all the bits of the last.
		last := bits[count-1]
		for i, mask := range unset {
			last = k.and(last, k.or(bits[i], mask))
		}
		older := k.andNot(k.load(at(occupied, x).plus(rowBytes)), k.or(lives, last))
		k.store(at(alive, x), lives)
		k.store(at(occupied, x), k.or(lives, older))
		carry := older
		for i, plane := range dying {
			k.store(at(plane, x), k.xorAnd(carry, bits[i], older))
			carry = k.and(carry, bits[i])
		}
	})
}
