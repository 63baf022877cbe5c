package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/big"
	"os"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/render"
)

const (
	frameTime    = time.Second / 30
	defaultSpeed = 15
	maxSpeed     = 1_000_000_000
	longestStep  = 5 * time.Second // that the key for one generation may take
)

type playCommand struct {
	source source
	speed  bounded // generations a second
	paused bool

	world       world.World
	fillsWindow bool // the world is a torus that follows the window's size
	screen      screen
	palette     render.Palette
	view        view
	ages        ageTracker
	pacer       world.Pacer
	shown       *big.Int // the generation on the screen
}

func (c *playCommand) declare(flags *pflag.FlagSet) helpText {
	c.speed = bounded{value: defaultSpeed, least: 1, most: maxSpeed}
	flags.Var(&c.speed, "speed", "run `N` generations a second")
	flags.BoolVar(&c.paused, "paused", false, "start paused")
	c.source.declare(flags)
	return playHelp
}

func (c *playCommand) execute(ctx context.Context, operands []string) error {
	if err := c.source.load(ctx, operands); err != nil {
		return err
	}
	window, err := terminalSize()
	if err != nil {
		return err
	}
	if err := c.begin(window, os.Stdout); err != nil {
		return withMemoryHint(err)
	}
	c.source.warn(c.world)
	watchAlso(syscall.SIGQUIT) // it would leave the terminal raw
	t, err := openTerminal()
	if err != nil {
		return err
	}
	defer t.restore()
	return withMemoryHint(c.loop(ctx, t.keys))
}

// begin builds the world and the screen for a window of that many columns and rows.
func (c *playCommand) begin(window image.Point, out io.Writer) error {
	p := c.source.pattern
	c.fillsWindow = !p.Surface.Bounded() && (c.source.isSoup || world.NeedsGrid(p.Rule))
	rule := p.NamedRule()
	c.screen = screen{out: out, monochrome: os.Getenv("NO_COLOR") != "", dead: color.RGBA{A: 0xff}}
	if rule.Colors != nil && rule.Colors[0] != (color.RGBA{}) {
		c.screen.dead = rule.Colors[0] // the other colours were chosen to show against it
	}
	c.palette = paletteOf(rule)
	c.palette.Dead = c.screen.dead
	c.screen.resize(window)
	c.view.Resize(pixelsIn(window), 1)
	c.pacer = world.Pacer{Budget: 2 * frameTime}
	return c.restart()
}

func (c *playCommand) restart() error {
	if c.fillsWindow {
		c.source.size = size(c.torusSize())
		c.source.pattern.Surface = c.source.size.torus()
	}
	w, err := c.source.world(true, nil)
	if err != nil {
		return err
	}
	c.world = w
	c.ages = ageTracker{topology: life.DeadEdges}
	c.shown = w.Generation()
	c.view.fit(w.Cells().Bounds())
	return nil
}

// torusSize is the window's, unless the pattern needs more.
func (c *playCommand) torusSize() image.Point {
	box := c.source.pattern.Bounds()
	return image.Pt(max(c.view.Pixels().X, 2*box.Dx()), max(c.view.Pixels().Y, 2*box.Dy()))
}

// loop draws whatever has changed, and waits for a key or the next frame, until the user quits.
func (c *playCommand) loop(ctx context.Context, keys <-chan key) error {
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	lastTick := time.Now()
	stale := true // the screen must be drawn, even if the generation is the same
	for {
		window, err := terminalSize()
		if err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		resized := c.resize(window)
		if stale || resized || c.shown.Cmp(c.world.Generation()) != 0 {
			if err := c.draw(); err != nil {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case k, ok := <-keys:
			if !ok || k == 'q' || k == 'Q' || k == escape {
				return nil
			}
			stale = true
			err = c.press(ctx, k)
		case <-ticker.C:
			elapsed := time.Since(lastTick)
			lastTick = time.Now()
			stale = false
			err = c.tick(ctx, elapsed)
		}
		if err != nil {
			return err
		}
	}
}

// resize follows the window, and reports whether it has changed.
func (c *playCommand) resize(window image.Point) bool {
	if !c.screen.resize(window) {
		return false
	}
	c.view.Resize(pixelsIn(window), 1)
	if c.fillsWindow {
		world.Resize(c.world, c.torusSize())
	}
	if world.IsGrid(c.world.Surface()) && !c.view.moved {
		c.view.fit(c.world.Cells().Bounds())
	}
	return true
}

// tick runs the generations that have come due. Those that do not fit in a frame are dropped.
func (c *playCommand) tick(ctx context.Context, elapsed time.Duration) error {
	if c.paused {
		return nil
	}
	due := c.pacer.Due(float64(c.speed.value), elapsed, frameTime)
	return c.pacer.Advance(ctx, c.world, due)
}

func (c *playCommand) press(ctx context.Context, k key) error {
	switch k {
	case ctrlC:
		return interruption(syscall.SIGINT)
	case ' ', 'p':
		c.paused = !c.paused
	case 'n', '.', '\r':
		c.paused = true
		patient := world.Pacer{Budget: longestStep}
		return patient.Advance(ctx, c.world, 1)
	case '+', '=':
		c.speed.value = min(2*c.speed.value, maxSpeed)
	case '-', '_':
		c.speed.value = (c.speed.value + 1) / 2
	case 'r':
		return c.restart()
	case 'f':
		c.view.fit(c.world.Cells().Bounds())
	case 'i':
		c.view.zoomIn()
	case 'o':
		c.view.zoomOut()
	case upArrow:
		c.view.pan(0, -1)
	case downArrow:
		c.view.pan(0, 1)
	case leftArrow:
		c.view.pan(-1, 0)
	case rightArrow:
		c.view.pan(1, 0)
	}
	return nil
}

func (c *playCommand) draw() error {
	cells, generation := c.world.Cells(), c.world.Generation()
	endless := !world.IsGrid(c.world.Surface())
	if endless {
		c.view.follow(cells.Bounds())
	}
	options := render.Options{Viewport: c.view.Inside(), Palette: c.palette}
	if endless && c.view.Level() == 0 {
		cells = c.ages.update(c.world, options.Viewport, generation.Cmp(c.shown) != 0)
		options.Viewport = image.Rectangle{}
	}
	render.Draw(c.screen.frame, cells, &options)
	c.shown = generation
	return c.screen.flush(c.status())
}

func (c *playCommand) status() string {
	state := grouped(c.speed.value) + "/s"
	if c.paused {
		state += " paused"
	}
	if c.view.Level() > 0 {
		state += fmt.Sprintf("  1:%d", 1<<c.view.Level())
	}
	return fmt.Sprintf("gen %s  pop %s  %s  | q quit  space pause  n step  +/- speed  i/o zoom  arrows move  f fit  r restart",
		brief(c.shown), brief(c.world.Population()), state)
}
