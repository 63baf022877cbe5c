package object

import "image"

// NearGroups splits a list into groups, joining cells that are at most reach apart in both x and y.
func NearGroups(list []image.Point, reach int) [][]image.Point {
	groups := newPartition(len(list))
	eachNear(list, list, reach, groups.join)
	groupOf, count := groups.numbered()
	return grouped(list, groupOf, count)
}
