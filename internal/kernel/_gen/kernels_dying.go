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
		stepDoc := "is FindAlive1, and then for each of some generations StepWindowsCounts and Decay1. Only the planes are a result.\n" +
			"It may round length up to an even number of windows, and read a vector past that."
		if planes > 1 {
			stepDoc = fmt.Sprintf("is StepDying1 for %d planes of dying states.", planes)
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
		register(spec{
			file: "dying", name: fmt.Sprint("StepDying", planes), doc: stepDoc,
			params: params + ", generations int, unset *[2]uint64, rule *Polynomial",
			body:   func(k *kernel) { k.stepDying(planes) },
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
	finish := k.decayer(alive, count)
	k.eachVector("length", func(x scalar) { finish(x, k.load(at(alive, x))) })
}

func (k *kernel) stepDying(count int) {
	if k.target == avx512 {
		k.stepDyingInRegisters(count)
		return
	}
	k.findAlive(count)
	alive := k.param("alive")
	next, finish := k.residentCounts(k.param("rule")), k.decayer(alive, count)
	k.repeat("generations", nil, func([]scalar) {
		k.eachVector("length", func(x scalar) {
			finish(x, k.stepRows(next, k.load(at(alive, x)), k.load(at(alive, x).plus(k.width))))
		})
	})
}

// A slab is the same rows of a window in each plane.
type slab struct {
	alive vec
	dying []vec
}

// stepDyingInRegisters is stepDying for AVX-512, where a window is an upper and a lower slab.
func (k *kernel) stepDyingInRegisters(count int) {
	// Each generation waits for the last, so two windows take turns if there are registers for them.
	windows := 1
	if count <= 2 {
		windows = 2
	}
	occupied, dying := k.dyingPlanes(count)
	next, counter := k.residentCounts(k.param("rule")), k.dyingCounter(count)
	step := func(own, following slab) {
		var bits []vec
		for i := range own.dying {
			moved, _ := k.slide(own.dying[i], following.dying[i])
			bits = append(bits, moved)
		}
		middle, bottom := k.slide(own.alive, following.alive)
		k.assign(own.alive, k.without(k.stepMiddle(next, own.alive, middle, bottom), bits...))
		counter(bits, k.orAll(middle, bits), own.alive, func(i int, v vec) { k.assign(own.dying[i], v) })
	}
	k.loop(k.number(0), k.param("length"), windows*windowBytes, func(x scalar) {
		slabs := make([]slab, 2*windows)
		rows := func(plane scalar, n int) address { return at(plane, x).plus(n * k.width) }
		for n := range slabs {
			s := &slabs[n]
			for _, plane := range dying {
				s.dying = append(s.dying, k.variable(k.load(rows(plane, n))))
			}
			s.alive = k.variable(k.without(k.load(rows(occupied, n)), s.dying...))
		}
		k.repeat("generations", nil, func([]scalar) {
			for n, s := range slabs {
				step(s, slabs[n|1]) // what follows a lower slab is spoiled anyway
			}
		})
		for n, s := range slabs {
			k.store(rows(occupied, n), k.orAll(s.alive, s.dying))
			for i, plane := range dying {
				k.store(rows(plane, n), s.dying[i])
			}
		}
	})
}

// decayer returns an operation that stores the next generation at x in all planes, given the cells that the rule's table says live.
func (k *kernel) decayer(alive scalar, count int) func(x scalar, byTable vec) {
	occupied, dying := k.dyingPlanes(count)
	counter := k.dyingCounter(count)
	return func(x scalar, byTable vec) {
		var bits []vec
		for _, plane := range dying {
			bits = append(bits, k.load(at(plane, x).plus(rowBytes)))
		}
		lives := k.without(byTable, bits...)
		older := counter(bits, k.load(at(occupied, x).plus(rowBytes)), lives, k.planeStorer(dying, x))
		k.store(at(alive, x), lives)
		k.store(at(occupied, x), k.or(lives, older))
	}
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
		counter(bits, k.or(wasDying, k.load(at(before, x))), lives, k.planeStorer(dying, x))
	})
}

// planeStorer returns an operation that stores a vector at x in one of some planes.
func (k *kernel) planeStorer(planes []scalar, x scalar) func(plane int, v vec) {
	return func(plane int, v vec) { k.store(at(planes[plane], x), v) }
}

// dyingCounter returns an operation that puts each plane of the next dying states. It takes their bits so far,
// the cells that are not dead, and those that are about to live. It returns the cells that are dying afterwards.
func (k *kernel) dyingCounter(count int) func(bits []vec, occupied, lives vec, put func(plane int, v vec)) vec {
	constants := k.param("unset")
	loadUnset := func(bit int) vec { return k.loadRepeated(at(constants).plus(constantBytes * bit)) }
	const spareRegisters = 5
	var held []vec
	for bit := range min(count-1, k.vectors-count-spareRegisters) {
		held = append(held, loadUnset(bit))
	}
	return func(bits []vec, occupied, lives vec, put func(plane int, v vec)) vec {
		// No other state has all the bits of the last, which always has the top one.
		last := bits[count-1]
		for i, bit := range bits[:count-1] {
			if i < len(held) {
				last = k.andOr(last, bit, held[i])
			} else {
				last = k.andOr(last, bit, loadUnset(i))
			}
		}
		older := k.without(occupied, lives, last)
		put(0, k.andNot(older, bits[0]))
		carry := bits[0]
		for i := 1; i < count; i++ {
			put(i, k.andXor(older, carry, bits[i]))
			carry = k.and(carry, bits[i])
		}
		return older
	}
}

// without returns the bits of v that are in none of the others.
func (k *kernel) without(v vec, others ...vec) vec {
	for ; k.target == avx512 && len(others) >= 2; others = others[2:] {
		v = k.ternary(inA&^inB&^inC, v, others[0], others[1])
	}
	for _, other := range others {
		v = k.andNot(v, other)
	}
	return v
}
