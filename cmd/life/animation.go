package main

import (
	"context"
	"errors"
	"image"
	"math/big"
	"time"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/universe"
)

const (
	maxLoopPeriod = 10_000

	pictureMargin = 2           // cells around a pattern on the plane
	maxAgedCells  = 2048 * 2048 // a larger window on the plane is drawn without ages
	farthestFrame = 1 << 29     // from (0, 0), so that a window and its size fit any int
)

// identifyTime is how long [identifyBriefly] looks. Tests lift the limit.
var identifyTime = 2 * time.Second

var errTooFar = errors.New("a GIF cannot show cells more than 2^29 from the origin; -o FILE.png can draw them")

// An animation is the frames of a GIF: which generations they show, and which cells.
type animation struct {
	world        world.World // at the present frame
	frames       int
	hiddenFrames int      // run first, so that ages loop too
	step         *big.Int // generations from frame to frame
	end          *big.Int // the generation of the last frame; nil in a loop

	window image.Rectangle   // empty for a whole grid
	ages   *world.AgeTracker // nil if the world is drawn as it is

	// A spaceship that wraps around the window starts again from lapStart after each lap, so it never gets far.
	lapStart world.World
	lap      int // generations
}

// planAnimation makes a loop of a pattern that comes back within gens, and otherwise shows the run from
// its first generation to its last. A loop runs a copy of w, and anything else runs w itself.
func planAnimation(ctx context.Context, w world.World, gens, step *big.Int) (*animation, error) {
	if !world.IsGrid(w.Surface()) {
		if _, near := nearBox(w); !near {
			return nil, errTooFar
		}
	}
	maxPeriod := maxLoopPeriod
	if gens.Sign() > 0 && gens.Cmp(big.NewInt(maxLoopPeriod)) < 0 {
		maxPeriod = int(gens.Int64())
	}
	steps := int(divideUp(gens, step).Int64())
	identity, _ := identifyBriefly(ctx, w, maxPeriod) // an error leaves the period 0
	if identity.Period > 0 {
		return planLoop(ctx, w, identity, steps, step)
	}
	if steps == 0 {
		say("warning: the pattern was not seen to repeat, so the GIF has one frame; --gens makes an animation")
	}
	a := &animation{world: w, frames: steps + 1, step: step, end: new(big.Int).Add(w.Generation(), gens)}
	return a, a.fitWindow(ctx)
}

// planLoop covers at least so many steps, and ends just before its first frame would come again.
func planLoop(ctx context.Context, w world.World, identity universe.Identity, steps int, step *big.Int) (*animation, error) {
	a := &animation{world: w, step: step}
	cycle := identity.Period // generations until a picture comes again
	if identity.Kind == universe.Spaceship {
		if err := a.wrapAround(ctx, identity); err != nil {
			return nil, err
		}
		cycle = max(cycle, a.lap)
	}
	common := new(big.Int).GCD(nil, nil, big.NewInt(int64(cycle)), step)
	loop := cycle / int(common.Int64()) // frames until a picture comes again
	a.frames = roundUp(max(steps, 1), loop)
	if fliesAway := identity.Kind == universe.Spaceship && a.lap == 0; !fliesAway {
		a.hiddenFrames = roundUp(world.AgesShown, loop)
	}
	if a.window.Empty() {
		if err := a.fitWindow(ctx); err != nil {
			return nil, err
		}
	}
	a.world = w.Clone()
	return a, nil
}

// roundUp returns the first multiple of unit that is at least n.
func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// fitWindow finds the window on the plane that holds every frame.
func (a *animation) fitWindow(ctx context.Context) error {
	if world.IsGrid(a.world.Surface()) {
		return nil
	}
	box, err := a.boxOfFrames(ctx)
	if err != nil {
		return err
	}
	a.window = box.Inset(-pictureMargin)
	if area(a.window.Size()) <= maxAgedCells {
		a.ages = &world.AgeTracker{Topology: life.DeadEdges}
	}
	return nil
}

// boxOfFrames runs a copy of the world, and returns the box around its frames.
// Whatever stops the copy early will stop the real run too, so that is no error here.
func (a *animation) boxOfFrames(ctx context.Context) (image.Rectangle, error) {
	trial := *a
	trial.world = a.world.Clone()
	var all image.Rectangle
	for frame := range a.frames {
		var stopped error
		if frame > 0 {
			stopped = trial.advance(ctx)
		}
		box, near := nearBox(trial.world)
		if !near {
			return all, errTooFar
		}
		all = all.Union(box)
		if stopped != nil {
			break
		}
	}
	return all, nil
}

// wrapAround gives a spaceship a window that it leaves at one edge and enters at the other.
// If that would be too large it does nothing, and the ship flies across a fixed window instead.
func (a *animation) wrapAround(ctx context.Context, ship universe.Identity) error {
	onePeriod := animation{world: a.world, frames: ship.Period, step: big.NewInt(1)}
	box, err := onePeriod.boxOfFrames(ctx)
	if err != nil {
		return err
	}
	box = box.Inset(-pictureMargin)
	if area(box.Size()) > maxAgedCells {
		return nil
	}
	// In a lap, the ship flies a whole number of periods, and at least twice its own size.
	speed := absolute(ship.Displacement)
	periods := max(periodsToFly(2*box.Dx(), speed.X), periodsToFly(2*box.Dy(), speed.Y))
	if periods > maxFrames/ship.Period {
		return nil
	}
	size := image.Pt(max(box.Dx(), periods*speed.X), max(box.Dy(), periods*speed.Y))
	if area(size) > maxAgedCells {
		return nil
	}
	margins := size.Sub(box.Size())
	a.window = image.Rectangle{Max: size}.Add(box.Min.Sub(margins.Div(2)))
	a.ages = &world.AgeTracker{Topology: life.Torus}
	a.lapStart = a.world
	a.lap = periods * ship.Period
	return nil
}

// periodsToFly returns how many periods a distance takes, or 0 for a ship that does not fly that way.
func periodsToFly(distance, cellsPerPeriod int) int {
	if cellsPerPeriod == 0 {
		return 0
	}
	return roundUp(distance, cellsPerPeriod) / cellsPerPeriod
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }

// advance moves on to the next frame.
func (a *animation) advance(ctx context.Context) error {
	next := new(big.Int).Add(a.world.Generation(), a.step)
	if a.end != nil && next.Cmp(a.end) > 0 {
		next.Set(a.end)
	}
	if a.lapStart != nil {
		start, lap := a.lapStart.Generation(), big.NewInt(int64(a.lap))
		if flown := new(big.Int).Sub(next, start); flown.Cmp(lap) >= 0 {
			a.world = a.lapStart.Clone()
			next.Add(start, flown.Mod(flown, lap))
		}
	}
	if err := ctx.Err(); err != nil { // AdvanceBig need not look, if it has nothing to do
		return err
	}
	return a.world.AdvanceBig(ctx, next.Sub(next, a.world.Generation()))
}

// picture returns the present frame. Call it once for each.
func (a *animation) picture() life.Shape {
	if a.ages != nil {
		return a.ages.Update(a.world, a.window, true)
	}
	return a.world.Cells()
}

// viewport returns the part of a picture to draw, which is empty for all of it.
func (a *animation) viewport() image.Rectangle {
	if a.ages != nil {
		return image.Rectangle{}
	}
	return a.window
}

// nearBox returns the box of the cells on the plane, unless any is too far away for a window.
// It asks for the exact box, since Bounds leaves out what is past the range of int.
func nearBox(plane world.World) (box image.Rectangle, near bool) {
	left, top, width, height := plane.BoundsBig()
	right, bottom := new(big.Int).Add(left, width), new(big.Int).Add(top, height)
	for _, edge := range []*big.Int{left, top, right, bottom} {
		if edge.CmpAbs(big.NewInt(farthestFrame)) > 0 {
			return image.Rectangle{}, false
		}
	}
	return image.Rect(int(left.Int64()), int(top.Int64()), int(right.Int64()), int(bottom.Int64())), true
}

// identifyBriefly gives up on a pattern that is too large to follow for maxPeriod generations in a moment.
func identifyBriefly(ctx context.Context, w world.World, maxPeriod int) (universe.Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, identifyTime)
	defer cancel()
	return w.Identify(ctx, maxPeriod)
}

func absolute(p image.Point) image.Point { return image.Pt(max(p.X, -p.X), max(p.Y, -p.Y)) }
