package main

import (
	"io"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
)

const maxCellSize = 256

type outputKind int

const (
	noOutput outputKind = iota
	patternOutput
	pngOutput
	gifOutput
)

// An output is the -o flag, with those that shape a picture.
type output struct {
	flags    *pflag.FlagSet
	path     string
	cellSize bounded
	gif      gifFlags

	// Set by checkFlags:
	kind    outputKind
	format  patterns.Format
	gzipped bool

	label label
}

// A label is what, beside its cells, a pattern file passes on to the files made from it.
type label struct {
	name, author string
	comments     []string
	rule         patterns.NamedRule
}

func labelOf(p *patterns.Pattern) label { return label{p.Name, p.Author, p.Comments, p.NamedRule()} }

// on returns the world as a pattern to write, with this label.
func (l label) on(w world.World) *patterns.Pattern {
	p := world.PatternToWrite(w)
	p.Name, p.Author, p.Comments = l.name, l.author, slices.Clone(l.comments)
	p.SetNamedRule(l.rule)
	return p
}

func (o *output) declare(flags *pflag.FlagSet) {
	o.flags = flags
	o.cellSize = bounded{least: 1, most: maxCellSize}
	flags.StringVarP(&o.path, "output", "o", "", "write the result to `FILE`")
	flags.Var(&o.cellSize, "cell-size", "draw cells `N` pixels wide (default 1 to 16, to suit the pattern)")
	o.gif.declare(flags)
}

func (o *output) isPicture() bool { return o.kind == pngOutput || o.kind == gifOutput }

// chooseKind goes by the file's extension.
func (o *output) chooseKind() error {
	name := strings.ToLower(o.path)
	extension := filepath.Ext(name)
	format, known := patterns.FormatOf(strings.TrimSuffix(name, ".gz"))
	switch {
	case o.path == "-":
		o.kind = patternOutput
		o.format = patterns.RLE
	case extension == ".png":
		o.kind = pngOutput
	case extension == ".gif":
		o.kind = gifOutput
	case known:
		o.kind = patternOutput
		o.format = format
		o.gzipped = extension == ".gz"
	default:
		return usageErrorf("cannot tell the format of %q: end it in .rle, .mc, .cells or .lif (with or without .gz), .png or .gif", o.path)
	}
	return nil
}

func (o *output) checkFlags(gens *big.Int) error {
	if o.flags.Changed("output") {
		if err := o.chooseKind(); err != nil {
			return err
		}
	}
	switch {
	case o.kind == gifOutput:
		return o.gif.check(gens)
	case o.flags.Changed("step") || o.flags.Changed("fps"):
		return usageErrorf("--step and --fps go with -o FILE.gif")
	case o.flags.Changed("cell-size") && !o.isPicture():
		return usageErrorf("--cell-size goes with -o FILE.png or -o FILE.gif")
	}
	return nil
}

// checkTarget refuses before the run what could not be saved after it.
func (o *output) checkTarget(p *patterns.Pattern) error {
	if o.kind == noOutput || o.path == "-" {
		return nil
	}
	if o.kind == patternOutput && !o.holdsSurface() { // the formats that hold a surface hold any rule too
		var ruleAlone patterns.Pattern
		ruleAlone.SetNamedRule(p.NamedRule())
		if err := patterns.Write(io.Discard, &ruleAlone, o.format); err != nil {
			return describeWriteError(o.path, err)
		}
		if p.Surface.Bounded() {
			say("warning: %v cannot hold the bounded grid %v, so %s gets the cells alone", o.format, p.Surface, o.path)
		}
	}
	return checkReplaceable(o.path)
}

func (o *output) holdsSurface() bool {
	return o.format == patterns.RLE || o.format == patterns.Macrocell
}
