package tiles

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/ships"
)

// This file is what a fleet asks of the tiles: to watch the route of a ship that flies among them, and to take a ship back.

const mostRouteTiles = ships.MostRouteSide/side + 2 // in a row or a column

// A watch is a box that must have no cell until some time. Tiles that are made in it later tell the ship as obstacles.
type watch struct {
	ship  ships.ID
	box   ships.Box
	until int64 // in the fleet's time

	tiles    [mostRouteTiles * mostRouteTiles]id
	count    int
	wasAwake uint64 // a bit for each of the tiles: its other buffer has not been seen to be clear
}

// A ground is a field as a [ships.Ground].
type ground Field

// Watch shortens a ship's route to what is empty, and notes the tiles on it.
func (g *ground) Watch(ship ships.ID, route ships.Route) (generations int64, amongTiles bool) {
	f := (*Field)(g)
	w, longest := watch{ship: ship}, route.Box()
	for i := range f.tilesWithin(longest) {
		// A tile that sleeps goes back and forth between its buffers.
		buffers := 2
		if f.mayChange(i) {
			buffers = 1
			w.wasAwake |= 1 << w.count
		}
		for buffer := range buffers {
			for part := range f.tiles[i].rowsWithin(f.present^buffer, longest) {
				route.Avoid(part.span())
			}
		}
		w.tiles[w.count] = i
		w.count++
	}
	w.box, w.until = route.Box(), f.fleet.Now()+route.Generations()
	if route.Generations() > 0 && w.count > 0 {
		f.watches = append(f.watches, w)
	}
	return route.Generations(), w.count > 0
}

func (f *Field) mayChange(i id) bool { return f.awake.has(i) || f.forgotten }

// Check alerts the ships whose routes have gained a cell, and drops the watches that are over.
func (g *ground) Check() {
	f := (*Field)(g)
	for n := len(f.watches) - 1; n >= 0; n-- {
		w := &f.watches[n]
		if w.until > f.fleet.Now() {
			if f.isClear(w) {
				continue
			}
			f.fleet.Alert(w.ship)
		}
		last := len(f.watches) - 1
		*w = f.watches[last]
		f.watches = f.watches[:last]
	}
}

// isClear reports whether a watched box is still empty.
func (f *Field) isClear(w *watch) bool {
	var awake uint64
	for n, i := range w.tiles[:w.count] {
		if f.mayChange(i) {
			awake |= 1 << n
		} else if w.wasAwake>>n&1 == 0 {
			continue
		}
		for range f.tiles[i].rowsWithin(f.present, w.box) {
			return false
		}
	}
	w.wasAwake = awake
	return true
}

// Land adds the cells of a ship, unless there is no room for their tiles.
func (g *ground) Land(blocks []cells.Block) bool {
	f := (*Field)(g)
	if f.count+len(blocks) >= f.limit {
		f.sweep()
	}
	if f.count+len(blocks) >= f.limit {
		return false
	}
	for _, b := range blocks {
		f.put(b, plane.Add)
	}
	return true
}
