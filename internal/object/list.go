package object

import (
	"cmp"
	"image"
	"slices"
)

// Sort puts cells in the order that every list in this package has: row by row, and each row from the left.
func Sort(cells []image.Point) { slices.SortFunc(cells, rowOrder) }

func rowOrder(a, b image.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Bounds returns the smallest rectangle that holds a list, or the zero rectangle if it is empty.
func Bounds(cells []image.Point) image.Rectangle {
	if len(cells) == 0 {
		return image.Rectangle{}
	}
	left, right := cells[0].X, cells[0].X
	for _, cell := range cells {
		left = min(left, cell.X)
		right = max(right, cell.X)
	}
	return image.Rect(left, cells[0].Y, right+1, cells[len(cells)-1].Y+1)
}

// Moved returns a copy of a list, moved by an offset.
func Moved(cells []image.Point, by image.Point) []image.Point {
	moved := make([]image.Point, len(cells))
	for i, cell := range cells {
		moved[i] = cell.Add(by)
	}
	return moved
}

// Offset returns how far list a has to move to be list b; ok is false if they differ in shape.
func Offset(a, b []image.Point) (by image.Point, ok bool) {
	if len(a) != len(b) {
		return image.Point{}, false
	}
	if len(a) > 0 {
		by = b[0].Sub(a[0])
	}
	for i, cell := range a {
		if cell.Add(by) != b[i] {
			return image.Point{}, false
		}
	}
	return by, true
}

// How far apart two cells may be, in both x and y.
const (
	touching    = 1 // they are neighbours
	Interacting = 2 // they have a neighbour in common
)

// eachNear calls visit with the indices of each cell of a and each cell of b that are at most reach apart.
func eachNear(a, b []image.Point, reach int, visit func(i, j int)) {
	for dy := -reach; dy <= reach; dy++ {
		eachNearInRow(a, b, dy, reach, visit)
	}
}

// eachNearPair calls visit with the indices of each two cells of a list that are at most reach apart, in
// one order or both. It may also pair a cell with itself.
func eachNearPair(list []image.Point, reach int, visit func(i, j int)) {
	for dy := 0; dy <= reach; dy++ {
		eachNearInRow(list, list, dy, reach, visit)
	}
}

// eachNearInRow is eachNear for the cells of b that are dy rows below those of a.
func eachNearInRow(a, b []image.Point, dy, reach int, visit func(i, j int)) {
	// Both lists are in order, so the first candidate in b only ever moves forwards.
	first := 0
	for i, cell := range a {
		y, left, right := cell.Y+dy, cell.X-reach, cell.X+reach
		for first < len(b) && (b[first].Y < y || b[first].Y == y && b[first].X < left) {
			first++
		}
		for j := first; j < len(b) && b[j].Y == y && b[j].X <= right; j++ {
			visit(i, j)
		}
	}
}

// A partition sorts the numbers from 0 into sets, which can be joined. It is a union-find forest.
type partition []int

// newPartition returns n sets of one number each.
func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

// find returns the least number in the set that has i.
func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]] // shortens the path for the next search
		i = p[i]
	}
	return i
}

func (p partition) join(i, j int) {
	i, j = p.find(i), p.find(j)
	p[max(i, j)] = min(i, j)
}

// numbered returns the set of each number, where sets are counted from 0 in order of their least members.
func (p partition) numbered() (setOf []int, sets int) {
	setOf = make([]int, len(p))
	for i := range p {
		if least := p.find(i); least != i {
			setOf[i] = setOf[least]
			continue
		}
		setOf[i] = sets
		sets++
	}
	return setOf, sets
}

// grouped returns the items of each set, in their order.
func grouped[T any](items []T, setOf []int, sets int) [][]T {
	groups := make([][]T, sets)
	for i, item := range items {
		groups[setOf[i]] = append(groups[setOf[i]], item)
	}
	return groups
}
