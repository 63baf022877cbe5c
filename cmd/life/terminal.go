package main

import (
	"errors"
	"fmt"
	"image"
	"io"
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
		return image.Pt(80, 24), nil
	}
	return image.Pt(columns, rows), nil
}

func openTerminal() (*terminal, error) {
	keyboard := os.Stdin
	if !term.IsTerminal(int(keyboard.Fd())) { // the pattern came through a pipe
		var err error
		if keyboard, err = os.OpenFile(keyboardPath, os.O_RDWR, 0); err != nil {
			return nil, fmt.Errorf("play needs a keyboard: %w", err)
		}
	}
	cooked, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return nil, fmt.Errorf("cannot read single keys: %w", err)
	}
	restoreOutput := enableEscapes(os.Stdout)
	t := &terminal{keys: make(chan key, 64), restore: sync.OnceFunc(func() {
		fmt.Print(leaveScreen)
		restoreOutput()
		_ = term.Restore(int(keyboard.Fd()), cooked) // it fails only if the terminal is gone
	})}
	exitCleanup.Store(&t.restore)
	fmt.Print(enterScreen)
	go t.listen(keyboard)
	return t, nil
}

// A key is a character, or one of the arrows.
type key rune

const (
	ctrlC  key = 3
	escape key = 0x1b

	upArrow key = 0x100 + iota
	downArrow
	rightArrow
	leftArrow
)

func (t *terminal) listen(keyboard io.Reader) {
	defer close(t.keys)
	buffer := make([]byte, 1024)
	for {
		n, err := keyboard.Read(buffer)
		for _, k := range decodeKeys(buffer[:n]) {
			t.keys <- k
		}
		if err != nil {
			return
		}
	}
}

// decodeKeys drops the escape sequences of keys other than the arrows.
func decodeKeys(input []byte) (keys []key) {
	for i := 0; i < len(input); i++ {
		if key(input[i]) != escape || i+1 == len(input) || input[i+1] != '[' && input[i+1] != 'O' {
			keys = append(keys, key(input[i]))
			continue
		}
		for i += 2; i < len(input) && input[i] < '@'; {
			i++
		}
		if i < len(input) && 'A' <= input[i] && input[i] <= 'D' {
			keys = append(keys, upArrow+key(input[i]-'A'))
		}
	}
	return keys
}
