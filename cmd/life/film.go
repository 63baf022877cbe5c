package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"math/big"
	"time"

	"github.com/spf13/pflag"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/render"
	"github.com/life/life/universe"
)

const (
	maxFrames     = 100_000
	maxLoopPeriod = 10_000
	maxAgedCells  = 2048 * 2048 // a larger window on the plane is drawn without ages
)

// A film is a run as an animated GIF.
type film struct {
	step count
	fps  bounded
}

func (f *film) declare(flags *pflag.FlagSet) {
	f.step.SetInt64(1)
	f.fps = bounded{value: 10, least: 1, most: 50}
	flags.Var(&f.step, "step", "in a GIF, take a frame every `N` generations")
	flags.Var(&f.fps, "fps", "in a GIF, show `N` frames a second")
}

func (f *film) check(gens *big.Int) error {
	if f.step.Sign() == 0 {
		return usageErrorf("--step must be at least 1")
	}
	if steps := divideUp(gens, &f.step.Int); steps.Cmp(big.NewInt(maxFrames)) > 0 {
		return fmt.Errorf("a GIF can have at most %s; --step %v would make about 500", counted(maxFrames, "frame"), divideUp(gens, big.NewInt(500)))
	}
	return nil
}

func divideUp(a, b *big.Int) *big.Int {
	n := new(big.Int).Add(a, b)
	return n.Sub(n, big.NewInt(1)).Quo(n, b)
}

// A take is the plan for a film.
type take struct {
	world  world.World
	frames int
	warmUp int      // frames to run first, so that ages loop too
	step   *big.Int // generations from frame to frame
	end    *big.Int // the generation of the last frame; nil in a loop

	window image.Rectangle // empty for a whole grid
	ager   *ager           // nil if the world is drawn as it is
}

// shoot films w and advances it by gens. If that stops early, the film ends there too.
func (f *film) shoot(ctx context.Context, w world.World, gens *big.Int, o *output, p *progress) (stopped, err error) {
	t, err := f.plan(ctx, w, gens)
	if err != nil {
		return nil, err
	}
	p.start(w.Generation(), new(big.Int).Mul(t.step, big.NewInt(int64(t.warmUp+t.frames-1))))
	err = replaceFile(o.path, func(file io.Writer) error {
		options := &render.Options{CellSize: o.cellSize.value}
		if t.ager == nil {
			options.Viewport = t.window
		}
		gif := render.NewGIFWriter(file, options)
		for frame := -t.warmUp; frame < t.frames && stopped == nil; frame++ {
			if frame > -t.warmUp {
				stopped = t.advance(ctx, t.world)
				p.show(t.world.Generation())
			}
			if picture := t.picture(); frame >= 0 || stopped != nil {
				if err := gif.WriteFrame(picture, time.Second/time.Duration(f.fps.value)); err != nil {
					return err
				}
			}
		}
		return gif.Close()
	})
	if err == nil && stopped == nil && t.world != w {
		stopped = w.AdvanceBig(ctx, gens)
	}
	return stopped, err
}

func (t *take) advance(ctx context.Context, w world.World) error {
	if t.end != nil {
		if left := new(big.Int).Sub(t.end, w.Generation()); left.Cmp(t.step) < 0 {
			return w.AdvanceBig(ctx, left)
		}
	}
	return w.AdvanceBig(ctx, t.step)
}

func (t *take) picture() life.Shape {
	if t.ager != nil {
		return t.ager.look(t.world.Cells(), t.window, true)
	}
	return t.world.Cells()
}

// plan makes a loop of a pattern that comes back within gens, and otherwise a film from the first generation to the last.
func (f *film) plan(ctx context.Context, w world.World, gens *big.Int) (*take, error) {
	maxPeriod := maxLoopPeriod
	if gens.Sign() > 0 && gens.Cmp(big.NewInt(maxLoopPeriod)) < 0 {
		maxPeriod = int(gens.Int64())
	}
	t := &take{world: w, step: &f.step.Int}
	steps := int(divideUp(gens, t.step).Int64())
	identity, _ := identifyBriefly(ctx, w, maxPeriod)
	if identity.Period == 0 {
		t.frames, t.end = steps+1, new(big.Int).Add(w.Generation(), gens)
		if steps == 0 {
			say("warning: the pattern was not seen to repeat, so the GIF has one frame; --gens makes a film")
		}
		return t, t.frame(ctx)
	}

	t.world = w.Clone()
	lap := identity.Period
	if identity.Kind == universe.Spaceship {
		lap *= t.wrap(ctx, identity)
	}
	loop := lap / int(new(big.Int).GCD(nil, nil, big.NewInt(int64(lap)), t.step).Int64())
	wholeLoops := func(frames int) int { return (frames + loop - 1) / loop * loop }
	t.frames, t.warmUp = wholeLoops(max(steps, 1)), wholeLoops(agesShown)
	if t.ager != nil {
		return t, nil
	}
	return t, t.frame(ctx)
}

// frame finds the window on the plane that holds every frame, by a rehearsal.
func (t *take) frame(ctx context.Context) error {
	if _, onPlane := t.world.(*world.Plane); !onPlane {
		return nil
	}
	if t.window = withMargin(t.rehearse(ctx, t.frames)); t.window.Empty() {
		return fmt.Errorf("cannot film cells more than 2^29 from the origin; -o FILE.png can draw them")
	}
	if int64(t.window.Dx())*int64(t.window.Dy()) <= maxAgedCells {
		t.ager = &ager{topology: life.DeadEdges}
	}
	return nil
}

// rehearse returns the box around the first frames. What stops it early will stop the real run too.
func (t *take) rehearse(ctx context.Context, frames int) image.Rectangle {
	w := t.world.Clone()
	box := w.Cells().Bounds()
	for frame := 1; frame < frames && t.advance(ctx, w) == nil; frame++ {
		box = box.Union(w.Cells().Bounds())
	}
	return box
}

// wrap frames a spaceship in a window that it leaves at one edge and enters at the other,
// and returns the number of periods after which it is back.
func (t *take) wrap(ctx context.Context, ship universe.Identity) (periods int) {
	onePeriod := take{world: t.world, step: big.NewInt(1)}
	box := onePeriod.rehearse(ctx, ship.Period).Inset(-2)
	speed := absolute(ship.Displacement)
	room := box.Size()
	for speed.X > 0 && periods*speed.X < 2*room.X || speed.Y > 0 && periods*speed.Y < 2*room.Y {
		periods++
	}
	if speed.X > 0 {
		room.X = periods * speed.X
	}
	if speed.Y > 0 {
		room.Y = periods * speed.Y
	}
	if int64(room.X)*int64(room.Y) > maxAgedCells || periods > maxFrames/ship.Period {
		return 1 // it flies across a fixed window instead
	}
	t.window = image.Rectangle{Max: room}.Add(box.Min.Sub(room.Sub(box.Size()).Div(2)))
	t.ager = &ager{topology: life.Torus}
	return periods
}

// identifyBriefly gives up on a pattern that is too large to follow for maxPeriod generations in a moment.
func identifyBriefly(ctx context.Context, w world.World, maxPeriod int) (universe.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return w.Identify(ctx, maxPeriod)
}
