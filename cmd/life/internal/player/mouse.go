//go:build !wasm

package player

import (
	"image"

	"github.com/gdamore/tcell/v2"
)

// A mouse is what the last mouse event said. An event has only the buttons that are down, so a press is a change.
type mouse struct {
	buttons tcell.ButtonMask
	pixel   image.Point
	drawing bool // the left button went down on the picture
}

// point acts on the mouse: the left button draws, the others drag the view, and the wheel zooms.
func (p *player) point(event *tcell.EventMouse) {
	const dragButtons = tcell.ButtonSecondary | tcell.ButtonMiddle
	column, row := event.Position()
	pixel := image.Pt(column, 2*row)
	before, buttons := p.mouse, event.Buttons()
	p.mouse = mouse{buttons: buttons, pixel: pixel}
	onPicture := pixel.In(image.Rectangle{Max: pixelsIn(image.Pt(p.terminal.Size()))})
	switch {
	case p.question != nil:
	case p.showingHelp:
		p.showingHelp = buttons&tcell.ButtonPrimary == 0
	case buttons == tcell.WheelUp:
		p.look(func(b *board) { b.view.zoomAt(pixel, (*view).zoomIn) })
	case buttons == tcell.WheelDown:
		p.look(func(b *board) { b.view.zoomAt(pixel, (*view).zoomOut) })
	case buttons&before.buttons&dragButtons != 0:
		p.look(func(b *board) { b.view.place(b.view.cellAt(before.pixel), pixel) })
	case buttons != tcell.ButtonPrimary:
	case before.buttons != buttons && onPicture:
		p.message = ""
		p.mouse.drawing = true
		p.edit(func(b *board) error { return b.beginStroke(pixel) })
	case before.drawing:
		p.mouse.drawing = true
		if onPicture {
			p.edit(func(b *board) error { return b.continueStroke(pixel) })
		}
	}
}
