package analysis

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"github.com/life/life/internal/object"
)

// The functions here take and return lists of cells that are sorted row by row, with no repeats.

// reach is the greatest distance, along either axis, between two cells that share a neighbour.
// Cells that are further apart cannot affect each other in the next generation.
const reach = object.Interacting

func rowOrder(a, b image.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

func union(lists ...[]image.Point) []image.Point {
	all := slices.Concat(lists...)
	slices.SortFunc(all, rowOrder)
	return slices.Compact(all)
}

// without returns the cells that are not among others.
func without(cells, others []image.Point) []image.Point {
	var rest []image.Point
	for _, cell := range cells {
		for len(others) > 0 && rowOrder(others[0], cell) < 0 {
			others = others[1:]
		}
		if len(others) == 0 || others[0] != cell {
			rest = append(rest, cell)
		}
	}
	return rest
}

// contains reports whether every cell of part is in cells.
func contains(cells, part []image.Point) bool {
	for _, cell := range part {
		i, found := slices.BinarySearchFunc(cells, cell, rowOrder)
		if !found {
			return false
		}
		cells = cells[i+1:]
	}
	return true
}

// shapeKey returns a string that is the same for lists that differ only in their place.
func shapeKey(cells []image.Point) string {
	key := make([]byte, 0, 2*len(cells))
	for _, cell := range cells {
		key = binary.AppendVarint(key, int64(cell.X-cells[0].X))
		key = binary.AppendVarint(key, int64(cell.Y-cells[0].Y))
	}
	return string(key)
}

// islands splits cells into the groups that touch, by a side or a corner.
func islands(cells []image.Point) [][]image.Point { return groupsWithin(1, cells) }

// clusters splits cells into the groups that cannot affect each other in the next generation.
func clusters(cells []image.Point) [][]image.Point { return groupsWithin(reach, cells) }

// groupsWithin joins cells that are at most distance apart along both axes.
// The groups are in the order of their first cells.
func groupsWithin(distance int, cells []image.Point) [][]image.Point {
	parent := make([]int, len(cells)) // an earlier cell of the same group, or the cell itself
	first := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	starts := make([]int, distance+1) // for each row above a cell, the first cell that may be near it
	for i, cell := range cells {
		parent[i] = i
		for up := range starts {
			left, right := cell.Sub(image.Pt(distance, up)), cell.Add(image.Pt(distance, -up))
			for rowOrder(cells[starts[up]], left) < 0 {
				starts[up]++
			}
			for j := starts[up]; j < i && rowOrder(cells[j], right) <= 0; j++ {
				a, b := first(i), first(j)
				parent[max(a, b)] = min(a, b)
			}
		}
	}

	var groups [][]image.Point
	groupOf := make([]int, len(cells))
	for i, cell := range cells {
		if first(i) == i {
			groupOf[i] = len(groups)
			groups = append(groups, nil)
		}
		group := groupOf[first(i)]
		groups[group] = append(groups[group], cell)
	}
	return groups
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

const none = -1 // in place of an island's number

// An islandIndex finds the islands of some cells by their place.
type islandIndex struct {
	islands [][]image.Point
	byFirst map[image.Point]int
}

func newIslandIndex(cells []image.Point) islandIndex {
	index := islandIndex{islands(cells), make(map[image.Point]int)}
	for i, island := range index.islands {
		index.byFirst[island[0]] = i
	}
	return index
}

// find returns the number of the island that is the given one, moved.
func (index islandIndex) find(island []image.Point, by image.Point) int {
	i, ok := index.byFirst[island[0].Add(by)]
	if !ok || !slices.EqualFunc(island, index.islands[i], func(a, b image.Point) bool { return a.Add(by) == b }) {
		return none
	}
	return i
}
