package rule

import (
	"iter"
	"math/bits"
)

// A StateSet is a set of states.
type StateSet [4]uint64

// AllStates returns the set of the states below a number.
func AllStates(states int) (all StateSet) {
	for state := range states {
		all.Add(uint8(state))
	}
	return all
}

// IsEmpty reports whether the set has no states.
func (s *StateSet) IsEmpty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// Remove takes a state out of the set.
func (s *StateSet) Remove(state uint8) { s[state/64] &^= 1 << (state % 64) }

// Add puts a state in the set.
func (s *StateSet) Add(state uint8) { s[state/64] |= 1 << (state % 64) }

// Has reports whether a state is in the set.
func (s *StateSet) Has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }

// Union returns the states that are in s or in t.
func (s StateSet) Union(t StateSet) StateSet {
	return StateSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

// Intersection returns the states that are in both s and t.
func (s StateSet) Intersection(t StateSet) StateSet {
	return StateSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// Without returns the states that are in s but not in t.
func (s StateSet) Without(t StateSet) StateSet {
	return StateSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

// All yields the states in the set, lowest first.
func (s StateSet) All() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(uint8(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// First returns the lowest state of a set that is not empty.
func (s *StateSet) First() uint8 {
	i := 0
	for s[i] == 0 {
		i++
	}
	return uint8(64*i + bits.TrailingZeros64(s[i]))
}
