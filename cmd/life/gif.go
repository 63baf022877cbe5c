package main

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/spf13/pflag"

	"github.com/life/life/render"
)

const (
	maxFrames       = 100_000
	suggestedFrames = 500
	defaultFPS      = 10
	maxFPS          = 50 // browsers slow down a GIF that is faster
)

// gifFlags are the flags that go with -o FILE.gif.
type gifFlags struct {
	step count
	fps  bounded
}

func (f *gifFlags) declare(flags *pflag.FlagSet) {
	f.step.SetInt64(1)
	f.fps = bounded{value: defaultFPS, least: 1, most: maxFPS}
	flags.Var(&f.step, "step", "in a GIF, take a frame every `N` generations")
	flags.Var(&f.fps, "fps", "in a GIF, show `N` frames a second")
}

func (f *gifFlags) check(gens *big.Int) error {
	if f.step.Sign() == 0 {
		return usageErrorf("--step must be at least 1")
	}
	if divideUp(gens, &f.step.Int).Cmp(big.NewInt(maxFrames)) > 0 {
		step := divideUp(gens, big.NewInt(suggestedFrames))
		return fmt.Errorf("a GIF can have at most %s; --step %v would make about %d", counted(maxFrames, "frame"), step, suggestedFrames)
	}
	return nil
}

// divideUp returns a/b, rounded up.
func divideUp(a, b *big.Int) *big.Int {
	n := new(big.Int).Add(a, b)
	n.Sub(n, big.NewInt(1))
	return n.Quo(n, b)
}

// saveGIF runs an animation, and writes its frames as they come.
// If the run stops early the GIF ends there too, and stopped says why.
func (o *output) saveGIF(ctx context.Context, a *animation, p *progress) (stopped, err error) {
	options := &render.Options{CellSize: o.cellSize.value, Viewport: a.viewport(), Palette: paletteOf(o.label.rule)}
	delay := time.Second / time.Duration(o.gif.fps.value)
	steps := a.hiddenFrames + a.frames - 1
	generation := a.world.Generation() // goes on rising when a spaceship begins another lap
	p.start(a.world.Generation(), new(big.Int).Mul(a.step, big.NewInt(int64(steps))))
	err = replaceFile(o.path, func(file io.Writer) error {
		gif := render.NewGIFWriter(file, options)
		for frame := 0; frame <= steps && stopped == nil; frame++ {
			if frame > 0 {
				stopped = a.advance(ctx)
				p.show(generation.Add(generation, a.step))
			}
			picture := a.picture() // of a hidden frame too, which ages the cells
			if frame < a.hiddenFrames && stopped == nil {
				continue
			}
			if err := gif.WriteFrame(picture, delay); err != nil {
				return err
			}
		}
		return gif.Close()
	})
	return stopped, err
}
