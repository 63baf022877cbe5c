package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"

	"github.com/spf13/pflag"

	"github.com/life/life/internal/world"
	"github.com/life/life/universe"
)

type runCommand struct {
	source   source
	gens     count
	json     bool
	output   output
	progress progress
}

func (c *runCommand) declare(flags *pflag.FlagSet) helpText {
	flags.VarP(&c.gens, "gens", "g", "run `N` generations on from the pattern's own: 1000, 1e9 or 2^40 (default 0)")
	flags.BoolVar(&c.json, "json", false, "print the report as one JSON object")
	c.source.declare(flags)
	c.output.declare(flags)
	return runHelp
}

func (c *runCommand) execute(ctx context.Context, operands []string) error {
	if err := c.output.checkFlags(&c.gens.Int); err != nil {
		return err
	}
	if c.json && c.output.path == "-" {
		return usageErrorf("--json and -o - cannot both have standard output")
	}
	if err := c.source.load(ctx, operands); err != nil {
		return err
	}
	if err := c.output.checkTarget(c.source.pattern); err != nil {
		return err
	}
	w, err := c.source.world(c.output.isPicture(), c.progress.show)
	if err != nil {
		return withMemoryHint(err)
	}
	c.source.warn(w)
	c.output.label = labelOf(c.source.pattern)
	c.source.pattern = nil // a large one would hold its memory for the whole run

	c.progress.start(w.Generation(), &c.gens.Int)
	stopped, err := c.advanceAndSave(ctx, w)
	c.progress.stop()
	if err == nil {
		err = c.report(w)
	}
	if err != nil || stopped == nil {
		return err
	}
	return c.explainStop(ctx, w, stopped)
}

// advanceAndSave writes the output even if the run stops early, and returns the reason for that as stopped.
func (c *runCommand) advanceAndSave(ctx context.Context, w world.World) (stopped, err error) {
	if c.output.kind == filmOutput {
		return c.output.film.shoot(ctx, w, &c.gens.Int, &c.output, &c.progress)
	}
	stopped = w.AdvanceBig(ctx, &c.gens.Int)
	return stopped, c.output.save(w)
}

func (c *runCommand) explainStop(ctx context.Context, w world.World, stopped error) error {
	where := fmt.Sprintf("at generation %v", w.Generation())
	if c.output.kind != noOutput && c.output.path != "-" {
		where += ", which is saved in " + c.output.path
	}
	if errors.Is(stopped, context.Canceled) {
		say("%v %s", context.Cause(ctx), where)
		return stopped
	}
	return withMemoryHint(fmt.Errorf("stopped %s: %w", where, unprefixed{stopped}))
}

func withMemoryHint(err error) error {
	if errors.Is(err, universe.ErrMemoryLimit) {
		return fmt.Errorf("%w; --max-memory sets the limit", unprefixed{err})
	}
	return err
}

func (c *runCommand) report(w world.World) error {
	var out io.Writer = os.Stdout
	if c.output.path == "-" {
		out = os.Stderr
	}
	x, y, width, height := w.BoundsBig()
	if c.json { // a rule's spelling is ASCII that needs no escapes
		_, err := fmt.Fprintf(out, `{"generation":%v,"population":%v,"rule":%q,"x":%v,"y":%v,"width":%v,"height":%v}`+"\n",
			w.Generation(), w.Population(), world.RuleText(w), x, y, width, height)
		return err
	}
	var t table
	t.add("generation", w.Generation().String())
	t.add("population", w.Population().String())
	t.add("rule", world.RuleText(w))
	t.add("box", boxText(x, y, width, height))
	return t.write(out)
}

func boxText(x, y, width, height *big.Int) string {
	if width.Sign() == 0 {
		return "empty"
	}
	return fmt.Sprintf("%v×%v at (%v, %v)", width, height, x, y)
}
