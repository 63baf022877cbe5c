//go:build !wasm

package player

import (
	"context"
	"image"
	"math"

	"github.com/gdamore/tcell/v2"
)

var arrows = map[tcell.Key]image.Point{
	tcell.KeyUp:    {Y: -1},
	tcell.KeyDown:  {Y: 1},
	tcell.KeyLeft:  {X: -1},
	tcell.KeyRight: {X: 1},
}

// press acts on a key, wherever the play is.
func (p *player) press(ctx context.Context, key *tcell.EventKey) error {
	p.message = ""
	switch {
	case key.Key() == tcell.KeyCtrlC:
		return ErrCtrlC
	case key.Key() == tcell.KeyCtrlZ:
		p.tasks.stop(runTask)
		p.painter.forget()
		return p.terminal.suspend(ctx)
	case key.Key() == tcell.KeyCtrlL:
		p.terminal.Sync()
	case p.question != nil:
		p.answer(key)
	case p.showingHelp:
		p.pressInHelp(key)
	case key.Key() == tcell.KeyRune:
		p.pressLetter(key.Rune())
	default:
		p.pressSpecial(key)
	}
	return nil
}

// pressInHelp closes the help. Only q does what it usually does too.
func (p *player) pressInHelp(key *tcell.EventKey) {
	p.showingHelp = false
	if key.Key() == tcell.KeyRune && (key.Rune() == 'q' || key.Rune() == 'Q') {
		p.askToQuit()
	}
}

func (p *player) pressLetter(letter rune) {
	switch letter {
	case 'q', 'Q':
		p.askToQuit()
	case '?':
		p.showingHelp = true
	case ' ', 'p':
		p.paused = !p.paused
		p.tasks.stop(runTask)
	case 'n', '.':
		p.travel((*board).step, true)
	case 'b', ',':
		p.travel((*board).stepBack, false)
	case '+', '=':
		p.speed = min(2*p.speed, MaxSpeed)
	case '-', '_':
		p.speed = halved(p.speed)
	case 'r':
		p.change(rebuildTask, (*board).restart)
	case 'f':
		p.look((*board).fit)
	case 'i':
		p.look(func(b *board) { b.view.zoomIn() })
	case 'o':
		p.look(func(b *board) { b.view.zoomOut() })
	case 'd':
		p.setCursor(!p.hasCursor)
	case 'x':
		p.flip()
	case 'c':
		p.edit((*board).clear)
	case 'u':
		p.travel((*board).undo, false)
	case 'U':
		p.travel((*board).redo, false)
	case 's':
		p.askToSave(false)
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		p.change(lookTask, func(b *board) error { return b.choosePen(int(letter - '0')) })
	}
}

func (p *player) pressSpecial(key *tcell.EventKey) {
	switch key.Key() {
	case tcell.KeyUp, tcell.KeyDown, tcell.KeyLeft, tcell.KeyRight:
		p.pressArrow(arrows[key.Key()], key.Modifiers()&tcell.ModShift != 0)
	case tcell.KeyEnter:
		if p.hasCursor {
			p.flip()
		} else {
			p.pressLetter('n')
		}
	case tcell.KeyTab:
		p.look(func(b *board) { b.turnPen(1) })
	case tcell.KeyBacktab:
		p.look(func(b *board) { b.turnPen(-1) })
	case tcell.KeyEscape:
		p.pressEscape()
	}
}

func (p *player) pressArrow(way image.Point, shifted bool) {
	switch {
	case !p.hasCursor:
		p.look(func(b *board) { b.view.pan(way.X, way.Y) })
	case shifted:
		p.edit(func(b *board) error { return b.dragCursor(way) })
	default:
		p.look(func(b *board) { b.moveCursor(way) })
	}
}

// pressEscape leaves whatever the play is in, and lastly the play itself.
func (p *player) pressEscape() {
	switch {
	case p.tasks.slow && p.tasks.isRunning(stepTask):
		p.tasks.stop(stepTask)
	case p.hasCursor:
		p.setCursor(false)
	default:
		p.askToQuit()
	}
}

func (p *player) setCursor(on bool) {
	p.hasCursor = on
	if !on {
		p.redraw()
		return
	}
	p.pause()
	p.look(func(b *board) { b.moveCursor(image.Point{}) })
}

// flip draws at the cursor. If there is none, it only shows where that would be.
func (p *player) flip() {
	if p.hasCursor {
		p.edit((*board).flipCursorCell)
	} else {
		p.setCursor(true)
	}
}

// halved returns about half a speed, which stays a whole number down to 1.
func halved(speed float64) float64 {
	if speed > 1 {
		return math.Ceil(speed / 2)
	}
	if speed/2 < MinSpeed {
		return speed
	}
	return speed / 2
}
