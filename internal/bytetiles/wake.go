package bytetiles

import (
	"image"

	"github.com/life/life/internal/plane"
)

// A schedule says which tiles this pass and the next visit.
type schedule struct {
	dueTiles     []id // those whose due rectangle is not empty
	changedTiles []id // those whose changed rectangle is not empty

	inPass  bool // dueTiles is complete, and visits have begun
	visited int  // how many of dueTiles are done
	pieces  int  // how many pieces of the next one are

	visitsSinceSweep int
}

// noteChange records that a part of a tile has changed.
func (f *Field) noteChange(i id, part image.Rectangle) {
	t := &f.tiles[i]
	if t.changed.Empty() && !part.Empty() {
		f.changedTiles = append(f.changedTiles, i)
	}
	t.changed = t.changed.Union(part)
}

// noteEdit records a change to a tile's present buffer, between passes.
func (f *Field) noteEdit(i id, part image.Rectangle) {
	f.noteChange(i, part)
	f.tiles[i].edited = f.tiles[i].edited.Union(part)
}

// forgetHistory drops the pass in hand, and makes it as if the cells had just been put on an empty plane.
// That wakes them all, and frees every tile that has none.
func (f *Field) forgetHistory() {
	f.schedule = schedule{}
	rows := make([]uint64, f.height())
	for i := range f.tiles {
		t := &f.tiles[i]
		if !t.used {
			continue
		}
		// Copying the cells over an empty buffer finds their bounds.
		past := f.rect(t, f.present^1)
		clear(past.Cells)
		occupied := replace(past, f.bounds, f.rect(t, f.present), rows)
		clear(past.Cells)
		t.due, t.changed, t.edited = image.Rectangle{}, image.Rectangle{}, image.Rectangle{}
		f.noteEdit(id(i), occupied)
	}
	f.sweep()
}

// beginPass makes all that is within reach of a change due. It fails if there is no room for the tiles that this needs.
func (f *Field) beginPass() error {
	const visitsPerSweep = 32 // for each tile that a sweep looks at
	if f.visitsSinceSweep > visitsPerSweep*len(f.tiles) {
		f.sweep()
	}
	if !f.withRoom(f.wakeAroundChanges) {
		return plane.ErrFull
	}
	// An edit is a change for two passes, since it lies in the buffer that the second one takes for the past.
	changed := f.changedTiles
	f.changedTiles = changed[:0]
	for _, i := range changed {
		t := &f.tiles[i]
		t.changed = image.Rectangle{}
		f.noteChange(i, t.edited)
	}
	f.inPass = true
	f.visited, f.pieces = 0, 0
	return nil
}

// endPass makes the buffers that the pass has written the present ones.
func (f *Field) endPass() {
	for _, i := range f.dueTiles {
		t := &f.tiles[i]
		t.due, t.edited = image.Rectangle{}, image.Rectangle{}
	}
	f.visitsSinceSweep += len(f.dueTiles)
	f.dueTiles = f.dueTiles[:0]
	f.present ^= 1
	f.inPass = false
}

// wakeAroundChanges calls wakeAround for every tile that has changed, until that fails.
func (f *Field) wakeAroundChanges() bool {
	for _, i := range f.changedTiles {
		if !f.wakeAround(i) {
			return false
		}
	}
	return true
}

// wakeAround makes the cells within reach of a tile's change due. It reports false if there is no room for a tile.
func (f *Field) wakeAround(i id) bool {
	reached := f.tiles[i].changed.Inset(-f.reach)
	f.wake(i, reached.Intersect(f.bounds))
	if reached.In(f.bounds) {
		return true
	}
	for direction, offset := range plane.Around {
		part := reached.Sub(f.corner(offset)).Intersect(f.bounds)
		if part.Empty() {
			continue
		}
		neighbor := f.tiles[i].neighbors[direction]
		if neighbor == 0 {
			neighbor = f.obtain(f.tiles[i].place.Plus(offset))
		}
		if neighbor == 0 {
			return false
		}
		f.wake(neighbor, part)
	}
	return true
}

// corner returns the top left cell of the tile at a small offset from another, counted from that one's.
func (s shape) corner(offset plane.Place) image.Point {
	return image.Pt(int(offset.X)*s.width(), int(offset.Y)*s.height())
}

// wake makes a part of a tile due.
func (f *Field) wake(i id, part image.Rectangle) {
	t := &f.tiles[i]
	if t.due.Empty() {
		f.dueTiles = append(f.dueTiles, i)
	}
	t.due = t.due.Union(part)
}
