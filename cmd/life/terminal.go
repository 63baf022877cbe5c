package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"sync"

	"golang.org/x/term"
)

// A terminal is the user's, taken over: keys arrive at once, and drawing goes to the alternate screen.
type terminal struct {
	keys    chan key // closed when the keyboard is gone
	restore func()
}

const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l" // also hides the cursor, and clips long lines
	leaveScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// terminalSize returns the window's columns and rows.
func terminalSize() (image.Point, error) {
	columns, rows, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return image.Point{}, errors.New("play needs a terminal; 'life run PATTERN -o out.gif' makes an animation without one")
	}
	if columns < 1 || rows < 1 { // a serial line, or a container that has not been told yet
		const usualColumns, usualRows = 80, 24
		return image.Pt(usualColumns, usualRows), nil
	}
	return image.Pt(columns, rows), nil
}

func openTerminal() (*terminal, error) {
	keyboard := os.Stdin
	if !term.IsTerminal(int(keyboard.Fd())) { // the pattern came through a pipe
		var err error
		keyboard, err = os.OpenFile(keyboardPath, os.O_RDWR, 0)
		if err != nil {
			return nil, fmt.Errorf("play needs a keyboard: %w", err)
		}
	}
	usualMode, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return nil, fmt.Errorf("cannot read single keys: %w", err)
	}
	restoreOutput := enableEscapes(os.Stdout)
	const typedAhead = 64 // keys that can wait for a slow frame
	t := &terminal{keys: make(chan key, typedAhead)}
	t.restore = sync.OnceFunc(func() {
		fmt.Print(leaveScreen)
		restoreOutput()
		_ = term.Restore(int(keyboard.Fd()), usualMode) // it fails only if the terminal is gone
	})
	exitCleanup.Store(&t.restore)
	fmt.Print(enterScreen)
	go sendKeys(keyboard, t.keys)
	return t, nil
}
