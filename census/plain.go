package census

import (
	"context"
	"errors"
	"fmt"

	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

// The limits past which a soup is unsettled. They are the same on every machine, as results must be,
// and a change to them needs a new version of the file.
const (
	soupWork = 500_000_000

	// explosiveSoupWork is enough to name most puffers, and keeps replicators from stalling a run.
	explosiveSoupWork = 8_000_000

	soupMemory = 256 << 20
)

// A worker runs soups on one thread, and has one tally for its whole life.
type worker interface {
	// runBatch records every soup of a batch in the tally. After an error, the tally is thrown away.
	runBatch(ctx context.Context, batch Range) error

	// lifespan returns the exact lifespan of a soup that was recorded with only a bound, by any worker.
	lifespan(ctx context.Context, bound Record) (int, error)
}

// A plainWorker takes each soup through package analysis. Any other worker must find the same for every soup that it settles.
type plainWorker struct {
	soups soups
	tally *tally
}

func newPlainWorker(s soups, t *tally) *plainWorker { return &plainWorker{soups: s, tally: t} }

func (w *plainWorker) runBatch(ctx context.Context, batch Range) error {
	for number := batch.First; number < batch.end(); number++ {
		if err := w.runSoup(ctx, number, soupWork); err != nil {
			return err
		}
	}
	return nil
}

// runSoup records one soup in the tally.
func (w *plainWorker) runSoup(ctx context.Context, number, maxWork int64) error {
	result, err := analyze(ctx, w.soups.pattern(number), maxWork)
	if err != nil {
		return err
	}
	if !settles(result) {
		w.tally.addUnsettled(number, result.Code)
		return nil
	}
	objects := make([]objectID, len(result.Objects))
	for i, object := range result.Objects {
		objects[i] = w.tally.idOf(object.Code)
	}
	w.tally.addSettled(number, objects, result.Lifespan)
	return nil
}

func (w *plainWorker) lifespan(ctx context.Context, bound Record) (int, error) {
	return lifespanOf(ctx, bound.Soup, w.soups.pattern(bound.Soup))
}

// lifespanOf returns the lifespan of a pattern that comes of a soup, and is known to settle.
func lifespanOf(ctx context.Context, number int64, p *patterns.Pattern) (int, error) {
	const ampleWork = 100 * soupWork // it may have settled by another measure of work
	result, err := analyze(ctx, p, ampleWork)
	if err != nil {
		return 0, err
	}
	if !settles(result) {
		return 0, fmt.Errorf("census: the lifespan of soup %d could not be found", number)
	}
	return result.Lifespan, nil
}

// analyze says what a pattern becomes. Reaching the limit of memory is like reaching that of work.
func analyze(ctx context.Context, p *patterns.Pattern, maxWork int64) (*analysis.Result, error) {
	result, err := analysis.Analyze(ctx, p, &analysis.Options{MaxWork: maxWork, MaxMemory: soupMemory})
	if errors.Is(err, universe.ErrMemoryLimit) {
		return &analysis.Result{Kind: patterns.Unknown}, nil
	}
	return result, err
}

func settles(result *analysis.Result) bool {
	return result.Kind != patterns.Unknown && len(result.Emitters) == 0
}
