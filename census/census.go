package census

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/life/life"
)

// Options says which soups to run, and how. A nil *Options, like a zero field, means the default.
type Options struct {
	// Rule may be any with two states and a 3×3 neighbourhood. The default is Conway's.
	Rule life.Rule

	// Symmetry is C1 by default.
	Symmetry Symmetry

	// First is the number of the first soup. Soups are numbered from 0, and below 10^15.
	First int64

	// Threads is the most soups to work on at once. The default is [runtime.GOMAXPROCS].
	Threads int

	// Resume is an earlier result to go on from, with the same root, rule and symmetry. Its soups are
	// not run again, and all of them are in the new result. It is left unchanged. They count towards
	// the number asked for: to add 500 soups to a result of 1000, ask for 1500.
	Resume *Result

	// Progress is told, many times a second, how many of the soups asked for have been counted,
	// with those in Resume. Calls come from any goroutine, one at a time, and should be quick.
	Progress func(done int64)

	// Checkpoint is given the result so far, to keep: after two seconds, and then ever less often, down
	// to twice a minute. It is not given the final result. If it returns an error, the run ends with that.
	Checkpoint func(soFar *Result) error
}

// Run counts what becomes of a number of soups. The root may be any printable text: with a soup's
// number, it makes the seed of that [Soup].
//
// If ctx ends, Run soon returns its error together with a result for the soups that were finished,
// which [Options.Resume] takes. The result is nil only if the arguments are refused.
func Run(ctx context.Context, root string, soups int64, o *Options) (*Result, error) {
	var options Options
	if o != nil {
		options = *o
	}
	r, err := newRun(root, soups, options)
	if err != nil {
		return nil, fmt.Errorf("census: %w", err)
	}
	return r.complete(ctx)
}

// newRun checks the arguments, and works out which soups are still to be run.
func newRun(root string, count int64, o Options) (*run, error) {
	result := newResult(root, o.Rule, o.Symmetry.orDefault())
	wanted := Range{First: o.First, Soups: count}
	if err := cmp.Or(result.check(), wanted.check()); err != nil {
		return nil, err
	}
	if o.Threads < 0 {
		return nil, fmt.Errorf("the number of threads, %d, is negative", o.Threads)
	}
	if o.Resume != nil {
		if err := cmp.Or(o.Resume.check(), o.Resume.checkAddable(result)); err != nil {
			return nil, err
		}
		result.add(o.Resume)
	}
	symmetry, _ := result.Symmetry.parse() // it was checked above
	waiting := missing(wanted, result.Ranges)
	threads := cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	return &run{
		soups:         soups{root: root, rule: o.Rule, symmetry: symmetry},
		options:       o,
		newWorker:     newFastWorker,
		threads:       make([]thread, min(int64(threads), countSoups(waiting))),
		roundDuration: firstRoundDuration,
		result:        result,
		waiting:       waiting,
		done:          count - countSoups(waiting),
	}, nil
}
