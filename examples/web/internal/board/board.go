// Package board is all that the page does with cells. It knows nothing of the browser, so it is
// tested like any Go package. Lengths are in the screen's own pixels.
//
// A method that returns an error leaves the board as it was.
package board

import (
	"cmp"
	"fmt"
	"image"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
)

// Soup is the name by which [Board.Choose] knows a random soup.
const Soup = "soup"

// A Board is a world of cells, how it began, and a view of it.
type Board struct {
	start   start
	world   world.World
	history history
	pacer   world.Pacer
	view    view

	prefersPlane bool        // the user chose the plane, as opposed to a large file needing it
	pen          edit        // the latest cell of the stroke under way
	notice       string      // for the next Status
	room         image.Point // the cells of a torus that fills the view
}

// New returns a board with a soup on it. It has one cell until [Board.Resize] is called.
func New() *Board {
	b := &Board{start: soupStart(conway()), room: image.Pt(1, 1)}
	b.pacer.Budget = frameBudget
	b.view.resize(b.room, 1, 1)
	b.world, _ = b.start.build(b.room) // a soup of one cell cannot fail
	return b
}

func conway() patterns.NamedRule { return new(patterns.Pattern).NamedRule() }

func soupStart(r patterns.NamedRule) start {
	return start{
		name: "Random soup", about: "Click or drag on the board to draw. Cells are born green, and cool to blue.",
		choice: Soup, seed: rand.Uint64(), rule: r,
	}
}

// Resize gives the view a new size. If that changes the torus, it is seeded again, with what the user drew.
// A dot is the side of the smallest thing that the plane shows.
func (b *Board) Resize(width, height, cellSize, dot int) error {
	b.view.resize(image.Pt(width, height), cellSize, dot)
	b.room = image.Pt(max(width/cellSize, 1), max(height/cellSize, 1))
	return b.fillView()
}

// fillView seeds the torus again if it should have the size of the view, and does not.
func (b *Board) fillView() error {
	if !b.start.followsView() || b.world.Cells().Bounds().Size() == b.room {
		return nil
	}
	if !b.start.fits(b.room) {
		b.notice = "There is no room for the whole pattern. Try smaller cells, or the unbounded plane."
	}
	w, err := b.start.build(b.room)
	if err != nil {
		return err
	}
	b.setWorld(w)
	return nil
}

func (b *Board) setWorld(w world.World) {
	b.world = w
	b.pacer.Reset()
}

// begin replaces the board with s, in a way that can be undone.
func (b *Board) begin(s start) error {
	w, err := s.build(b.room)
	if err != nil {
		return err
	}
	b.Remember()
	b.start = s
	b.setWorld(w)
	b.fit()
	return nil
}

// Choose starts a pattern of the catalogue, or a new soup under the present rule.
func (b *Board) Choose(name string) error {
	if name == Soup {
		return b.place(soupStart(b.start.rule), b.prefersPlane)
	}
	s, err := catalogueStart(name)
	if err != nil {
		return err
	}
	return b.place(s, b.prefersPlane)
}

func catalogueStart(name string) (start, error) {
	p, err := patterns.Lookup(name)
	if err != nil {
		return start{}, err
	}
	s := patternStart(p, name)
	s.choice = p.Name
	return s, nil
}

// place begins s in the world that suits it.
func (b *Board) place(s start, wantsPlane bool) error {
	notice := ""
	runsOnPlane := !world.NeedsGrid(s.rule.Rule)
	switch {
	case world.IsTube(s.surface):
		s.unbounded = true
	case s.surface.Bounded(): // it has a grid of its own
	case s.fits(b.room):
		s.unbounded = wantsPlane && runsOnPlane
	case runsOnPlane:
		s.unbounded = true
		if !wantsPlane {
			notice = "This is too large for the torus, so it is on the unbounded plane."
		}
	default:
		const margin = 128 // cells to grow into
		size := s.pattern.Bounds().Size()
		s.surface = life.Surface{Width: min(size.X, maxGridCells) + margin, Height: min(size.Y, maxGridCells) + margin}
		notice = "This is too large for the window, so it has a torus of its own."
	}
	if err := b.begin(s); err != nil {
		return err
	}
	b.notice = cmp.Or(notice, b.leftOut())
	return nil
}

// leftOut says so if the pattern overflows its own bounded grid.
func (b *Board) leftOut() string {
	s := b.start
	if s.pattern == nil || len(s.edits) > 0 || s.rule.Rule.States() < s.pattern.Rule.States() {
		return "" // cells may be missing for another reason
	}
	if s.recipe(b.room).Dropped(b.world).Sign() > 0 {
		return "Some cells lie outside the grid, and are left out."
	}
	return ""
}

// SetUnbounded starts the pattern again on the plane, or on a torus.
func (b *Board) SetUnbounded(unbounded bool) error {
	s := b.start
	s.unbounded = unbounded
	if !unbounded && world.IsTube(s.surface) {
		s.surface = life.Surface{}
	}
	if s.followsView() && !s.fits(b.room) {
		return fmt.Errorf("this pattern is too large for a torus of %d×%d cells", b.room.X, b.room.Y)
	}
	if err := b.begin(s); err != nil {
		return err
	}
	b.prefersPlane = unbounded
	return nil
}

// SetRule changes the rule as the cells run. A change of bounded grid starts the pattern again.
func (b *Board) SetRule(text string) error {
	r, surface, err := b.start.parseRule(text)
	if err != nil {
		return err
	}
	if surface != b.start.shownSurface() {
		s := b.start
		s.rule, s.surface, s.unbounded = r, surface, false
		return b.place(s, b.prefersPlane)
	}
	if r.Equal(b.start.rule) {
		return nil
	}
	if b.start.unbounded && world.NeedsGrid(r.Rule) {
		return errNeedsTorus
	}
	b.Remember()
	if err := b.world.SetRule(r.Rule); err != nil {
		return err
	}
	b.start.rule = r
	return nil
}

// Reset goes back to the start, with the cells that were drawn before it ran.
func (b *Board) Reset() error {
	s := b.start
	s.edits = slices.DeleteFunc(slices.Clone(s.edits), func(e edit) bool { return e.late })
	return b.begin(s)
}

// Clear empties the board, and keeps its rule and its world.
func (b *Board) Clear() error {
	return b.begin(start{name: "Your drawing", rule: b.start.rule, surface: b.start.surface, unbounded: b.start.unbounded})
}

// Generation is much cheaper than Status, which counts the cells.
func (b *Board) Generation() *big.Int { return b.world.Generation() }

// A Status is what the panel shows.
type Status struct {
	Generation, Population *big.Int
	Rule                   string
	Name, About            string
	Choice                 string // what Choose was given, if that is where the pattern came from
	Extent                 string // the size of the grid, or the zoom on the plane
	Unbounded, CanUndo     bool
	Notice                 string // news for the user, given once
}

// Status describes the board.
func (b *Board) Status() Status {
	s := Status{
		Generation: b.world.Generation(), Population: b.world.Population(),
		Rule: b.start.ruleText(), Name: b.start.name, About: strings.TrimSpace(b.start.about + "\n" + b.start.legend()),
		Choice:    b.start.choice,
		Unbounded: b.start.unbounded, CanUndo: len(b.history.entries) > 0, Notice: b.notice,
	}
	b.notice = ""
	if s.Unbounded {
		s.Extent = b.view.zoomText()
	} else {
		size := b.world.Cells().Bounds().Size()
		kind := "torus"
		if b.start.surface.Topology != life.Torus {
			kind = "grid"
		}
		s.Extent = fmt.Sprintf("%d×%d %s", size.X, size.Y, kind)
	}
	return s
}
