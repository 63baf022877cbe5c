package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/life/life/analysis"
	"github.com/life/life/internal/rule"
	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

const outgrewMemory = "it outgrew the memory allowed; --max-memory sets the limit"

type infoCommand struct {
	source    source
	maxPeriod bounded
	maxWork   count
	find      string
	json      bool

	report infoReport
}

func (c *infoCommand) declare(flags *pflag.FlagSet) helpText {
	c.maxPeriod = bounded{least: 1, most: 1e9}
	flags.BoolVar(&c.json, "json", false, "print the report as one JSON object")
	flags.StringVar(&c.find, "find", "", "list where another `PATTERN` occurs, in any orientation and phase")
	flags.Var(&c.maxWork, "max-work", "give up after `N` units of work, each about a live cell for a generation (default 2e9, a few seconds)")
	flags.Var(&c.maxPeriod, "max-period", "only look for a period of up to `N`, however long that takes")
	c.source.declare(flags)
	return infoHelp
}

func (c *infoCommand) execute(ctx context.Context, operands []string) error {
	if err := c.source.load(ctx, operands); err != nil {
		return err
	}
	w, err := c.describe()
	if err != nil {
		return withMemoryHint(err)
	}
	if c.find != "" {
		if err := c.search(ctx, w); err != nil {
			return withMemoryHint(err)
		}
	}
	if !c.json { // what is known shows while the rest is worked out
		if err := c.report.patternText().write(os.Stdout); err != nil {
			return err
		}
	}
	if err := c.classify(ctx, w); err != nil {
		return withMemoryHint(err)
	}
	if c.json {
		return json.NewEncoder(os.Stdout).Encode(c.report)
	}
	return c.report.resultText().write(os.Stdout)
}

// describe reports what needs no run. It returns the pattern's world, or nil if it cannot run on its surface.
func (c *infoCommand) describe() (world.World, error) {
	p, r := c.source.pattern, &c.report
	r.Name, r.Author = p.Name, p.Author
	for _, comment := range p.Comments {
		if comment != "" {
			r.Comments = append(r.Comments, comment)
		}
	}
	r.setRule(p.NamedRule(), p.Surface)
	r.Generation = cmp.Or(p.Generation, new(big.Int))
	if !world.IsGrid(p.Surface) && !c.source.isSoup && world.NeedsGrid(p.Rule) {
		r.Population = p.Population()
		r.X, r.Y, r.Width, r.Height = world.BigBox(p.Bounds())
		return nil, nil
	}
	w, err := c.source.world(false, nil)
	if err != nil {
		return nil, err
	}
	c.source.warn(w)
	r.Population = w.Population()
	r.X, r.Y, r.Width, r.Height = w.BoundsBig()
	return w, nil
}

func (c *infoCommand) options() *analysis.Options {
	options := &analysis.Options{MaxWork: math.MaxInt64, MaxMemory: int64(c.source.maxMemory)}
	if c.maxWork.IsInt64() {
		options.MaxWork = c.maxWork.Int64()
	}
	return options
}

// search reports where the pattern of --find occurs.
func (c *infoCommand) search(ctx context.Context, w world.World) error {
	if w == nil || w.Surface().Bounded() || !canAnalyze(w) {
		return errors.New("--find works only on the plane, under a rule with two states and a 3×3 neighborhood")
	}
	other := source{maxMemory: c.source.maxMemory, folders: c.source.folders}
	wanted, err := unlessInterrupted(ctx, func() (*patterns.Pattern, error) { return other.read(c.find) })
	if err != nil {
		return err
	}
	matches, err := analysis.Find(ctx, w.Cells(), wanted, c.options())
	c.report.Matches = []match{}
	for _, m := range matches {
		box := m.Cells.Bounds()
		c.report.Matches = append(c.report.Matches, match{box.Min.X, box.Min.Y, box.Dx(), box.Dy()})
	}
	return err
}

// classify reports what the pattern does.
func (c *infoCommand) classify(ctx context.Context, w world.World) error {
	facts, _ := patterns.FactsOf(c.source.pattern.Name)
	known := c.source.listed
	switch {
	case w == nil:
		c.unknown(c.source.whyOnlyOnGrid() + ", which --size gives")
		return nil
	case !canAnalyze(w):
		c.report.Note = "lifespans, objects, heat and apgcodes are only for rules with two states and a 3×3 neighborhood"
		return c.findPeriod(ctx, w)
	case known && facts.Kind == patterns.Replicator: // no run can prove that
		c.report.activity = newActivity(facts.Kind, facts.Period, facts.Displacement)
		return nil
	case known && (facts.Kind == patterns.Gun || facts.Kind == patterns.Puffer || facts.Kind == patterns.Methuselah):
		return c.analyze(ctx, w) // --max-period is no reason to say less than the catalogue does
	case w.Surface().Bounded() || c.maxPeriod.value > 0:
		return c.findPeriod(ctx, w)
	}
	return c.analyze(ctx, w)
}

// canAnalyze reports whether package analysis takes the world's rule.
func canAnalyze(w world.World) bool {
	_, ok := rule.Spec(w.Rule()).TwoStateTable()
	return ok
}

func (c *infoCommand) unknown(reason string) {
	c.report.Kind, c.report.Reason = patterns.Unknown, reason
}

func (c *infoCommand) analyze(ctx context.Context, w world.World) error {
	result, err := analysis.Analyze(ctx, w.Cells(), c.options())
	if errors.Is(err, universe.ErrMemoryLimit) {
		c.unknown(outgrewMemory)
		return nil
	}
	if err != nil {
		return err
	}
	c.report.setResult(result)
	if result.Kind == patterns.Unknown {
		c.unknown("it was not seen to settle or repeat within " + counted(result.GenerationsRun, "generation") + "; --max-work looks for longer")
	}
	if result.Period > 0 && result.Emitters == nil {
		return c.spellApgcode(ctx, w)
	}
	return nil
}

// findPeriod only asks whether the cells come back, which is all that can be asked on a grid, and under some rules.
func (c *infoCommand) findPeriod(ctx context.Context, w world.World) error {
	var identity universe.Identity
	var err error
	maxPeriod := c.maxPeriod.value
	if maxPeriod > 0 {
		identity, err = w.Identify(ctx, maxPeriod)
	} else {
		maxPeriod = maxLoopPeriod
		identity, err = identifyBriefly(ctx, w, maxPeriod)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		c.unknown("it did not repeat in the time allowed; --max-period looks for longer")
		return nil
	case errors.Is(err, universe.ErrMemoryLimit) && c.maxPeriod.value == 0:
		c.unknown(outgrewMemory)
		return nil
	case err != nil:
		return err
	case identity.Kind == universe.Unknown:
		c.unknown("it does not repeat within " + counted(maxPeriod, "generation"))
		return nil
	}

	found := newActivity(patterns.Kind(identity.Kind), identity.Period, identity.Displacement)
	c.report.activity = found
	if identity.Period == 0 || w.Surface().Bounded() || !canAnalyze(w) {
		return nil
	}
	err = c.analyze(ctx, w)
	if err != nil || c.report.Kind != patterns.Unknown {
		return err
	}
	c.report.activity, c.report.Reason = found, "" // the period is past the limit of work
	return c.spellApgcode(ctx, w)
}

// spellApgcode gives a pattern that repeats its full apgcode, even if a census would call it oversized.
func (c *infoCommand) spellApgcode(ctx context.Context, w world.World) error {
	const bytesPerBoxCell, defaultMemory = 32, 1 << 30
	r := &c.report
	if r.Apgcode != "" && !strings.HasPrefix(r.Apgcode, "ov_") {
		return nil
	}
	r.Apgcode = ""
	area := new(big.Int).Mul(r.Width, r.Height)
	if area.Cmp(big.NewInt(cmp.Or(int64(c.source.maxMemory), defaultMemory)/bytesPerBoxCell)) > 0 {
		r.noApgcode = "the pattern is too large"
		return nil
	}
	code, err := unlessInterrupted(ctx, func() (string, error) { return patterns.Apgcode(w.Cells(), w.Rule(), r.Period) })
	if err != nil {
		r.noApgcode = fmt.Sprint(unprefixed{err})
	}
	r.Apgcode = code
	return ctx.Err()
}
