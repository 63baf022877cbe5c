package tiles

import (
	"unsafe"

	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
)

const (
	batchTiles   = 32             // in each call of a kernel
	tilesPerPoll = 8 * batchTiles // visited between polls

	// A call to Advance makes passes worth about this many visits, so that the choice of engine is often reviewed.
	visitsPerCall = 4096
	visitsPerPass = 128 // what a pass counts for, beside its tiles

	windowBytes = len(kernel.Window{}) // also the distance between a tile's buffers

	sleepPeriodLog = 3  // a field that is asleep repeats after 2^3 generations, which is two full passes
	longRunBits    = 9  // under 512 generations, lifting ships does not pay
	smallCountBits = 30 // a count of generations this small fits a 32-bit int
)

// A workspace is what the kernels work in.
type workspace struct {
	windows [1 + batchTiles]kernel.Window // the first is padding: each generation moves a window up a row
	changes [batchTiles]kernel.Changes
}

// Advance makes some passes, or skips whole periods if every tile is asleep.
func (f *Field) Advance(run *plane.Run) (plane.Effort, error) {
	if f.Asleep() && run.Left.BitLen() > sleepPeriodLog {
		run.PassPeriods(sleepPeriodLog)
		return plane.Effort{}, nil
	}
	stride := run.Stride
	passes := visitsPerCall/(f.awakeCount()+visitsPerPass) + 1
	if run.Left.BitLen() <= smallCountBits {
		left := int(run.Left.Int64())
		if left < stride {
			stride = 1
		}
		passes = min(passes, left/stride)
	}
	f.prepare(stride)
	liftShips := run.Left.BitLen() > longRunBits && stride == maxStride && f.dyingPlanes == 0

	var effort plane.Effort
	var err error
	visitsBefore, parity := f.visits, run.Parity()
	for effort.Passes < passes {
		err = f.pass(parity+uint(effort.Generations), liftShips, run.Poll)
		if err != nil {
			break
		}
		effort.Passes++
		effort.Generations += stride
	}
	run.Pass(effort.Generations, 0)
	effort.Visits = f.visits - visitsBefore
	effort.Tiles = f.count
	return effort, err
}

// Pause puts back the ships that Advance took out of the tiles.
func (f *Field) Pause() { f.landAll() }

// Asleep reports whether every tile repeats for ever.
func (f *Field) Asleep() bool { return f.fullPasses == 0 && len(f.due) == 0 && len(f.ships) == 0 }

// Measure counts the tiles and the cells in them.
func (f *Field) Measure(*plane.Run) plane.Load {
	return plane.Load{Tiles: float64(f.count), Awake: float64(f.awakeCount()), Population: float64(f.population())}
}

// awakeCount returns about how many tiles the next pass visits.
func (f *Field) awakeCount() int {
	if f.fullPasses > 0 {
		return f.count
	}
	return len(f.due)
}

// prepare gets ready for passes of a stride. What repeats under one stride need not under another.
func (f *Field) prepare(stride int) {
	if stride != f.stride {
		f.landAll()
		f.stride = stride
		f.forgetHistory()
	}
	if f.workspace == nil {
		f.workspace = aligned[workspace]()
	}
	if f.dyingPlanes > 0 && f.dyingWorkspace == nil {
		f.dyingWorkspace = aligned[dyingWorkspace]()
	}
}

// aligned returns a zero T, which must hold no pointers, that starts on a cache line.
func aligned[T any]() *T {
	var pointer *T
	memory := kernel.Aligned(int(unsafe.Sizeof(*pointer)))
	return (*T)(unsafe.Pointer(&memory[0]))
}

// pass visits the tiles that are due, and lists those of the next pass. If it is interrupted, the next call goes on.
func (f *Field) pass(parity uint, liftShips bool, poll plane.Poll) error {
	if f.fullPasses > 0 && len(f.due) == 0 {
		f.wakeAll()
		if err := f.listDue(); err != nil {
			return err
		}
	}
	for f.visited < len(f.due) {
		batch := f.due[f.visited:min(f.visited+batchTiles, len(f.due))]
		f.visit(batch, parity)
		f.visited += len(batch)
		f.visits += int64(len(batch))
		if f.visited%tilesPerPoll == 0 && poll.Stop() {
			return plane.ErrInterrupted
		}
	}
	f.present ^= 1
	f.time++
	f.due = f.due[:0]
	f.visited = 0
	f.fullPasses = max(f.fullPasses-1, 0)
	if f.fullPasses > 0 {
		return nil
	}
	f.reviewShips(liftShips)
	if err := f.listDue(); err != nil {
		// This pass is complete. The next starts afresh, with the room that ships had reserved, and may fail then.
		f.landAll()
		f.forgetHistory()
	}
	return nil
}

// visit steps some tiles, and wakes what their changes touch.
func (f *Field) visit(batch []id, parity uint) {
	if f.dyingPlanes > 0 {
		f.visitDying(batch)
		return
	}
	windows, tiles := f.windows[1:1+len(batch)], &f.tiles[0].Tile
	kernel.Active.GatherTiles(&windows[0], len(batch), &batch[0], tiles, windowBytes*f.present)
	f.stepper.Get().Step(windows, f.stride, parity)
	// Each generation has moved the windows up a row.
	stepped := &f.windows[0][windowBytes-rowBytes*f.stride]
	kernel.Active.StoreTiles(stepped, len(batch), &batch[0], tiles, windowBytes*(f.present^1), &f.changes[0])
	f.wakeAround(batch)
}
