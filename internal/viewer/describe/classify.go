package describe

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"strings"
	"time"

	"github.com/life/life/analysis"
	"github.com/life/life/internal/parallel"
	"github.com/life/life/internal/plane"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/viewer"
	"github.com/life/life/internal/viewer/words"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
	"github.com/life/life/world"
)

const (
	defaultMaxPeriod = 10_000
	outgrewMemory    = "it outgrew the memory allowed"
)

// Options say how hard Classify tries. A zero field means the default.
type Options struct {
	Limits analysis.Options
	// MaxPeriod asks only for a period of up to that, however long it takes.
	MaxPeriod int
	// PeriodTime limits the search for a period when there is no MaxPeriod. The default is no limit.
	PeriodTime time.Duration
	// Listed says that the pattern is as the catalogue has it, under the report's name.
	Listed bool

	// These follow the reason for which a pattern is unknown, and tell the user how to lift that limit.
	MoreMemory, MoreWork, MoreTime string
}

// A classifier fills in a report about a world.
type classifier struct {
	Options
	report *Report
	world  *world.World
}

// Classify adds what the pattern does. It runs copies of w.
func (r *Report) Classify(ctx context.Context, w *world.World, o Options) error {
	c := classifier{o, r, w}
	facts, _ := patterns.FactsOf(r.Name)
	switch {
	case c.onGrid() && o.MaxPeriod == 0:
		return c.analyze(ctx)
	case !CanAnalyze(w):
		r.Note = "lifespans, objects, heat and apgcodes are only for rules with two states and a 3×3 neighborhood; on a grid, any rule has a lifespan"
		return c.findPeriod(ctx)
	case o.Listed && facts.Kind == patterns.Replicator: // no run can prove that
		r.activity = newActivity(facts.Kind, facts.Period, facts.Displacement)
		return nil
	case o.Listed && (facts.Kind == patterns.Gun || facts.Kind == patterns.Puffer || facts.Kind == patterns.Methuselah):
		return c.analyze(ctx) // a MaxPeriod is no reason to say less than the catalogue does
	case w.Surface().Bounded() || o.MaxPeriod > 0:
		return c.findPeriod(ctx)
	}
	return c.analyze(ctx)
}

// CanAnalyze reports whether package analysis takes the world's rule.
func CanAnalyze(w *world.World) bool {
	_, ok := rule.Spec(w.Rule()).TwoStateTable()
	return ok
}

func (c *classifier) unknown(reason string) {
	c.report.Kind, c.report.Reason = patterns.Unknown, reason
}

func (c *classifier) analyze(ctx context.Context) error {
	result, err := analysis.Analyze(ctx, c.world, &c.Limits)
	if errors.Is(err, universe.ErrMemoryLimit) {
		c.unknown(outgrewMemory + c.MoreMemory)
		return nil
	}
	if err != nil {
		return err
	}
	c.report.setResult(result, c.onGrid())
	if result.Kind == patterns.Unknown {
		c.unknown(c.whyUnknown(result))
	}
	if result.Period > 0 && result.Emitters == nil && !c.onGrid() {
		c.spellApgcode()
	}
	return nil
}

func (c *classifier) onGrid() bool { return viewer.IsGrid(c.world.Surface()) }

// whyUnknown advises more work only where that could help.
func (c *classifier) whyUnknown(result *analysis.Result) string {
	switch {
	case result.TooLarge:
		return "it is or becomes too large to look at cell by cell"
	case result.Growth != "":
		return "it keeps growing, but was not shown to be a gun or a puffer"
	case result.GenerationsRun == 0:
		return "the limit of work is too low to run it" + c.MoreWork
	}
	return "it was not seen to settle or repeat within " + words.Counted(result.GenerationsRun, "generation") + c.MoreWork
}

// findPeriod only asks whether the cells come back, which is all that can be asked on a tube, and under some rules.
func (c *classifier) findPeriod(ctx context.Context) error {
	maxPeriod := cmp.Or(c.MaxPeriod, defaultMaxPeriod)
	identity, err := c.identify(ctx, maxPeriod)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		c.unknown("it did not come back to how it starts in the time allowed" + c.MoreTime)
		return nil
	case errors.Is(err, universe.ErrMemoryLimit) && c.MaxPeriod == 0:
		c.unknown(outgrewMemory + c.MoreMemory)
		return nil
	case err != nil:
		return err
	case identity.Kind == universe.Unknown:
		c.unknown("it does not come back to how it starts within " + words.Counted(maxPeriod, "generation"))
		return nil
	}

	found := newActivity(patterns.Kind(identity.Kind), identity.Period, identity.Displacement)
	c.report.activity = found
	if identity.Period == 0 || c.world.Surface().Bounded() || !CanAnalyze(c.world) {
		return nil
	}
	err = c.analyze(ctx)
	if err != nil || c.report.Kind != patterns.Unknown {
		return err
	}
	c.report.activity, c.report.Reason = found, "" // the period is past the limit of work
	c.spellApgcode()
	return nil
}

func (c *classifier) identify(ctx context.Context, maxPeriod int) (universe.Identity, error) {
	if c.MaxPeriod == 0 && c.PeriodTime > 0 {
		var cancel context.CancelFunc
		ctx, cancel = parallel.WithTimeout(ctx, c.PeriodTime)
		defer cancel()
	}
	return c.world.Identify(ctx, maxPeriod)
}

// spellApgcode gives a pattern that repeats its full apgcode, even if a census would call it oversized.
func (c *classifier) spellApgcode() {
	const bytesPerBoxCell = 32
	r := c.report
	if r.Apgcode != "" && !strings.HasPrefix(r.Apgcode, "ov_") {
		return
	}
	r.Apgcode = ""
	area := new(big.Int).Mul(r.Width, r.Height)
	if area.Cmp(big.NewInt(cmp.Or(c.Limits.MaxMemory, plane.DefaultMemory())/bytesPerBoxCell)) > 0 {
		r.noApgcode = "the pattern is too large"
		return
	}
	code, err := patterns.Apgcode(c.world, c.world.Rule(), r.Period)
	if err != nil {
		r.noApgcode = words.Unprefixed(err)
	}
	r.Apgcode = code
}
