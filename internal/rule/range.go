package rule

import (
	"encoding/binary"
	"slices"
	"unique"
)

// MaxRadius is the largest range of a Larger than Life rule.
const MaxRadius = 500

// A Range is a Larger than Life rule: a cell is born, or survives, if the count of the live cells in
// the area around it is among the given ones. The count never includes the cell itself.
type Range struct {
	Area
	Birth, Survival Counts
}

// NewRange returns the rule r with from 2 to 256 states, of which those past 1 are dying.
// It is put in the 3×3 family if it fits there. If not, a count of 0 must not give birth.
func NewRange(r Range, states int) Spec {
	area, factor := r.simplest()
	span := area.Span()
	r = Range{area, r.Birth.simplest(factor, span), r.Survival.simplest(factor, span)}

	ignoresCount := len(r.Birth) == 0 && (len(r.Survival) == 0 || slices.Equal(r.Survival, Counts{span}))
	if ignoresCount {
		r.Area = Area{Radius: 0, Shape: Square}
	}
	if r.Reach() <= 1 {
		return New(r.table(), states)
	}
	return Spec{body: unique.Make(r.encode()), family: largerThanLife, extraStates: uint8(states - 2)}
}

// Lives reports whether the cell at (0, 0) is born or survives, given which cells are alive.
func (r Range) Lives(alive func(dx, dy int) bool) bool {
	count := 0
	r.each(func(dx, dy, weight int) {
		if alive(dx, dy) {
			count += weight
		}
	})
	if alive(0, 0) {
		return r.Survival.Has(count)
	}
	return r.Birth.Has(count)
}

// table tabulates a rule whose reach is at most 1.
func (r Range) table() Table {
	return NewTable(func(n int) bool {
		return r.Lives(func(dx, dy int) bool { return n&Bit(dx, dy) != 0 })
	})
}

// encode returns the rule's body, in which every number takes 32 bits:
//
//	radius, shape, intervals of birth, (min, max)…, intervals of survival, (min, max)…, the weights
func (r Range) encode() string {
	var body []byte
	put := func(n int) { body = binary.LittleEndian.AppendUint32(body, uint32(n)) }
	put(r.Radius)
	put(int(r.Shape))
	for _, counts := range [...]Counts{r.Birth, r.Survival} {
		put(len(counts))
		for _, i := range counts {
			put(i.Min)
			put(i.Max)
		}
	}
	return string(body) + r.Weights
}

// Range returns a Larger than Life rule in its canonical form. For any other family ok is false.
func (s Spec) Range() (r Range, ok bool) {
	if s.family != largerThanLife {
		return r, false
	}
	body := s.body.Value()
	take := func() int {
		n := int32(binary.LittleEndian.Uint32([]byte(body[:4])))
		body = body[4:]
		return int(n)
	}
	r.Radius = take()
	r.Shape = Shape(take())
	for _, counts := range [...]*Counts{&r.Birth, &r.Survival} {
		for range take() {
			*counts = append(*counts, Interval{Min: take(), Max: take()})
		}
	}
	r.Weights = body
	return r, true
}
