package board

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
)

const (
	maxGridCells = 1 << 24
	soupDensity  = 0.3
	longestName  = 100 // characters
	longestAbout = 2000
)

var errNeedsTorus = errors.New("this rule fills empty space, so it needs a torus: turn off Unbounded first")

// worldOptions leaves a phone's browser room to live.
var worldOptions = world.Options{MaxMemory: 512 << 20, Ages: true}

// A start is how a world began, kept so that it can be made again at any size.
type start struct {
	name, about, choice string

	pattern  *patterns.Pattern // nil for a soup and for an empty board
	fileSize int
	seed     uint64 // if choice is Soup
	edits    []edit

	rule      patterns.NamedRule
	surface   life.Surface // zero for a torus that fills the view
	unbounded bool         // it is seen through the camera: on the plane, or on a tube if that is its surface
}

// An edit is a cell that the user drew or rubbed out.
type edit struct {
	at    image.Point // from the middle of the world
	state uint8
	late  bool // made after the world began to run
}

func patternStart(p *patterns.Pattern, fallbackName string) start {
	about := strings.Join(p.Comments, "\n")
	if p.Author != "" {
		about += "\nBy " + p.Author
	}
	return start{
		name:    fmt.Sprintf("%.*s", longestName, cmp.Or(p.Name, fallbackName)),
		about:   strings.TrimSpace(fmt.Sprintf("%.*s", longestAbout, about)),
		pattern: p, rule: p.NamedRule(), surface: p.Surface,
	}
}

// followsView reports whether the world is a torus of the view's size.
func (s *start) followsView() bool { return !s.unbounded && !s.surface.Bounded() }

// shownSurface returns the grid that the rule box names, if any.
func (s *start) shownSurface() life.Surface {
	if s.unbounded && !world.IsTube(s.surface) {
		return life.Surface{}
	}
	return s.surface
}

func (s *start) ruleText() string { return s.rule.Name + s.shownSurface().String() }

// parseRule reads the text of a rule box or a link. A table that came in a file is known by its name.
func (s *start) parseRule(text string) (patterns.NamedRule, life.Surface, error) {
	known := []patterns.NamedRule{s.rule}
	if s.pattern != nil {
		known = append(known, s.pattern.NamedRule())
	}
	return world.ParseRule(patterns.Decoder{}, text, known...)
}

// legend lists the states that have names.
func (s *start) legend() string {
	var named []string
	for state, name := range s.rule.StateNames {
		if name != "" {
			named = append(named, fmt.Sprintf("%d %s", state, name))
		}
	}
	if named == nil {
		return ""
	}
	return fmt.Sprintf("States: %.*s", longestAbout, strings.Join(named, "; "))
}

// fits reports whether a grid of that size holds the whole pattern.
func (s *start) fits(size image.Point) bool {
	if s.pattern == nil {
		return true
	}
	box := s.pattern.Bounds()
	return uint(box.Dx()) <= uint(size.X) && uint(box.Dy()) <= uint(size.Y)
}

// middle returns the cell that edits are measured from. The plane keeps a pattern's own coordinates.
func (s *start) middle(w world.World) image.Point {
	var box image.Rectangle
	switch {
	case !s.unbounded:
		box = w.Cells().Bounds()
	case s.pattern != nil:
		box = s.pattern.Bounds()
	}
	// The side of a vast box overflows an int, but not a uint.
	half := image.Pt(int(uint(box.Dx())/2), int(uint(box.Dy())/2))
	return box.Min.Add(half)
}

// recipe returns the start without its edits. room is the size of a torus that fills the view.
func (s *start) recipe(room image.Point) world.Recipe {
	r := world.Recipe{Pattern: s.pattern, Rule: s.rule.Rule, Surface: s.shownSurface()}
	if s.choice == Soup {
		r.Soup = &world.Soup{Seed: s.seed, Density: soupDensity, SizeOnPlane: room}
	}
	if s.followsView() {
		r.Surface = life.Surface{Width: room.X, Height: room.Y}
	}
	// Only on its own grid does a file say where its cells go.
	r.Centered = s.pattern != nil && (s.followsView() || s.pattern.Surface != s.surface)
	return r
}

// build makes the world, with the edits.
func (s *start) build(room image.Point) (world.World, error) {
	recipe := s.recipe(room)
	if grid := recipe.Surface; world.IsGrid(grid) && grid.Width > maxGridCells/grid.Height {
		return nil, fmt.Errorf("a grid of %d×%d is more than the %d cells that this page runs", grid.Width, grid.Height, maxGridCells)
	}
	if s.unbounded && world.NeedsGrid(s.rule.Rule) {
		return nil, errNeedsTorus
	}
	w, err := recipe.Build(worldOptions)
	if err != nil {
		return nil, err
	}
	// On a torus, cells drawn beyond its present size wrap, and go back when it grows.
	middle := s.middle(w)
	for _, e := range s.edits {
		cell := middle.Add(e.at)
		if err := w.Set(cell.X, cell.Y, e.state); err != nil {
			return nil, err
		}
	}
	return w, nil
}
