//go:build unix

package player

import (
	"context"
	"os"
	"os/signal"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/unix"
)

// signalTime is ample for a signal that has been sent to arrive.
const signalTime = 200 * time.Millisecond

// openDevice opens the terminal that the output goes to. Standard input may be a pipe, which brought the pattern.
func openDevice() (tcell.Tty, error) {
	if _, err := foregroundGroup(); err != nil { // it is not the controlling terminal, which is /dev/tty
		return tcell.NewDevTtyFromDev("/dev/stdout")
	}
	return tcell.NewDevTty()
}

func foregroundGroup() (int, error) { return unix.IoctlGetInt(unix.Stdout, unix.TIOCGPGRP) }

func inBackground() bool {
	foreground, err := foregroundGroup()
	own, _ := unix.Getpgid(0)
	return err == nil && foreground != own
}

func watchContinuing() chan os.Signal {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	return continued
}

// stopUntilForeground stops the job, and stops it again if the shell lets it go on in the background.
func stopUntilForeground(ctx context.Context, continued <-chan os.Signal) error {
	if _, err := foregroundGroup(); err != nil {
		return nil // no shell has this terminal's jobs, so none could bring it back
	}
	for {
		if err := unix.Kill(0, unix.SIGTSTP); err != nil {
			return err
		}
		select {
		case <-continued:
		case <-time.After(signalTime): // without a shell, the system ignores the signal
		}
		if !inBackground() {
			return nil
		}
		select {
		case <-ctx.Done(): // "kill %1" wakes a job to let it end
			return ctx.Err()
		case <-time.After(signalTime):
		}
	}
}
