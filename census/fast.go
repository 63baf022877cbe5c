package census

import (
	"context"

	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/soup"
)

// A fastWorker settles soups many at a time, and leaves the few that its runner gives up on to the plain path.
type fastWorker struct {
	*plainWorker
	runner  *soup.Runner
	ids     []objectID // the tally's id for each of the runner's
	objects []objectID // of one soup
}

func newFastWorker(s soups, t *tally) worker {
	table, _ := rule.Spec(s.rule).TwoStateTable() // a census has no other kind of rule
	return &fastWorker{plainWorker: newPlainWorker(s, t), runner: soup.NewRunner(table, s.root, s.symmetry)}
}

func (w *fastWorker) runBatch(ctx context.Context, batch Range) error {
	return w.runner.Run(batch.First, batch.Soups, ctx.Err, func(o *soup.Outcome) error {
		if o.Explosive {
			return w.runSoup(ctx, o.Number, explosiveSoupWork)
		}
		if !o.Settled {
			return w.runSoup(ctx, o.Number, soupWork)
		}
		w.objects = w.objects[:0]
		for _, id := range o.Objects {
			for len(w.ids) <= id {
				w.ids = append(w.ids, w.tally.idOf(w.runner.Code(len(w.ids))))
			}
			w.objects = append(w.objects, w.ids[id])
		}
		w.tally.addSettledBy(o.Number, w.objects, o.Generations)
		return nil
	})
}
