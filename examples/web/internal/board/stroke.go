package board

import (
	"image"
	"math"

	"github.com/life/life/render"
)

// cellAt returns the cell at a pixel, or false if the pixel shows none or many.
func (b *Board) cellAt(x, y float64) (image.Point, bool) {
	if b.start.unbounded && b.view.shaded() {
		return image.Point{}, false
	}
	bounds, options := b.picture()
	return render.CellAt(bounds, b.world.Cells(), int(math.Floor(x)), int(math.Floor(y)), options)
}

// BeginStroke flips the cell at a pixel. It returns false if no single cell is there.
func (b *Board) BeginStroke(x, y float64) (bool, error) {
	cell, ok := b.cellAt(x, y)
	if !ok {
		if b.start.unbounded {
			b.notice = "Zoom in to draw."
		}
		return false, nil
	}
	b.Remember()
	hasRun := b.world.Generation().Cmp(b.start.recipe(b.room).Generation()) != 0
	b.pen = edit{state: 1, late: hasRun}
	if b.world.Get(cell.X, cell.Y) == 1 {
		b.pen.state = 0
	}
	return true, b.mark(cell)
}

// ContinueStroke does the same to every cell on the way to another pixel, however fast the pointer went.
func (b *Board) ContinueStroke(x, y float64) error {
	screen := b.view.Pixels()
	x = min(max(x, 0), float64(screen.X-1))
	y = min(max(y, 0), float64(screen.Y-1))
	to, ok := b.cellAt(x, y)
	from := b.start.middle(b.world).Add(b.pen.at)
	way := to.Sub(from)
	steps := max(way.X, -way.X, way.Y, -way.Y)
	if !ok || steps < 0 || steps > screen.X+screen.Y {
		return nil // the view has jumped
	}
	for i := 1; i <= steps; i++ {
		part := func(whole int) int { return int(math.Round(float64(whole*i) / float64(steps))) }
		if err := b.mark(from.Add(image.Pt(part(way.X), part(way.Y)))); err != nil {
			return err
		}
	}
	return nil
}

// mark gives a cell the pen's state, and notes the edit.
func (b *Board) mark(cell image.Point) error {
	if err := b.world.Set(cell.X, cell.Y, b.pen.state); err != nil {
		return err
	}
	b.pen.at = cell.Sub(b.start.middle(b.world))
	b.start.edits = append(b.start.edits, b.pen)
	return nil
}
