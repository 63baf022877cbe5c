package object

import "slices"

// groupIslands returns the finest groups of islands under which every gap stays dead for each group alone.
func groupIslands(islands int, gaps []gap) partition {
	groups := newPartition(islands)
	gaps = joinForced(groups, gaps)

	// What is left are gaps between three or four groups. Only groups that those link can depend on each other.
	linked := slices.Clone(groups)
	for _, g := range gaps {
		for _, island := range g.islands[:g.sides] {
			linked.join(g.islands[0], island)
		}
	}
	members := make([][]int, islands)
	for island := range islands {
		if groups.find(island) == island {
			members[linked.find(island)] = append(members[linked.find(island)], island)
		}
	}
	gapsOf := make([][]gap, islands)
	for _, g := range gaps {
		gapsOf[linked.find(g.islands[0])] = append(gapsOf[linked.find(g.islands[0])], g)
	}
	for i := range members {
		divide(members[i], gapsOf[i], groups)
	}
	return groups
}

// joinForced joins each group that would give a birth alone to the one other that prevents it.
// It returns the gaps that still matter, between the least islands of the groups.
func joinForced(groups partition, gaps []gap) []gap {
	for joined := true; joined; {
		joined = false
		var open []gap
		for _, g := range gaps {
			g = g.regrouped(groups.find)
			switch {
			case g.sides == 2 && !g.staysDead():
				groups.join(g.islands[0], g.islands[1])
				joined = true
			case g.matters():
				open = append(open, g)
			}
		}
		gaps = open
	}
	return gaps
}

// divide joins in groups those of some members that must stay together. The members run alone as a whole.
func divide(members []int, gaps []gap, groups partition) {
	const mostParts = 4 // part of Catagolue's definition of an object
	s := newSearch(members, gaps)
	if s.allRunAlone() {
		return
	}
	for parts := 2; parts <= mostParts; parts++ {
		if s.assign(0, 0, parts) {
			for _, part := range grouped(members, s.partOf, parts) {
				divide(part, gaps, groups)
			}
			return
		}
	}
	for _, member := range members {
		groups.join(members[0], member)
	}
}

// A search looks for a way to deal members into parts that each run alone.
type search struct {
	partOf []int   // by a member's index
	gapsAt [][]gap // between indices, each listed under the last of them
	tries  int
}

// mostTries bounds a search. A tangle of islands that needs more is left as one object.
const mostTries = 1 << 16

func newSearch(members []int, gaps []gap) *search {
	s := &search{partOf: make([]int, len(members)), gapsAt: make([][]gap, len(members))}
	indexOf := func(island int) int {
		if index, found := slices.BinarySearch(members, island); found {
			return index
		}
		return -1
	}
	for _, g := range gaps {
		if g = g.regrouped(indexOf); g.sides > 0 {
			last := slices.Max(g.islands[:g.sides])
			s.gapsAt[last] = append(s.gapsAt[last], g)
		}
	}
	return s
}

func (s *search) allRunAlone() bool {
	for _, gaps := range s.gapsAt {
		for _, g := range gaps {
			if !g.staysDead() {
				return false
			}
		}
	}
	return true
}

// assign deals out the members from one index on, given that the earlier ones fill some parts.
// It reports whether it found a way that fills exactly the parts wanted.
func (s *search) assign(index, filled, wanted int) bool {
	if index == len(s.partOf) {
		return filled == wanted
	}
	// Empty parts are all alike, so only the first of them is tried.
	for part := 0; part < min(filled+1, wanted) && s.tries < mostTries; part++ {
		s.tries++
		s.partOf[index] = part
		if s.fits(index) && s.assign(index+1, max(filled, part+1), wanted) {
			return true
		}
	}
	return false
}

// fits reports whether the gaps that a member completes stay dead for each part.
func (s *search) fits(index int) bool {
	for _, g := range s.gapsAt[index] {
		byPart := g.regrouped(func(member int) int { return s.partOf[member] })
		if !byPart.staysDead() {
			return false
		}
	}
	return true
}
