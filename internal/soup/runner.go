package soup

import (
	"image"
	"math/bits"
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/rule"
)

const (
	// slots is how many soups run at once. More would fill the vectors better, but not fit the first-level cache.
	slots = 4

	// The passes between two quick searches of a soup for ships, and between two thorough ones for ships and repeats.
	searchPasses = 8
	surveyPasses = 64

	// The runner gives a soup up after this many tiles stepped, or this many passes.
	// These and the size of an arena can decide which soups are unsettled, so they belong to the version of a census file.
	mostVisits = 1 << 21
	mostPasses = 1 << 16

	// visitsPerPoll is the work between two calls of the function that can stop a run: about a millisecond.
	visitsPerPoll = 1 << 14
)

// An Outcome is what became of a soup.
type Outcome struct {
	Number  int64
	Settled bool // if not, the runner gave up on it

	// For a soup that settled.
	Objects     []int // see [Runner.Code]; the next outcome overwrites them
	Generations int   // at least its lifespan

	// For one that did not. An explosive soup has used up the runner's work, or spreads fast by
	// something other than spaceships, such as a replicator. It is unlikely to repay much more work.
	Explosive bool
}

// A Runner settles soups on one goroutine. It takes about 10 MB, and for most soups allocates nothing.
type Runner struct {
	root     string
	symmetry Symmetry
	stepper  *plane.Stepper
	catalog  *catalog
	tiles    []kernel.Tile // of all the arenas
	slots    [slots]slot

	// Scratch space.
	seed      []byte
	indices   []uint32
	windows   []kernel.Window // the first is padding: each generation moves a window up a row
	changes   []kernel.Changes
	envelopes []kernel.Window
	ashMap    ashMap
	outcome   Outcome
}

// A slot is a soup that is running.
type slot struct {
	arena
	progress
	ships []ship
}

// progress is how far a slot has come. It starts from zero with each soup.
type progress struct {
	running    bool
	number     int64
	time       int // in passes
	lastActive int // the time at which the last pass that stepped a tile ended
	visits     int
	stepped    int // how many of the tiles in this pass are the slot's
	nextWatch  int // the time at which the ships must next be looked at
	repeats    repeatFinder
}

// NewRunner returns a runner for the soups of a root and a symmetry, under a rule.
func NewRunner(table rule.Table, root string, symmetry Symmetry) *Runner {
	const allTiles = slots * arenaTiles
	fillTables()
	r := &Runner{
		root:      root,
		symmetry:  symmetry,
		stepper:   plane.NewStepper(table),
		catalog:   newCatalog(table),
		tiles:     aligned[kernel.Tile](allTiles),
		indices:   make([]uint32, 0, allTiles+listGroup),
		windows:   aligned[kernel.Window](1 + allTiles + kernel.WindowGroup),
		changes:   make([]kernel.Changes, allTiles),
		envelopes: make([]kernel.Window, arenaTiles),
	}
	for i := range r.slots {
		r.slots[i].link(r.tiles, i*arenaTiles)
	}
	return r
}

// aligned returns n zero values, which hold no pointers, starting on a cache line.
func aligned[T any](n int) []T {
	var value T
	memory := kernel.Aligned(n * int(unsafe.Sizeof(value)))
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

// Code returns the apgcode that a number in [Outcome.Objects] stands for. They count from 0, and never change.
func (r *Runner) Code(id int) string { return r.catalog.codes[id] }

// Run settles count soups from the one numbered first, and calls report for each, in no fixed order.
// It calls poll every millisecond or so. If either returns an error, it stops with that.
func (r *Runner) Run(first, count int64, poll func() error, report func(*Outcome) error) error {
	for i := range r.slots {
		r.slots[i].running = false
	}
	next, end := first, first+count
	for untilPoll := visitsPerPoll; ; {
		running := false
		for i := range r.slots {
			s := &r.slots[i]
			if s.running && !r.prepare(s) {
				s.running = false
				if err := report(&r.outcome); err != nil {
					return err
				}
			}
			if !s.running && next < end {
				r.start(s, next)
				next++
			}
			running = running || s.running
		}
		if !running {
			return nil
		}
		untilPoll -= r.pass()
		if untilPoll < 0 {
			untilPoll = visitsPerPoll
			if err := poll(); err != nil {
				return err
			}
		}
	}
}

// empty makes a slot ready for the cells of a soup.
func (s *slot) empty(number int64) {
	s.reset()
	s.progress = progress{running: true, number: number, nextWatch: never}
	s.ships = s.ships[:0]
}

// start puts a soup in a slot. The cells that its hash gives lie in the middle of the middle tile.
func (r *Runner) start(s *slot, number int64) {
	const origin = arenaSide/2*tileSide + (tileSide-Side)/2
	s.empty(number)
	r.seed = AppendSeed(r.seed[:0], r.root, number)
	cells := shape(Rows(r.seed, r.symmetry))
	if cells != (shape{}) {
		corner := cells.trim().Add(image.Pt(origin-Side, origin-Side))
		s.toggle(&cells, cells.size(), corner)
	}
}

// prepare makes a slot ready for the next pass. If it needs none, it sets r.outcome and reports false.
func (r *Runner) prepare(s *slot) bool {
	if s.reachedRim() || s.visits > mostVisits || s.time > mostPasses {
		return r.giveUp(s)
	}
	for {
		if s.time >= s.nextWatch && !s.watchShips() {
			return r.giveUp(s)
		}
		if s.awakeRows != 0 {
			break
		}
		if s.shipsHaveLeft() {
			return r.countAsh(s)
		}
		if s.nextWatch > mostPasses {
			return r.giveUp(s)
		}
		s.time = s.nextWatch // sleeping tiles are the same at every time
	}
	if s.time%surveyPasses != 0 {
		return true
	}
	repeating := r.survey(s)
	if !repeating {
		return true
	}
	settled := r.proveAsh(s)
	return !settled
}

// pass steps the tiles that are awake in all the slots together, and returns their number.
func (r *Runner) pass() int {
	indices := r.indices[:0]
	for i := range r.slots {
		s := &r.slots[i]
		before := len(indices)
		if s.running {
			indices = s.takeAwake(indices)
		}
		s.stepped = len(indices) - before
	}
	if len(indices) > 0 {
		// Tiles change in place, so all are read before any is written.
		windows := r.windows[1:][:len(indices)]
		kernel.Active.GatherTiles(&windows[0], len(indices), &indices[0], &r.tiles[0], 0)
		r.stepper.Step(windows, passGenerations, 0)
		movedUp := &r.windows[0][len(kernel.Window{})-passGenerations*rowBytes]
		kernel.Active.StoreTiles(movedUp, len(indices), &indices[0], &r.tiles[0], 0, &r.changes[0])
	}
	done := 0
	for i := range r.slots {
		s := &r.slots[i]
		if s.running {
			own, changes := indices[done:][:s.stepped], r.changes[done:]
			s.wakeAround(own, changes)
			done += s.stepped
			s.visits += s.stepped
			s.time++
			s.lastActive = s.time
			if s.time%searchPasses == 0 {
				r.findShips(s, own, changes)
			}
		}
	}
	return done
}

// gather returns the windows of a set of tiles, row by row, and the indices of those tiles.
func (r *Runner) gather(a *arena, set *tileSet) (indices []uint32, windows []kernel.Window) {
	indices = r.indices[:0]
	for rows := a.touchedRows | a.awakeRows; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		indices = appendRow(indices, a.first+uint32(y*arenaSide), set[y])
	}
	windows = r.windows[1:][:len(indices)]
	if len(indices) > 0 {
		kernel.Active.GatherTiles(&windows[0], len(indices), &indices[0], &r.tiles[0], 0)
	}
	return indices, windows
}
