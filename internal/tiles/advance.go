package tiles

import "github.com/life/life/internal/plane"

const (
	// A call to Advance makes passes worth about this many visits, so that the choice of engine is often reviewed.
	visitsPerCall = 4096
	visitsPerPass = 128 // what a pass counts for, beside its tiles

	sleepPeriodLog = 3  // a field that is asleep repeats after 2^3 generations, which is two full passes
	longRunBits    = 9  // under 512 generations, lifting ships does not pay
	smallCountBits = 30 // a count of generations this small fits a 32-bit int
)

// Advance makes some passes, or skips whole periods if every tile is asleep.
func (f *Field) Advance(run *plane.Run) (plane.Effort, error) {
	left := 1 << smallCountBits
	if run.Left.BitLen() <= smallCountBits {
		left = int(run.Left.Int64())
	}
	if !f.running {
		f.beginRun(left)
	}
	if f.Asleep() && run.Left.BitLen() > sleepPeriodLog {
		run.PassPeriods(sleepPeriodLog)
		return plane.Effort{}, nil
	}
	liftShips := run.Left.BitLen() > longRunBits && f.dyingPlanes == 0

	var effort plane.Effort
	var err error
	visitsBefore, parity := f.visits, run.Parity()
	for effort.Generations < left && effort.Visits+int64(visitsPerPass*effort.Passes) < visitsPerCall {
		err = f.pass(left-effort.Generations, parity+uint(effort.Generations), run.Poll)
		effort.Visits = f.visits - visitsBefore
		if err != nil {
			break
		}
		effort.Passes++
		effort.Generations += f.stride
		f.reviewShips(liftShips && f.stride == maxStride)
	}
	run.Pass(effort.Generations, 0)
	effort.Tiles = f.count
	return effort, err
}

// beginRun starts a series of calls to Advance.
func (f *Field) beginRun(generations int) {
	f.running, f.visitsBeforeRun = true, f.visits
	if generations%maxStride != 0 {
		f.lostVisits = 0
	}
}

// Pause ends the threads, and puts back the ships that Advance took out of the tiles.
func (f *Field) Pause() {
	f.running = false
	f.crew.Stop()
	f.landAll()
}

// Asleep reports whether every tile repeats for ever, with a period that divides two full passes.
func (f *Field) Asleep() bool {
	return !f.forgotten && !f.inPass && f.awake.count == 0 && f.stride != oddStride && len(f.ships) == 0
}

// Measure counts the tiles and the cells in them.
func (f *Field) Measure(*plane.Run) plane.Load {
	awake := f.due.count + f.awake.count
	if f.forgotten {
		awake = f.count
	}
	return plane.Load{Tiles: float64(f.count), Awake: float64(awake), Population: float64(f.population())}
}

// pass moves the cells on by one stride, of some generations at most. If it is interrupted, the next call goes on.
func (f *Field) pass(left int, parity uint, poll plane.Poll) error {
	if f.inPass && f.stride > left {
		f.forgetHistory()
	}
	if !f.inPass {
		stride := f.chooseStride(left)
		if stride != f.stride {
			f.landAll()
		}
		if err := f.beginPass(stride); err != nil {
			return err
		}
	}
	if !f.visitDue(parity, poll) {
		return plane.ErrInterrupted
	}
	f.endPass()
	return nil
}
