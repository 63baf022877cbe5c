package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/big"
	"os"

	"github.com/spf13/pflag"

	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

type infoCommand struct {
	source    source
	maxPeriod bounded
}

func (c *infoCommand) declare(flags *pflag.FlagSet) helpText {
	c.maxPeriod = bounded{least: 1, most: 1e9}
	flags.Var(&c.maxPeriod, "max-period", "look for a period of up to `N`, however long that takes (default 10,000, for at most 2 seconds)")
	c.source.declare(flags)
	return infoHelp
}

func (c *infoCommand) execute(ctx context.Context, operands []string) error {
	if err := c.source.load(ctx, operands); err != nil {
		return err
	}
	p := c.source.pattern
	var t table
	t.add("name", p.Name)
	t.add("author", p.Author)
	label := "comments"
	for _, comment := range p.Comments {
		if comment != "" {
			t.add(label, comment)
			label = ""
		}
	}
	t.add("rule", p.Rule.String()+p.Surface.String())
	if p.Generation != nil && p.Generation.Sign() != 0 {
		t.add("generation", p.Generation.String())
	}
	if p.Rule.States() > 2 && !p.Surface.Bounded() && !c.source.isSoup {
		box := p.Bounds()
		t.add("population", p.Population().String())
		t.add("box", boxText(world.BigBox(box)))
		t.add("kind", "unknown: a Generations rule runs only on a bounded grid, which --size gives")
		return t.write(os.Stdout)
	}
	w, err := c.source.world(false, nil)
	if err != nil {
		return withMemoryHint(err)
	}
	c.source.warn(w)
	t.add("population", w.Population().String())
	t.add("box", boxText(w.BoundsBig()))
	if err := t.write(os.Stdout); err != nil { // what is known shows while the rest is worked out
		return err
	}
	t.Reset()
	if err := c.identify(ctx, &t, w); err != nil {
		return withMemoryHint(err)
	}
	return t.write(os.Stdout)
}

func (c *infoCommand) identify(ctx context.Context, t *table, w world.World) error {
	facts, _ := patterns.FactsOf(c.source.pattern.Name)
	if recurs := facts.Kind == patterns.StillLife || facts.Kind == patterns.Oscillator || facts.Kind == patterns.Spaceship; c.source.listed && !recurs {
		addFacts(t, facts)
		return nil
	}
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
		t.add("kind", "unknown: it did not repeat in the time allowed; --max-period looks for longer")
	case err != nil:
		return err
	case identity.Kind == universe.Unknown:
		t.add("kind", "unknown: it does not repeat within "+counted(maxPeriod, "generation"))
	default:
		addFacts(t, patterns.Facts{Kind: patterns.Kind(identity.Kind), Period: identity.Period, Displacement: identity.Displacement})
	}
	if identity.Period > 0 && !w.Surface().Bounded() {
		code, err := unlessInterrupted(ctx, func() (string, error) { return patterns.Apgcode(w.Cells(), w.Rule(), identity.Period) })
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			code = fmt.Sprintf("none: %v", unprefixed{err})
		}
		t.add("apgcode", code)
	}
	return nil
}

func addFacts(t *table, facts patterns.Facts) {
	t.add("kind", string(facts.Kind))
	if facts.Period > 0 {
		t.add("period", fmt.Sprint(facts.Period))
	}
	if by := facts.Displacement; by != (image.Point{}) {
		t.add("speed", fmt.Sprintf("%s: (%d, %d) each period", speedText(facts), by.X, by.Y))
	}
	if facts.Lifespan > 0 {
		t.add("lifespan", fmt.Sprint(facts.Lifespan))
	}
}

// speedText uses the customary fractions of c, which is one cell a generation.
func speedText(facts patterns.Facts) string {
	by := absolute(facts.Displacement)
	major, minor := max(by.X, by.Y), min(by.X, by.Y)
	if minor != 0 && minor != major {
		return fmt.Sprintf("(%d,%d)c/%d oblique", major, minor, facts.Period)
	}
	speed, text := big.NewRat(int64(major), int64(facts.Period)), "c"
	if cells := speed.Num().Int64(); cells > 1 {
		text = fmt.Sprint(cells, "c")
	}
	if !speed.IsInt() {
		text += "/" + speed.Denom().String()
	}
	if minor == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}

func absolute(p image.Point) image.Point { return image.Pt(max(p.X, -p.X), max(p.Y, -p.Y)) }
