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
	slots = 8

	// The passes between two quick searches of a soup for ships, and between two thorough ones for ships and repeats.
	roundPasses  = 8
	surveyPasses = 120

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
	schedule schedule
	plan     plan
	changed  changedBands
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
	changed    uint64
	stranded   bool
	nextWatch  int // the time at which the ships must next be looked at
	repeats    repeatFinder
}

// NewRunner returns a runner for the soups of a root and a symmetry, under a rule.
func NewRunner(table rule.Table, root string, symmetry Symmetry) *Runner {
	r := &Runner{
		root:     root,
		symmetry: symmetry,
		stepper:  plane.NewStepper(table),
		catalog:  newCatalog(table),
		bands:    aligned[kernel.Band](slots * arenaBands),
		stack:    aligned[kernel.Band](highestStack + kernel.StackSlack),
		masks:    aligned[kernel.Window](kernel.PieceBands + 1),
		changes:  aligned[kernel.Changes](mostPieces),
		envelope: aligned[kernel.Band](highestStack/slots + kernel.StackSlack),
	}
	for i := range r.slots {
		s := &r.slots[i]
		s.schedule, s.first = &r.schedule, uint(i*arenaSections)
		s.strips = (*[arenaStrips]strip)(unsafe.Pointer(&r.bands[i*arenaBands]))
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
	r.emptySlots()
	next, end := first, first+count
	for untilPoll := visitsPerPoll; ; {
		running := false
		for i := range r.slots {
			s := &r.slots[i]
			if s.running && !r.prepare(s) {
				s.empty()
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
		untilPoll -= r.round()
		if untilPoll < 0 {
			untilPoll = visitsPerPoll
			if err := poll(); err != nil {
				return err
			}
		}
	}
}

// Replay runs a soup that it has settled before, for about some generations. It returns its cells, at no
// particular place on the plane, and the generation that they belong to, which is even. It polls as Run does.
func (r *Runner) Replay(number int64, generations int, poll func() error) (cells []image.Point, generation int, err error) {
	r.emptySlots()
	s := &r.slots[0]
	r.start(s, number)
	for running := true; running && s.time*passGenerations < generations; running = r.prepare(s) {
		if err := poll(); err != nil {
			return nil, 0, err
		}
		r.round()
	}
	return s.allCells(), s.time * passGenerations, nil
}

func (r *Runner) emptySlots() {
	for i := range r.slots {
		r.slots[i].empty()
	}
}

// empty makes a slot ready for the cells of a soup.
func (s *slot) empty() {
	s.schedule.drop(s.first)
	s.reset()
	s.progress = progress{nextWatch: never}
	s.ships = s.ships[:0]
}

// start puts a soup in a slot. The cells that its hash gives lie in the middle of the middle tile.
func (r *Runner) start(s *slot, number int64) {
	const inset = Side + Side/2
	s.running, s.number, s.lastActive = true, number, roundPasses
	r.seed = AppendSeed(r.seed[:0], r.root, number)
	cells := shape(Rows(r.seed, r.symmetry))
	if cells != (shape{}) {
		corner := cells.trim().Add(middle.Sub(image.Pt(inset, inset)))
		s.toggle(&cells, cells.size(), corner)
	}
}

// prepare makes a slot ready for the next round. If it needs none, it sets r.outcome and reports false.
func (r *Runner) prepare(s *slot) bool {
	if s.stranded || s.reachedRim() || s.visits > mostVisits || s.time > mostPasses {
		return r.giveUp(s)
	}
	if s.changed == 0 {
		if s.shipsHaveLeft() {
			return r.countAsh(s)
		}
		if s.nextWatch > mostPasses {
			return r.giveUp(s)
		}
		s.time += (s.nextWatch - s.time) / roundPasses * roundPasses // sleeping bands are the same at every time
		return true
	}
	s.lastActive = s.time + roundPasses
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

// round runs some passes, and returns the height of their stacks.
func (r *Runner) round() (work int) {
	var pieces []kernel.Piece
	for range roundPasses {
		for i := range r.slots {
			s := &r.slots[i]
			if s.time >= s.nextWatch && !s.watchShips() {
				s.stranded, s.nextWatch = true, never
			}
			s.time++
		}
		var height int
		pieces, height = r.pass()
		work += height
	}
	r.findShips(pieces, r.changes)
	for i := range r.slots {
		r.slots[i].changed = 0
	}
	for _, section := range r.schedule.recent {
		r.slotOf(section).changed |= r.schedule.changed[section]
	}
	for _, piece := range pieces {
		r.slots[piece.Band/arenaBands%slots].visits += int(piece.Bands+1) * roundPasses
	}
	return work + 1
}

func (r *Runner) slotOf(section uint16) *slot { return &r.slots[section/arenaSections%slots] }

// pass steps the bands that are awake in all the slots together.
func (r *Runner) pass() (pieces []kernel.Piece, height int) {
	r.takeAwake()
	// Bands change in place, so all are read before any is written.
	pieces, stack := r.gather()
	if len(pieces) == 0 {
		return nil, 0
	}
	r.stepper.StepStack(stack, passGenerations, 0)
	kernel.Active.StorePieces(&stack[0], len(pieces), &pieces[0], &r.bands[0], &r.masks[0], &r.changes[0])
	kernel.Active.FlagChangedBands(&r.changes[0], len(pieces), &r.changed.west[0], &r.changed.own[0], &r.changed.east[0])
	r.schedule.wakeAround(pieces, &r.changed)
	return pieces, len(stack)
}

// takeAwake adds the bands that are awake to the plan, and puts them to sleep.
func (r *Runner) takeAwake() {
	sections, flags := r.schedule.takeChanges()
	for i, section := range sections {
		awake := widened(flags[i])
		r.plan.add(uint(section), awake)
		if s := r.slotOf(section); awake&^s.touched[section%arenaSections] != 0 {
			s.touch(uint(section%arenaSections), awake)
		}
	}
}

// gather returns the pieces of the plan and their stack, and empties the plan.
func (r *Runner) gather() (pieces []kernel.Piece, stack []kernel.Band) {
	pieces, height := r.plan.take()
	if len(pieces) > 0 {
		kernel.Active.GatherPieces(&r.stack[0], len(pieces), &pieces[0], &r.bands[0])
	}
	return pieces, r.stack[:height]
}

// bytesOf returns the memory of some bands.
func bytesOf(bands []kernel.Band) []byte { return unsafe.Slice(&bands[0][0], len(bands)*bandBytes) }
