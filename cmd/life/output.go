package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
	"github.com/life/life/render"
)

type outputKind int

const (
	noOutput outputKind = iota
	patternOutput
	stillOutput
	filmOutput
)

// An output is the -o flag, with those that shape a picture.
type output struct {
	flags    *pflag.FlagSet
	path     string
	cellSize bounded
	film     film

	// Set by checkFlags:
	kind    outputKind
	format  patterns.Format
	gzipped bool

	label label
}

// A label is the text that a pattern file passes on to the files made from it.
type label struct {
	name, author string
	comments     []string
}

func labelOf(p *patterns.Pattern) label { return label{p.Name, p.Author, p.Comments} }

func (o *output) declare(flags *pflag.FlagSet) {
	o.flags, o.cellSize = flags, bounded{least: 1, most: 256}
	flags.StringVarP(&o.path, "output", "o", "", "write the result to `FILE`")
	flags.Var(&o.cellSize, "cell-size", "draw cells `N` pixels wide (default 1 to 16, to suit the pattern)")
	o.film.declare(flags)
}

func (o *output) isPicture() bool { return o.kind == stillOutput || o.kind == filmOutput }

func (o *output) checkFlags(gens *big.Int) error {
	name := strings.ToLower(o.path)
	extension := filepath.Ext(name)
	format, known := patterns.FormatOf(strings.TrimSuffix(name, ".gz"))
	switch {
	case !o.flags.Changed("output"):
	case o.path == "-":
		o.kind, o.format = patternOutput, patterns.RLE
	case extension == ".png":
		o.kind = stillOutput
	case extension == ".gif":
		o.kind = filmOutput
	case known:
		o.kind, o.format, o.gzipped = patternOutput, format, extension == ".gz"
	default:
		return usageErrorf("cannot tell the format of %q: end it in .rle, .mc, .cells or .lif (with or without .gz), .png or .gif", o.path)
	}
	switch {
	case o.kind == filmOutput:
		return o.film.check(gens)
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
	if o.kind == patternOutput {
		if err := patterns.Write(io.Discard, &patterns.Pattern{Rule: p.Rule}, o.format); err != nil {
			return describeWriteError(o.path, err)
		}
		if p.Surface.Bounded() && !o.holdsSurface() {
			say("warning: %v cannot hold the bounded grid %v, so %s gets the cells alone", o.format, p.Surface, o.path)
		}
	}
	return checkReplaceable(o.path)
}

// save writes the world as it is now.
func (o *output) save(w world.World) error {
	switch {
	case o.kind == noOutput:
		return nil
	case o.kind == stillOutput:
		options := &render.Options{CellSize: o.cellSize.value}
		if _, onPlane := w.(*world.Plane); onPlane {
			options.Viewport = withMargin(w.Cells().Bounds())
		}
		return replaceFile(o.path, func(file io.Writer) error { return png.Encode(file, render.Image(w.Cells(), options)) })
	case o.path == "-":
		return buffered(os.Stdout, func(out io.Writer) error { return o.writePattern(out, w) })
	}
	return replaceFile(o.path, func(file io.Writer) error {
		if !o.gzipped {
			return o.writePattern(file, w)
		}
		zipper := gzip.NewWriter(file)
		if err := o.writePattern(zipper, w); err != nil {
			return err
		}
		return zipper.Close()
	})
}

func (o *output) writePattern(out io.Writer, w world.World) error {
	p := world.PatternOf(w)
	p.Name, p.Author, p.Comments = o.label.name, o.label.author, o.label.comments
	if !o.holdsSurface() {
		p.Surface = life.Surface{}
	}
	err := patterns.Write(out, p, o.format)
	if _, tooLarge := errors.AsType[*patterns.LimitError](err); tooLarge {
		return fmt.Errorf("%w; a .mc file can hold it", unprefixed{err})
	}
	return err
}

func (o *output) holdsSurface() bool {
	return o.format == patterns.RLE || o.format == patterns.Macrocell
}

// withMargin leaves some room around a box on the plane. A vast one gets the empty
// viewport, which stands for the whole shape wherever it lies.
func withMargin(box image.Rectangle) image.Rectangle {
	const margin, vast = 2, 1 << 29
	if !box.In(image.Rect(-vast, -vast, vast, vast)) {
		return image.Rectangle{}
	}
	return box.Inset(-margin)
}
