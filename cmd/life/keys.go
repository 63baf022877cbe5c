package main

import (
	"bytes"
	"io"
	"slices"
)

// A key is a character, or one of the arrows.
type key rune

const (
	ctrlC  key = 0x03
	escape key = 0x1b
)

// The arrows come after all bytes, in the order of the letters A to D that end their escape sequences.
const (
	upArrow key = 0x100 + iota
	downArrow
	rightArrow
	leftArrow
)

// sendKeys passes on what is typed, and closes keys when the keyboard is gone.
func sendKeys(keyboard io.Reader, keys chan<- key) {
	const longestRead = 1024
	defer close(keys)
	buffer := make([]byte, longestRead)
	for {
		n, err := keyboard.Read(buffer)
		for _, k := range decodeKeys(buffer[:n]) {
			keys <- k
		}
		if err != nil {
			return
		}
	}
}

// decodeKeys drops the escape sequences of keys other than the arrows.
// Such a sequence is Esc, then [ or O, then any parameters, then a last byte from @ on.
func decodeKeys(input []byte) (keys []key) {
	for len(input) > 0 {
		if !bytes.HasPrefix(input, []byte("\x1b[")) && !bytes.HasPrefix(input, []byte("\x1bO")) {
			keys = append(keys, key(input[0]))
			input = input[1:]
			continue
		}
		input = input[len("\x1b["):]
		end := slices.IndexFunc(input, func(b byte) bool { return b >= '@' })
		if end < 0 {
			break
		}
		if last := input[end]; 'A' <= last && last <= 'D' {
			keys = append(keys, upArrow+key(last-'A'))
		}
		input = input[end+1:]
	}
	return keys
}
