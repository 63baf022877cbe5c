package tiles

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/plane"
)

// Late in a chaotic run, most visits go to spaceships that have left the rest behind. So the field is
// searched now and then for islands, which are groups of tiles with only blank ones around them. An island
// that the last pass only moved is a ship. It is lifted out of the tiles, and its place is a matter of
// arithmetic for as long as nothing, even at the speed of light, can reach it. Then it is landed again.

const (
	mostShips       = 1024
	mostIslandTiles = 16
	mostIslandCells = 160

	// A search looks at every tile, so searches are 16 visits for each tile apart. Its fixed cost counts as 256 tiles.
	visitsPerSearch = 16
	searchOverhead  = 256
)

// A ship is an island that each pass moves and leaves the same.
type ship struct {
	foundAt  int64   // the time
	cells    []point // where they were then
	box      box
	tiles    []id
	velocity point
	clearTo  int64 // the time up to which it is clear of the ships found before it
	lifted   bool
}

func (s *ship) boxAt(time int64) box {
	flown := time - s.foundAt
	return box{s.box.first.after(flown, s.velocity), s.box.last.after(flown, s.velocity)}
}

// landingTiles is the most tiles that the ship can need to land: each of its own may come to straddle four.
// They are taken off the field's limit while it is lifted, so that landing never fails.
func (s *ship) landingTiles() int { return 4 * len(s.tiles) }

// A fleet is the ships that are out of the tiles. Its times count passes.
type fleet struct {
	ships      []ship
	time       int64
	safeUntil  int64 // nothing can touch any ship before this time
	nextSearch int64 // in visits
}

// landAll puts every ship back in the tiles.
func (f *Field) landAll() {
	for i := range f.ships {
		f.land(&f.ships[i])
		f.forgetHistory()
	}
	f.ships = nil
}

func (f *Field) land(s *ship) {
	const last = cells.BlockSide - 1
	f.limit += s.landingTiles()
	for _, cell := range s.cells {
		cell = cell.after(f.time-s.foundAt, s.velocity)
		x, y := cell[0], cell[1]
		b := cells.Block{X: x >> cells.BlockLevel, Y: y >> cells.BlockLevel, Bits: 1 << (cells.BlockSide*(y&last) + x&last)}
		f.wakeEdited(f.write(b, plane.Add))
	}
}

func (f *Field) lift(s *ship) {
	f.limit -= s.landingTiles()
	for _, i := range s.tiles {
		clear(f.tiles[i].Cells(f.present)[:])
		f.wakeEdited(i)
	}
	s.lifted = true
}

// reviewShips lifts and lands ships, if a search is wanted and due, or if a lifted ship is no longer known to be safe.
// It runs between a pass of the full stride, whose buffers follow from each other, and the listing of the next.
func (f *Field) reviewShips(wanted bool) {
	due := wanted && f.visits >= f.nextSearch
	inDanger := len(f.ships) > 0 && f.time >= f.safeUntil
	if !due && !inDanger {
		return
	}
	f.nextSearch = f.visits + visitsPerSearch*int64(len(f.tiles)+searchOverhead)
	rest := f.findShips()
	toLand := f.dropUnsafeShips(rest)
	// Lifting empties whole tiles, so it comes before any landing.
	for i := range f.ships {
		if !f.ships[i].lifted {
			f.lift(&f.ships[i])
		}
	}
	for i := range toLand {
		f.land(&toLand[i])
	}
}

// findShips adds to the fleet, without lifting them, the ships that lie around the other cells, and
// returns the box of those.
func (f *Field) findShips() (rest box) {
	rest = noBox
	spareTiles := f.limit - len(f.tiles)
	triesLeft := 2 * mostShips
	inShip := make([]bool, len(f.tiles))
	for i := range id(len(f.tiles)) {
		t := &f.tiles[i]
		if rest.holds(t.box()) || inShip[i] || isEmpty(t.Cells(f.present)) {
			continue
		}
		near := max(t.X, -t.X, t.Y, -t.Y) < farthestTile
		if f.awake.has(i) && near && triesLeft > 0 && len(f.ships) < mostShips {
			triesLeft--
			s, ok := f.shipAt(i)
			if ok && s.landingTiles() < spareTiles {
				f.ships = append(f.ships, s)
				spareTiles -= s.landingTiles()
				for _, own := range s.tiles {
					inShip[own] = true
				}
				continue
			}
		}
		rest = rest.union(t.box())
	}
	return rest
}

// dropUnsafeShips leaves in the fleet the ships that are safe from the rest of the cells and from each
// other. It returns the others that are lifted.
func (f *Field) dropUnsafeShips(rest box) (toLand []ship) {
	// A ship must be safe for long enough to repay the search that it will then need. Less will do once it is lifted.
	const leastPasses, tilesPerPass = 32, 256
	worthLifting := int64(leastPasses + len(f.tiles)/tilesPerPass)
	worthKeeping := worthLifting / 4

	// A ship that is dropped becomes part of the rest, and may endanger those that were kept before it.
	for dropped := true; dropped; {
		f.safeUntil = forever
		kept := f.ships[:0]
		for _, s := range f.ships {
			safeFor := min(passesApart(s.boxAt(f.time), rest, s.velocity, maxStride), s.clearTo-f.time)
			if safeFor >= worthLifting || s.lifted && safeFor >= worthKeeping {
				f.safeUntil = min(f.safeUntil, f.time+safeFor)
				kept = append(kept, s)
				continue
			}
			rest = rest.union(s.boxAt(f.time))
			if s.lifted {
				toLand = append(toLand, s)
			}
		}
		dropped = len(kept) < len(f.ships)
		f.ships = kept
	}
	return toLand
}

// shipAt returns the island that has a tile in it, if that is a ship.
func (f *Field) shipAt(i id) (s ship, ok bool) {
	// A ring of tiles that are empty now and were one pass ago shows that nothing else had a part in that pass.
	island := make([]id, 1, mostIslandTiles+len(plane.Around))
	island[0] = i
	for k := 0; k < len(island); k++ {
		for _, neighbor := range f.tiles[island[k]].Neighbors {
			if !f.tiles[neighbor].blank() && !slices.Contains(island, neighbor) {
				island = append(island, neighbor)
			}
		}
		if len(island) > mostIslandTiles {
			return s, false
		}
	}

	var buffers [2][mostIslandCells]point
	before := f.listCells(buffers[0][:0], island, f.present^1)
	now := f.listCells(buffers[1][:0], island, f.present)
	if len(now) == 0 || len(now) != len(before) || now[0] == before[0] {
		return s, false
	}
	s = ship{foundAt: f.time, box: noBox, velocity: now[0].minus(before[0]), clearTo: forever}
	for k, cell := range now {
		if cell.minus(before[k]) != s.velocity {
			return s, false
		}
		s.box = s.box.union(box{cell, cell})
	}

	for k := range f.ships {
		other := &f.ships[k]
		apart := passesApart(s.box, other.boxAt(f.time), s.velocity.minus(other.velocity), 0)
		s.clearTo = min(s.clearTo, f.time+apart)
	}
	s.cells = slices.Clone(now)
	s.tiles = slices.Clone(island)
	return s, true
}

// listCells lists the cells of one buffer of some tiles row by row, or none if they pass dst's capacity.
func (f *Field) listCells(dst []point, tiles []id, buffer int) []point {
	for _, i := range tiles {
		t := &f.tiles[i]
		for y := range side {
			for rest := row(t.Cells(buffer), y); rest != 0; rest &= rest - 1 {
				if len(dst) == cap(dst) {
					return nil
				}
				x := bits.TrailingZeros32(rest)
				dst = append(dst, point{side*t.X + int64(x), side*t.Y + int64(y)})
			}
		}
	}
	slices.SortFunc(dst, func(a, b point) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
	return dst
}
