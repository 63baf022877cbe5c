package tiles

import (
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/ships"
)

// In a machine, or late in a chaotic run, most visits would go to spaceships in flight. So the tiles that are awake are
// searched now and then (see islands.go), and ships are lifted out of them into a fleet, which hands each back before
// it can touch anything. While there is a fleet, every tile is one of its obstacles. Ships stay lifted between runs.

const (
	shipVisits   = 2   // what a lifted ship spares each pass
	islandVisits = 10  // what it costs to look for an island
	sweepVisits  = 512 // for each tile, between the sweeps that clear blank ones out of the ships' way
	fleetShare   = 8   // the fleet may take what the tiles leave of the memory limit, or the limit divided by this
)

// shipCosts decide when ships are lifted.
type shipCosts struct {
	workVisits     int64 // one operation of the fleet
	obstacleVisits int64 // making a tile an obstacle

	leastPassesAhead              int64 // for a search
	leastSearchGap, mostSearchGap int64 // in passes
}

// costs is a variable so that tests can lift ships where it does not pay.
var costs = shipCosts{workVisits: 4, obstacleVisits: 40, leastPassesAhead: 128, leastSearchGap: 8, mostSearchGap: 1024}

// A flight is a field's fleet, and what decides whether to use it.
type flight struct {
	fleet        ships.Fleet
	catalog      *ships.Catalog // nil until a search needs it
	hasObstacles bool           // the fleet knows of every tile

	passes     int64 // made or skipped
	lastEdit   int64 // in passes
	nextSearch int64 // in passes
	searchGap  int64

	searching          bool
	toSearch           []id  // the tiles that the search has yet to look at
	visitsBeforeSearch int64 // searchVisits when it began
	found              int   // the ships that it has lifted

	spared   int64 // the visits that the fleet has spared since the last search
	lastWork int64 // its work at that search
	credit   int64 // in visits: what it has spared, less what it has cost

	searches                     int64
	searchVisits                 int64 // what they have cost
	measuredPasses, measuredCost int64 // at the last Measure

	lookout
	islandScratch
}

func (l *flight) clone() flight {
	c := *l
	c.fleet, c.lookout = l.fleet.Clone(), l.lookout.clone()
	c.catalog, c.toSearch, c.islandScratch = nil, nil, islandScratch{}
	return c
}

// cost returns the visits so far, with the work on ships counted as visits.
func (f *Field) cost() int64 {
	return f.visits + costs.workVisits*f.fleet.Work() + f.searchVisits
}

// fly moves the fleet on by some generations, which count as some passes.
func (l *flight) fly(generations, passes int) {
	l.fleet.Pass(int64(generations))
	l.passes += int64(passes)
	l.spared += shipVisits * int64(l.fleet.Len()) * int64(passes)
}

// recallShips has every ship land before the next pass.
func (l *flight) recallShips() {
	l.fleet.Recall()
	l.hasObstacles, l.lookout = false, lookout{}
}

// noteEdit recalls the ships, since their future has changed.
func (l *flight) noteEdit() {
	l.recallShips()
	l.searching = false
	l.lastEdit, l.nextSearch = l.passes, l.passes
}

// landAll puts every ship back in the tiles, so that they can be edited.
func (f *Field) landAll() error {
	f.noteEdit()
	return f.fleet.Review((*ground)(f), nil)
}

// prepareShips lifts and lands ships for the next pass, with some generations to go.
func (f *Field) prepareShips(left int, parity uint, poll plane.Poll) error {
	// Runs that have followed each other with no edit are likely to go on.
	passesAhead := int64(left/maxStride) + (f.passes-f.lastEdit)/2
	if !f.searching && f.passes >= f.nextSearch && passesAhead >= costs.leastPassesAhead {
		f.beginSearch()
	}
	if f.searching {
		if !f.search(parity, poll) {
			return plane.ErrInterrupted
		}
		f.endSearch(passesAhead)
	}
	if !f.fleet.InUse() {
		return nil
	}
	if !f.fleetFits() {
		f.recallShips()
	}
	err := f.fleet.Review((*ground)(f), poll)
	if !f.fleet.InUse() {
		f.recallShips()
	}
	return err
}

func (f *Field) fleetFits() bool {
	return !f.fleet.Full() && f.fleet.Bytes() <= max(f.maxBytes-f.tileMemory(), f.maxBytes/fleetShare)
}

// endSearch keeps or recalls the fleet, and plans the next search.
func (f *Field) endSearch(passesAhead int64) {
	f.searching = false
	if f.found > 0 && f.forgotten {
		f.sweep()
		f.compact()
	} else if f.hasObstacles && f.cost() > f.costAtSweep+sweepVisits*int64(len(f.tiles)) {
		f.sweep()
	}

	// The longer the gap, the longer ships wait to be lifted. It is best where that costs as much as the searches.
	waiting := shipVisits * int64(f.found) * f.searchGap / 2
	if waiting > f.searchVisits-f.visitsBeforeSearch {
		f.searchGap -= f.searchGap / 4
	} else {
		f.searchGap += f.searchGap / 4
	}
	f.searchGap = min(max(f.searchGap, costs.leastSearchGap), costs.mostSearchGap)
	f.nextSearch = f.passes + f.searchGap

	if f.fleet.InUse() && !f.fleetPays(passesAhead) {
		f.recallShips()
		f.searchGap = costs.mostSearchGap
		f.nextSearch = f.passes + f.searchGap
	} else if f.fleet.InUse() && !f.hasObstacles {
		f.addObstacles()
	}
}

// fleetPays reports whether the fleet is likely to spare more than it costs.
func (f *Field) fleetPays(passesAhead int64) bool {
	work := f.fleet.Work()
	gain := f.spared - costs.workVisits*(work-f.lastWork)
	f.spared, f.lastWork = 0, work
	setUp := costs.obstacleVisits * int64(f.count)
	// The credit covers setting up, and some bad luck. It has a ceiling, so that a fleet that no longer pays is soon dropped.
	mostCredit := 4 * costs.obstacleVisits * (int64(f.count+f.fleet.Len()) + costs.mostSearchGap)
	if !f.hasObstacles {
		f.credit = mostCredit
		return shipVisits*int64(f.fleet.Len())*passesAhead > 2*setUp
	}
	f.credit = min(f.credit+gain, mostCredit)
	return f.credit >= 0
}

// addObstacles tells the fleet of every tile.
func (f *Field) addObstacles() {
	f.hasObstacles = true
	for i := range f.tiles {
		if t := &f.tiles[i]; *t.used() != 0 {
			f.addObstacle(t)
		}
	}
}

func (f *Field) addObstacle(t *tile) {
	if f.hasObstacles {
		*t.obstacle() = uint32(f.fleet.AddObstacle(t.box()))
	}
}

func (f *Field) removeObstacle(t *tile) {
	if f.hasObstacles {
		f.fleet.RemoveObstacle(ships.ID(*t.obstacle()))
	}
}
