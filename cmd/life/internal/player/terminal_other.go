//go:build !unix && !wasm

package player

import (
	"context"
	"os"

	"github.com/gdamore/tcell/v2"
)

// Windows has one console, and no job control.

func openDevice() (tcell.Tty, error)                              { return tcell.NewDevTty() }
func watchContinuing() chan os.Signal                             { return nil }
func stopUntilForeground(context.Context, <-chan os.Signal) error { return nil }
