package soup

import (
	"encoding/binary"
	"image"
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
	mostVisits = 1 << 21 * stripWidth / bandRows
	mostPasses = 1 << 16

	// visitsPerPoll is the work between two calls of the function that can stop a run: about a millisecond.
	visitsPerPoll = 1 << 17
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
	bands    []kernel.Band // of all the arenas
	slots    [slots]slot

	// Scratch space.
	seed     []byte
	plan     plan
	stack    []kernel.Band
	masks    []kernel.Window
	changes  []kernel.Changes
	envelope []kernel.Band
	ashMap   ashMap
	outcome  Outcome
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
	pieces     int // how many of those in this pass are the slot's
	nextWatch  int // the time at which the ships must next be looked at
	repeats    repeatFinder
}

// NewRunner returns a runner for the soups of a root and a symmetry, under a rule.
func NewRunner(table rule.Table, root string, symmetry Symmetry) *Runner {
	// The gap keeps the middles of the arenas from crowding the same sets of the cache.
	const spacing = arenaBands + 3*kernel.PieceBands
	// Pieces are at least a full piece apart, and each has two margins.
	const mostPieces = arenaBands / kernel.PieceBands
	const highestStack = mostPieces*(kernel.PieceBands+2) + kernel.StackSlack
	r := &Runner{
		root:     root,
		symmetry: symmetry,
		stepper:  plane.NewStepper(table),
		catalog:  newCatalog(table),
		bands:    aligned[kernel.Band](slots * spacing),
		plan:     plan{pieces: make([]kernel.Piece, 0, slots*mostPieces)},
		stack:    aligned[kernel.Band](slots * highestStack),
		masks:    aligned[kernel.Window](kernel.PieceBands + 1),
		changes:  make([]kernel.Changes, slots*mostPieces),
		envelope: aligned[kernel.Band](highestStack),
	}
	for i := range r.slots {
		s := &r.slots[i]
		s.first = uint32(i * spacing)
		s.strips = (*[arenaStrips]strip)(unsafe.Pointer(&r.bands[s.first]))
	}
	for bands := range r.masks {
		for y := range bands * bandRows {
			binary.LittleEndian.PutUint32(r.masks[bands][y*rowBytes:], (1<<stripWidth-1)<<margin)
		}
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
	const inset = Side + Side/2
	s.empty(number)
	r.seed = AppendSeed(r.seed[:0], r.root, number)
	cells := shape(Rows(r.seed, r.symmetry))
	if cells != (shape{}) {
		corner := cells.trim().Add(middle.Sub(image.Pt(inset, inset)))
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
		if !s.changed.isEmpty() {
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

// pass steps the bands that are awake in all the slots together, and returns the height of their stack.
func (r *Runner) pass() int {
	p := r.newPlan()
	for i := range r.slots {
		s := &r.slots[i]
		pieces, height := len(p.pieces), p.height
		if s.running {
			s.takeAwake(p)
		}
		s.pieces = len(p.pieces) - pieces
		s.visits += int(p.height - height)
	}
	if len(p.pieces) > 0 {
		// Bands change in place, so all are read before any is written.
		stack := r.gather()
		r.stepper.StepStack(stack, passGenerations, 0)
		kernel.Active.StorePieces(&stack[0], len(p.pieces), &p.pieces[0], &r.bands[0], &r.masks[0], &r.changes[0])
	}
	done := 0
	for i := range r.slots {
		s := &r.slots[i]
		if s.running {
			own, changes := p.pieces[done:][:s.pieces], r.changes[done:]
			s.noteChanges(own, changes)
			done += s.pieces
			s.time++
			s.lastActive = s.time
			if s.time%searchPasses == 0 {
				r.findShips(s, own, changes)
			}
		}
	}
	return int(p.height)
}

// newPlan empties the runner's plan, and returns it.
func (r *Runner) newPlan() *plan {
	r.plan.pieces, r.plan.height = r.plan.pieces[:0], 0
	return &r.plan
}

// gather returns the stack of the runner's plan, which must have a piece.
func (r *Runner) gather() []kernel.Band {
	pieces := r.plan.pieces
	kernel.Active.GatherPieces(&r.stack[0], len(pieces), &pieces[0], &r.bands[0])
	return r.stack[:r.plan.height]
}

// bytesOf returns the memory of some bands.
func bytesOf(bands []kernel.Band) []byte { return unsafe.Slice(&bands[0][0], len(bands)*bandBytes) }
