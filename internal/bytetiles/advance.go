package bytetiles

import (
	"image"
	"time"

	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/steppers"
)

const (
	// A call to Advance makes passes worth about this many visits, so that the choice of engine is often reviewed.
	visitsPerCall = 256

	sleepPeriodLog = 1 // a field that is asleep repeats after two generations
)

// cellsPerCall is a variable so that tests can interrupt small patterns.
var cellsPerCall = steppers.CellsPerCall

// Advance makes some passes, or skips whole periods if every tile is asleep.
func (f *Field) Advance(run *plane.Run) (effort plane.Effort, err error) {
	if f.Asleep() && run.Left.BitLen() > sleepPeriodLog {
		run.PassPeriods(sleepPeriodLog)
		return effort, nil
	}
	if err := f.needWorker(run.Poll); err != nil {
		return effort, err
	}
	passes := visitsPerCall
	if run.Left.IsInt64() {
		passes = int(min(run.Left.Int64(), visitsPerCall))
	}
	for err == nil && effort.Passes < passes && effort.Visits < visitsPerCall {
		err = f.pass(&effort, run.Poll)
	}
	effort.Generations = effort.Passes
	effort.Tiles = len(f.index)
	run.Pass(effort.Generations, 0)
	return effort, err
}

// needWorker makes the worker if there is none. The stepper of a very large range takes longer
// to make than a caller may wait, so another goroutine makes that, and goes on after an interruption.
func (f *Field) needWorker(poll plane.Poll) error {
	const quickReach, pollInterval = 32, 5 * time.Millisecond
	if f.worker != nil {
		return nil
	}
	s, r, cells := f.shape, f.rule, cellsPerCall(f.rule)
	if f.reach <= quickReach {
		f.worker = newWorker(s, r, cells)
		return nil
	}
	if f.comingWorker == nil {
		made := make(chan *worker, 1)
		go func() { made <- newWorker(s, r, cells) }()
		f.comingWorker = made
	}
	for {
		select {
		case f.worker = <-f.comingWorker:
			return nil
		case <-time.After(pollInterval):
			if poll.Stop() {
				return plane.ErrInterrupted
			}
		}
	}
}

// pass visits the tiles that are due, and adds that to an effort. If it is interrupted, the next call goes on.
func (f *Field) pass(effort *plane.Effort, poll plane.Poll) error {
	if !f.inPass {
		if err := f.beginPass(); err != nil {
			return err
		}
	}
	for f.visited < len(f.dueTiles) {
		if err := f.visit(f.dueTiles[f.visited], poll); err != nil {
			return err
		}
		f.visited++
		effort.Visits++
	}
	f.endPass()
	effort.Passes++
	return nil
}

// visit steps what is due in a tile, a piece at a time. Each call gets further, however soon poll stops it.
func (f *Field) visit(i id, poll plane.Poll) error {
	w := f.worker
	due := wholeWords(f.tiles[i].due)
	across, down := (due.Dx()-1)/w.piece.X+1, (due.Dy()-1)/w.piece.Y+1
	for f.pieces < across*down {
		corner := due.Min.Add(image.Pt(f.pieces%across*w.piece.X, f.pieces/across*w.piece.Y))
		piece := image.Rectangle{Min: corner, Max: corner.Add(w.piece)}.Intersect(due)
		f.noteChange(i, w.step(f, i, piece))
		f.pieces++
		if w.pollIsDue() && poll.Stop() {
			return plane.ErrInterrupted
		}
	}
	f.pieces = 0
	return nil
}

// Pause does nothing: the present buffers are whole even in the middle of a pass.
func (f *Field) Pause() {}

// Asleep reports whether every tile repeats for ever.
func (f *Field) Asleep() bool { return len(f.dueTiles) == 0 && len(f.changedTiles) == 0 }

// Measure counts the tiles and the cells in them.
func (f *Field) Measure(*plane.Run) plane.Load {
	awake := max(len(f.dueTiles), len(f.changedTiles))
	return plane.Load{Tiles: float64(len(f.index)), Awake: float64(awake), Population: float64(f.population())}
}
