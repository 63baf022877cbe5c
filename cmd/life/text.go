package main

import (
	"fmt"
	"io"
	"math/big"
	"os"
	"strings"
	"unicode"

	"github.com/life/life/internal/words"
)

// say writes a line on standard error.
func say(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "life:", harmless(fmt.Sprintf(format, args...)))
}

// An unprefixed is an error without the name of the package that it came from.
type unprefixed struct{ error }

func (u unprefixed) Unwrap() error { return u.error }

func (u unprefixed) Error() string { return words.Unprefixed(u.error) }

// harmless keeps text from a file from acting on the terminal: it cannot move the cursor,
// start a line or reverse the direction of writing.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// These are used too often for their full names.
var grouped, counted = words.Grouped, words.Counted

// brief is grouped, but rounds a number too long for a status line.
func brief(n *big.Int) string {
	const longest, decimals = 50, 3 // 50 bits are about 15 digits
	if n.BitLen() > longest {
		return new(big.Float).SetInt(n).Text('e', decimals)
	}
	return grouped(n)
}

// A table is a report with a labelled value on each line.
type table struct{ strings.Builder }

// add leaves out a value that is empty.
func (t *table) add(label, value string) {
	const labelWidth = 12
	if value != "" {
		fmt.Fprintf(t, "%-*s%s\n", labelWidth, label, harmless(value))
	}
}

func (t *table) write(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	return err
}
