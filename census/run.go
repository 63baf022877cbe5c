package census

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// A run goes in rounds. In each, the threads count batches of soups, then they find the exact lifespans
// of the few soups that may be records, and then the result is whole and can be saved.
// The clock decides where batches and rounds end, which has no effect on the final result.
const (
	firstRoundDuration   = 2 * time.Second // if there are checkpoints
	longestRoundDuration = 30 * time.Second

	// mostCandidates ends a round too. The more soups wait, the fewer exact lifespans are wasted on
	// records that are soon beaten.
	mostCandidates = 1 << 17

	// A batch grows from the first size to the largest while it takes less than batchDuration, and shrinks
	// if it takes far more. So under a slow rule too, progress shows and an interruption loses little.
	firstBatch    = 1
	largestBatch  = 2048
	batchDuration = time.Second / 4
)

// A run is one call of [Run].
type run struct {
	soups         soups
	options       Options
	newWorker     func(soups, *tally) worker
	threads       []thread
	roundDuration time.Duration
	roundEnd      time.Time

	mutex      sync.Mutex // guards the rest while threads are at work
	result     *Result
	waiting    []Range  // the soups that no thread has taken
	candidates []Record // counted soups that may be records, with an upper bound in place of the lifespan
	done       int64
}

// A thread is what one goroutine keeps from round to round.
type thread struct {
	worker    worker
	tally     *tally
	batchSize int64
}

// complete runs rounds until all soups are counted, or something ends the run.
func (r *run) complete(ctx context.Context) (*Result, error) {
	for i := range r.threads {
		t := newTally()
		r.threads[i] = thread{worker: r.newWorker(r.soups, t), tally: t, batchSize: firstBatch}
	}
	for len(r.waiting) > 0 {
		if err := r.round(ctx); err != nil {
			return r.result, err
		}
		if r.options.Checkpoint == nil || len(r.waiting) == 0 {
			continue
		}
		if err := r.options.Checkpoint(r.result.clone()); err != nil {
			return r.result, err
		}
		r.roundDuration = min(2*r.roundDuration, longestRoundDuration)
	}
	return r.result, nil
}

// round counts some more soups. Even after an error, the result is exact for the soups that it has.
func (r *run) round(ctx context.Context) error {
	before := r.result.clone()
	r.roundEnd = time.Now().Add(r.roundDuration)
	countErr := r.onEachThread(ctx, r.countBatches)

	// Soups that are counted need their records even if ctx has ended. That is about ten soups' work.
	slices.SortFunc(r.candidates, longestFirst)
	recordErr := r.onEachThread(context.WithoutCancel(ctx), r.findRecords)
	r.candidates = nil
	r.result.cutUnsettled()
	if recordErr != nil {
		r.result = before
	}
	return cmp.Or(recordErr, countErr)
}

// onEachThread calls work for all threads at once, and waits for them. The first error stops the others.
func (r *run) onEachThread(ctx context.Context, work func(context.Context, *thread) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var group sync.WaitGroup
	var first error
	var once sync.Once
	for i := range r.threads {
		group.Go(func() {
			if err := work(ctx, &r.threads[i]); err != nil {
				once.Do(func() { first = err })
				cancel()
			}
		})
	}
	group.Wait()
	return first
}

// countBatches runs batches until the round is over: at least one, if any soup is waiting.
func (r *run) countBatches(ctx context.Context, t *thread) error {
	for ctx.Err() == nil {
		batch := r.takeBatch(t.batchSize)
		if batch.Soups == 0 {
			return nil
		}
		began := time.Now()
		t.tally.reset()
		if err := t.worker.runBatch(ctx, batch); err != nil {
			return err
		}
		t.resizeBatch(time.Since(began))
		roundIsOver := r.addBatch(batch, t.tally)
		if roundIsOver {
			return nil
		}
	}
	return ctx.Err()
}

func (t *thread) resizeBatch(took time.Duration) {
	const farMore = 8
	switch {
	case took < batchDuration:
		t.batchSize = min(2*t.batchSize, largestBatch)
	case took > farMore*batchDuration:
		t.batchSize = max(t.batchSize/2, 1)
	}
}

// takeBatch returns up to size of the next soups, or none if none is waiting.
func (r *run) takeBatch(size int64) Range {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.waiting) == 0 {
		return Range{}
	}
	next := &r.waiting[0]
	share := max(next.Soups/int64(len(r.threads)), 1) // so that the threads end together
	batch := Range{First: next.First, Soups: min(size, share)}
	*next = between(batch.end(), next.end())
	if next.Soups == 0 {
		r.waiting = r.waiting[1:]
	}
	return batch
}

// addBatch counts a finished batch into the result.
func (r *run) addBatch(batch Range, t *tally) (roundIsOver bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	t.addTo(r.result, batch)
	for _, candidate := range t.candidates {
		if r.couldBeRecord(candidate) {
			r.candidates = append(r.candidates, candidate)
		}
	}
	r.done += batch.Soups
	if r.options.Progress != nil {
		r.options.Progress(r.done)
	}
	checkpointIsDue := r.options.Checkpoint != nil && !time.Now().Before(r.roundEnd)
	return checkpointIsDue || len(r.candidates) >= mostCandidates
}

// couldBeRecord reports whether a soup would enter the list of records if it lived as long as its bound.
// The list only ever gets harder to enter, so a soup that is turned away here could never be in it.
func (r *run) couldBeRecord(candidate Record) bool {
	records := r.result.LongestLived
	return len(records) < mostRecords || longestFirst(candidate, records[mostRecords-1]) < 0
}

// findRecords finds the exact lifespans of candidates, for as long as one could be a record.
func (r *run) findRecords(ctx context.Context, t *thread) error {
	for {
		candidate, ok := r.takeCandidate()
		if !ok {
			return nil
		}
		lifespan, err := t.worker.lifespan(ctx, candidate)
		if err != nil {
			return err
		}
		r.mutex.Lock()
		r.result.addRecord(Record{Soup: candidate.Soup, Lifespan: lifespan})
		r.mutex.Unlock()
	}
}

// takeCandidate returns the candidate with the highest bound, if it could still be a record.
func (r *run) takeCandidate() (candidate Record, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.candidates) == 0 || !r.couldBeRecord(r.candidates[0]) {
		return Record{}, false
	}
	candidate = r.candidates[0]
	r.candidates = r.candidates[1:]
	return candidate, true
}
