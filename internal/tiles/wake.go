package tiles

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
)

// flagGroup is how many flags of schedule.awake are read together. There are always whole groups.
const flagGroup = 64

// A schedule says which tiles this pass and the next visit.
type schedule struct {
	stride     int  // generations in each pass
	fullPasses int  // how many more passes must visit every tile, because the buffers' history is unknown
	due        []id // the tiles of this pass
	visited    int  // how many of those are done
	visits     int64

	awake     []byte   // a flag for each tile: 1 if the next pass visits it
	awakeBits []byte   // scratch space for the same as bits
	frontier  []border // where the next pass needs tiles that may not exist yet
	wakeAgain []id     // tiles that the pass after the next visits too
	*workspace
	dyingWorkspace *dyingWorkspace // nil under a rule of two states
}

// A border is a tile, with a bit for each direction in which its change touches a neighbour's window.
type border struct {
	tile       id
	directions uint8
}

// unusedFlag returns the index of a flag that belongs to no tile, so that setting it has no effect.
func (s *schedule) unusedFlag() int { return len(s.awake) - 1 }

// forgetHistory drops the pass in hand, and has the next two visit every tile, which refills both buffers.
func (s *schedule) forgetHistory() {
	s.fullPasses = 2
	s.due = s.due[:0]
	s.visited = 0
	s.frontier = s.frontier[:0]
	s.wakeAgain = s.wakeAgain[:0]
}

// wakeEdited wakes what a change to a tile's present buffer disturbs, just before a pass is listed.
// That buffer no longer follows from the other, so the tile cannot sleep on it in the pass after either.
func (s *schedule) wakeEdited(i id) {
	const allDirections = 0xff
	if slices.Contains(s.wakeAgain, i) {
		return
	}
	s.awake[i] = 1
	s.frontier = append(s.frontier, border{i, allDirections})
	s.wakeAgain = append(s.wakeAgain, i)
}

// A kernel.Changes has four bits for each row of a window, one for each byte, so a word covers eight rows.
// A row's first and last byte hold just the cells that are in a neighbour's window, as do the first and last word.
const west, east = 0x11111111, 0x88888888

// changedRows returns the words of changes for a tile's top and bottom, and all four words laid on each other.
func changedRows(c *kernel.Changes) (top, all, bottom uint32) {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(c[4*i:]) }
	top, bottom = word(0), word(3)
	return top, top | word(1) | word(2) | bottom, bottom
}

// touchedDirections returns a bit for each neighbour whose window has any of the changes.
func touchedDirections(top, all, bottom uint32) uint8 {
	bit := func(touched uint32) uint8 { return uint8(min(touched, 1)) }
	return bit(top&west) | bit(top)<<1 | bit(top&east)<<2 |
		bit(all&west)<<3 | bit(all&east)<<4 |
		bit(bottom&west)<<5 | bit(bottom)<<6 | bit(bottom&east)<<7
}

// wakeAround wakes the tiles whose windows hold any of the workspace's changes, which are to the given tiles.
func (f *Field) wakeAround(batch []id) {
	flags, unused := unsafe.Pointer(&f.awake[0]), uintptr(f.unusedFlag())
	// Which tiles wake is too random to branch on, so some flag is always set.
	wake := func(i id, touched uint32) {
		flag := uintptr(i)
		if touched == 0 {
			flag = unused
		}
		*(*byte)(unsafe.Add(flags, flag)) = 1
	}
	// Tile 0 wakes in place of a missing neighbour, which is rare enough to sort out afterwards.
	missingFlag := (*byte)(flags)
	var lacking uint32 // a bit for each tile of the batch, the last in bit 0
	changes, tiles := f.changes[:len(batch)], f.tiles
	for k, i := range batch {
		top, all, bottom := changedRows(&changes[k])
		neighbors := &tiles[i].Neighbors
		wake(neighbors[0], top&west)
		wake(neighbors[1], top)
		wake(neighbors[2], top&east)
		wake(neighbors[3], all&west)
		wake(i, all)
		wake(neighbors[4], all&east)
		wake(neighbors[5], bottom&west)
		wake(neighbors[6], bottom)
		wake(neighbors[7], bottom&east)
		lacking = 2*lacking + uint32(*missingFlag)
		*missingFlag = 0
	}
	for ; lacking != 0; lacking &= lacking - 1 {
		k := len(batch) - 1 - bits.TrailingZeros32(lacking)
		f.frontier = append(f.frontier, border{batch[k], touchedDirections(changedRows(&changes[k]))})
	}
}

// wakeAll wakes every tile that may hold a cell in either buffer after the next pass.
func (f *Field) wakeAll() {
	clear(f.awake)
	f.frontier = f.frontier[:0]
	for i := range id(len(f.tiles)) {
		// Every live cell counts as a change.
		t := &f.tiles[i]
		var window kernel.Window
		copy(window[rowBytes*margin:], t.Cells(f.present)[:])
		kernel.Active.TakeFlags(&f.changes[0][0], &window[0], len(window))
		f.wakeAround([]id{i})
		if !isEmpty(t.Cells(f.present ^ 1)) {
			f.awake[i] = 1
		}
	}
}

// listDue makes the tiles that are awake the next pass. It fails if there is no room for new ones.
func (f *Field) listDue() error {
	const leastGarbage = 256
	hasGrown := f.count > f.afterSweep+f.afterSweep/4+leastGarbage
	mayFillUp := f.count+len(plane.Around)*len(f.frontier) >= f.limit
	if hasGrown || mayFillUp {
		f.sweep()
	}
	for _, b := range f.frontier {
		for rest := b.directions; rest != 0; rest &= rest - 1 {
			i := f.obtainNeighbor(b.tile, bits.TrailingZeros8(rest))
			if i == 0 {
				return plane.ErrFull
			}
			f.awake[i] = 1
		}
	}
	f.frontier = f.frontier[:0]
	f.awake[f.unusedFlag()] = 0
	f.moveAwakeToDue()
	for _, i := range f.wakeAgain {
		f.awake[i] = 1
	}
	f.wakeAgain = f.wakeAgain[:0]
	return nil
}

// moveAwakeToDue lists the tiles whose flags are set, and clears the flags.
func (s *schedule) moveAwakeToDue() {
	size := len(s.awake) / 8
	s.awakeBits = slices.Grow(s.awakeBits[:0], size)[:size]
	kernel.Active.TakeFlags(&s.awakeBits[0], &s.awake[0], len(s.awake))
	due := s.due
	for first := 0; first < len(s.awake); first += flagGroup {
		group := binary.LittleEndian.Uint64(s.awakeBits[first/8:])
		start := len(due)
		end := start + bits.OnesCount64(group)
		due = slices.Grow(due, flagGroup)[:end]
		// Writing eight, wanted or not, takes less than a branch on each.
		for n := start; n < end; n += 8 {
			eight := (*[8]id)(due[n : n+8])
			take := func(k int) {
				eight[k] = id(first + bits.TrailingZeros64(group))
				group &= group - 1
			}
			take(0)
			take(1)
			take(2)
			take(3)
			take(4)
			take(5)
			take(6)
			take(7)
		}
	}
	s.due = due
}
