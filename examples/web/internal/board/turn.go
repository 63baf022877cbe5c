package board

import (
	"image"
	"math/big"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// This file rotates and flips what is held or selected.

// A Turn is a way to lay cells down differently.
type Turn string

// The turns.
const (
	Rotate Turn = "rotate" // clockwise: a quarter turn, or a sixth for hexagons
	FlipX  Turn = "flip-x" // left to right
	FlipY  Turn = "flip-y" // top to bottom
)

// A floating selection has been turned, and not yet put down. The board shows it, but it does not
// take up the cells that it has come to lie among. Any other change puts it down.
type floating struct {
	cells      *patterns.Pattern // from the top left of the selection
	covered    *patterns.Pattern // what else is in the selection, likewise
	pivot      image.Point       // the cell about which hexagons turn
	generation *big.Int
}

// floating returns the selection's own cells, or nil if it has been put down.
func (b *Board) floating() *floating {
	f := b.tools.selection.floating
	if f == nil || f.generation.Cmp(b.world.Generation()) != 0 {
		return nil
	}
	return f
}

// Turn turns what is held, or else the selected cells about their middle.
func (b *Board) Turn(turn Turn) error {
	if h := b.tools.held; h != nil {
		turned, _, err := b.turned(turn, h.cells, h.box(), h.middle)
		if err == nil {
			h.cells = atOrigin(turned)
		}
		return err
	}
	p, err := b.selected()
	if err != nil {
		return err
	}
	from := b.tools.selection.box
	pivot := from.Min.Add(from.Size().Div(2))
	if f := b.floating(); f != nil {
		pivot = f.pivot
	}
	turned, to, err := b.turned(turn, p, from, pivot)
	switch {
	case err != nil:
		return err
	case !b.canHold(to):
		return errNoRoom
	case p.Population().Sign() == 0: // only the frame turns, which is no edit
		b.tools.selection = selection{box: to}
		return nil
	case to == from && life.Population(life.Difference(p, turned)).Sign() == 0 && p.Rule.States() == 2:
		return nil
	}
	if err := b.Delete(); err != nil {
		return err
	}
	b.tools.selection = selection{to, &floating{turned, b.cellsIn(to), pivot, b.world.Generation()}}
	return b.world.Stamp(turned, to.Min.X, to.Min.Y)
}

// turned turns some cells, which count from the top left of a frame. It returns them and their new frame.
func (b *Board) turned(turn Turn, p *patterns.Pattern, frame image.Rectangle, pivot image.Point) (*patterns.Pattern, image.Rectangle, error) {
	if b.view.hexagons && p.Population().Sign() > 0 {
		return turn.ofHexagons(p, frame, pivot)
	}
	box, tight, size := life.TightBounds(p), atOrigin(p), frame.Size()
	switch turn {
	case FlipX:
		return patterns.From(life.Move(life.FlipX(tight), size.X-box.Max.X, box.Min.Y)), frame, nil
	case FlipY:
		return patterns.From(life.Move(life.FlipY(tight), box.Min.X, size.Y-box.Max.Y)), frame, nil
	}
	upright := image.Rect(0, 0, size.Y, size.X)
	frame = upright.Add(frame.Min.Add(size.Sub(upright.Size()).Div(2)))
	return patterns.From(life.Move(life.Rotate(tight, 1), size.Y-box.Max.Y, box.Min.X)), frame, nil
}

// ofHexagons is turned for hexagons. No such turn takes a frame to another, so the new one is drawn tight.
func (t Turn) ofHexagons(p *patterns.Pattern, frame image.Rectangle, pivot image.Point) (*patterns.Pattern, image.Rectangle, error) {
	box := p.Bounds()
	reach := box.Dx() + box.Dy() // of the turned cells, from where the box's corner goes
	if reach > maxGridCells/4/reach {
		return nil, frame, errNoRoom
	}
	g := &life.Grid{Width: 2 * reach, Height: 2 * reach, Cells: make([]uint8, 4*reach*reach), Rule: p.Rule}
	for cell, state := range p.Live(box) {
		to := t.moveHexagon(cell.Sub(box.Min))
		g.Set(reach+to.X, reach+to.Y, state)
	}
	corner := pivot.Add(t.moveHexagon(frame.Min.Add(box.Min).Sub(pivot)))
	return atOrigin(g), life.TightBounds(g).Add(corner).Sub(image.Pt(reach, reach)), nil
}

// moveHexagon returns where a hexagon goes in a turn about (0, 0).
func (t Turn) moveHexagon(c image.Point) image.Point {
	switch t {
	case FlipX:
		return image.Pt(c.Y-c.X, c.Y)
	case FlipY:
		return image.Pt(c.X-c.Y, -c.Y)
	}
	return image.Pt(c.X-c.Y, c.X)
}
