package soup

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/object"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/rule"
)

// A catalog remembers what the shapes that it is asked about are made of, and numbers the objects' codes.
type catalog struct {
	rule     *object.Rule
	circuit  *plane.Circuit
	trial    []kernel.Window
	clusters map[smallShape][]int
	common   [1 << commonBits]commonCluster
	ships    map[smallShape]*shipShape
	ids      map[string]int
	codes    []string
}

// mostShapes keeps each map to a few megabytes. The common shapes soon come back after one is emptied.
const mostShapes = 1 << 16

func newCatalog(backend kernel.Backend, table rule.Table) *catalog {
	return &catalog{
		rule:     object.NewRule(table),
		circuit:  plane.NewCircuit(backend, table),
		trial:    aligned[kernel.Window](kernel.WindowGroup)[:1],
		clusters: map[smallShape][]int{},
		ships:    map[smallShape]*shipShape{},
		ids:      map[string]int{},
	}
}

// remember adds to a map, which it first empties if that is full.
func remember[V any](known map[smallShape]V, key smallShape, value V) {
	if len(known) >= mostShapes {
		clear(known)
	}
	known[key] = value
}

// A commonCluster is an entry in a small cache, which answers for nearly all clusters sooner than the map.
type commonCluster struct {
	shape   tinyShape
	objects []int
}

const commonBits = 10

// objectsOfTiny is objectsOf for a shape that has cells.
func (c *catalog) objectsOfTiny(s tinyShape) []int {
	entry := &c.common[uint64(s)*mixer>>(64-commonBits)]
	if entry.shape != s {
		small := s.asSmall()
		*entry = commonCluster{shape: s, objects: c.objectsOf(&small)}
	}
	return entry.objects
}

// objectsOfRows is objectsOf for the rows of a shape of some width, which has cells.
func (c *catalog) objectsOfRows(rows []uint32, width int) []int {
	switch side := max(len(rows), width); {
	case side <= tinySide:
		var tiny tinyShape
		for y, row := range rows {
			tiny |= tinyShape(row) << (tinySide * y % 64)
		}
		return c.objectsOfTiny(tiny)
	case side <= smallSide:
		var small smallShape
		for y, row := range rows {
			small[y] = uint16(row)
		}
		return c.objectsOf(&small)
	}
	var large shape
	copy(large[:], rows)
	return c.split(large.appendCells(nil, image.Point{}))
}

// objectsOf returns the objects of a shape that is back after a pass. The caller must not change them.
func (c *catalog) objectsOf(s *smallShape) []int {
	objects, ok := c.clusters[*s]
	if !ok {
		objects = c.split(s.cells())
		remember(c.clusters, *s, objects)
	}
	return objects
}

// split returns the objects of a list that is back after a pass.
func (c *catalog) split(cells []image.Point) (objects []int) {
	cycle, _ := c.rule.Cycle(cells, 0, passGenerations)
	parts := c.rule.Parts(cycle)
	if len(parts) == 1 {
		return []int{c.id(c.rule.Name(cycle))}
	}
	for _, part := range parts {
		if s, fits := smallShapeOf(part); fits {
			objects = append(objects, c.objectsOf(&s)...)
		} else {
			objects = append(objects, c.split(part)...)
		}
	}
	return objects
}

// id returns the number of a code.
func (c *catalog) id(code string) int {
	id, ok := c.ids[code]
	if !ok {
		id = len(c.codes)
		c.ids[code] = id
		c.codes = append(c.codes, code)
	}
	return id
}

// A shipShape is a shape that a pass only moves: one or more spaceships of the same speed.
type shipShape struct {
	shape
	size       image.Point
	population int
	objects    []int
	velocity   image.Point     // cells a pass
	box        image.Rectangle // around the phases of a pass
	zone       image.Rectangle // that box and its clearance
}

// shipShapeOf returns what is known of a shape that touches its top and left sides, or nil if it is no ship.
func (c *catalog) shipShapeOf(s *smallShape) *shipShape {
	d, ok := c.ships[*s]
	if !ok {
		d = c.newShipShape(s)
		remember(c.ships, *s, d)
	}
	return d
}

func (c *catalog) newShipShape(s *smallShape) *shipShape {
	if !c.keepsCounts(s) {
		return nil
	}
	cells := s.cells()
	cycle, ok := c.rule.Cycle(cells, 0, passGenerations)
	if !ok || !cycle.Moves() || passGenerations%cycle.Period() != 0 {
		return nil
	}
	d := &shipShape{
		size:       object.Bounds(cells).Size(),
		population: len(cells),
		objects:    c.objectsOf(s),
		velocity:   cycle.Displacement.Mul(passGenerations / cycle.Period()),
	}
	for y, row := range s {
		d.shape[y] = uint32(row)
	}
	for generation := range passGenerations {
		d.box = d.box.Union(object.Bounds(cycle.At(generation)))
	}
	d.zone = grown(d.box, clearance)
	return d
}

// keepsCounts reports whether a shape has as many cells in each row after a pass, wherever it then is.
// That quickly rules out most that are no ships.
func (c *catalog) keepsCounts(s *smallShape) bool {
	const inset = (windowSide - smallSide) / 2
	// The counts of the rows that have cells are the digits of a number.
	withDigit := func(number uint64, row uint32) uint64 {
		if row == 0 {
			return number
		}
		return number*smallSide + uint64(bits.OnesCount32(row))
	}
	var before, after uint64
	window := &c.trial[0]
	*window = kernel.Window{}
	for y, row := range s {
		binary.LittleEndian.PutUint32(window[(inset+y)*rowBytes:], uint32(row)<<inset)
		before = withDigit(before, uint32(row))
	}
	c.circuit.Step(c.trial, passGenerations, 0)
	for y := range stripWidth {
		after = withDigit(after, stripRow(window[y*rowBytes:]))
	}
	return before == after
}
