//go:build !wasm

package player

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

const defaultFile = "life.rle"

// A question is asked on the status line. The world stands still meanwhile, and Esc takes the question back.
type question struct {
	text string

	// It wants y or n,
	yes, no func()
	// or else a line.
	typed []rune
	enter func(line string)
}

func (p *player) ask(q question) {
	p.tasks.stop(runTask)
	p.question = &q
}

func (p *player) answer(key *tcell.EventKey) {
	q := p.question
	switch {
	case key.Key() == tcell.KeyEscape:
		p.question = nil
	case q.enter != nil:
		p.typeInto(q, key)
	case key.Key() != tcell.KeyRune:
	case unicode.ToLower(key.Rune()) == 'y':
		p.question = nil
		q.yes()
	case unicode.ToLower(key.Rune()) == 'n':
		p.question = nil
		q.no()
	}
}

func (p *player) typeInto(q *question, key *tcell.EventKey) {
	switch key.Key() {
	case tcell.KeyRune:
		q.typed = append(q.typed, key.Rune())
	case tcell.KeyBackspace:
		q.typed = q.typed[:max(len(q.typed)-1, 0)]
	case tcell.KeyCtrlU:
		q.typed = nil
	case tcell.KeyEnter, tcell.KeyCtrlJ:
		p.question = nil
		q.enter(string(q.typed))
	}
}

func (p *player) askToQuit() {
	p.tasks.stop(runTask)
	p.wantsOut = true
}

// quitIfReady answers a wish to quit, once it is known whether that would lose a drawing.
func (p *player) quitIfReady() {
	known := !p.tasks.has(editTask) && (p.tasks.idle() || p.tasks.slow)
	if !p.wantsOut || !known {
		return
	}
	p.wantsOut = false
	if !p.unsaved {
		p.done = true
		return
	}
	p.ask(question{
		text: "Save your drawing? y yes  n no, quit  Esc go back",
		yes:  func() { p.askToSave(true) },
		no:   func() { p.done, p.discarding = true, true },
	})
}

// askToSave asks for a file's name, and again before it replaces a file.
func (p *player) askToSave(quitting bool) {
	enter := func(line string) {
		path := p.pathFrom(line)
		if _, err := os.Lstat(path); err != nil {
			p.save(path, quitting)
			return
		}
		p.ask(question{
			text: "Replace " + path + "? y yes  n no",
			yes:  func() { p.save(path, quitting) },
			no:   func() { p.askToSave(quitting) },
		})
	}
	p.ask(question{text: "Save as (" + p.savedAs + "): ", enter: enter})
}

// pathFrom returns the file that the user means by a line. No shell has seen it, so ~ is still there.
func (p *player) pathFrom(line string) string {
	path := strings.TrimSpace(line)
	if path == "" {
		return p.savedAs
	}
	home, err := os.UserHomeDir()
	if rest, ok := strings.CutPrefix(path, "~/"); ok && err == nil {
		path = filepath.Join(home, rest)
	}
	if filepath.Ext(path) == "" {
		path += filepath.Ext(defaultFile)
	}
	return path
}

// save saves what is on the screen. On the way out it saves the drawing instead, as the question said.
func (p *player) save(path string, quitting bool) {
	work := func(_ context.Context, b *board) error {
		if quitting {
			b.backToDrawing()
		}
		return b.save(path)
	}
	then := func() {
		p.savedAs = path
		p.wantsOut = p.wantsOut || quitting
	}
	p.tasks.add(task{kind: editTask, work: work, then: then})
}
