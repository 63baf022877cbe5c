package parallel

import (
	"runtime"
	"slices"
	"testing"
)

// A tally counts how often each item is done. It halts at one of them, if that is not negative.
type tally struct {
	done       []int
	unfinished []bool // for each thread
	haltAt     int
}

func (t *tally) Do(thread, from, to int) bool {
	t.unfinished[thread] = true
	for i := from; i < to; i++ {
		t.done[i]++
	}
	runtime.Gosched()
	return t.haltAt < from || t.haltAt >= to
}

func (t *tally) Finish(thread int) { t.unfinished[thread] = false }

func TestCrewDoesEachItemOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 3, 8} {
		runtime.GOMAXPROCS(cores)
		var crew Crew
		for turn := range 200 {
			items, grain, threads := turn%50, 1+turn%3, 1+turn%8
			job := tally{make([]int, items), make([]bool, threads), turn%7 - 5}
			halts := job.haltAt >= 0 && job.haltAt < items
			if done := crew.Run(&job, items, grain, threads); done == halts {
				t.Fatalf("turn %d: done is %v", turn, done)
			}
			wrong := func(times int) bool { return times > 1 || times == 0 && !halts }
			if slices.ContainsFunc(job.done, wrong) || slices.Contains(job.unfinished, true) {
				t.Fatalf("turn %d: items were done %v times, and threads are unfinished: %v", turn, job.done, job.unfinished)
			}
			if turn%20 != 19 {
				continue
			}
			crew.Stop()
			for thread, alive := range crew.alive {
				if alive.Load() {
					t.Fatalf("helper %d outlived Stop", 1+thread)
				}
			}
		}
	}
}
