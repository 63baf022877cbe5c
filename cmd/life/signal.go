package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

// An interruption is the signal that ended a run early. It counts as [context.Canceled].
type interruption syscall.Signal

func (interruption) Error() string { return "interrupted" }
func (interruption) Unwrap() error { return context.Canceled }

// status follows the shell's convention, which makes Ctrl-C 130.
func (i interruption) status() int {
	const killedBySignal = 128
	return killedBySignal + int(i)
}

const (
	// hangUp is SIGHUP, which package syscall does not name on every platform.
	hangUp = syscall.Signal(1)
	// repeatTime is how soon a signal can come again without the user having sent it twice.
	// Wrappers such as timeout(1) deliver each one twice, which must not cost the output.
	repeatTime = time.Second / 2
)

// exitCleanup is what must be undone even if the user will not wait: a half-written file.
var exitCleanup atomic.Pointer[func()]

var signals = make(chan os.Signal, 1)

// watchAlso treats more signals as Ctrl-C.
func watchAlso(more ...os.Signal) { signal.Notify(signals, more...) }

// watchSignals returns a context that ends at the first Ctrl-C, SIGTERM or SIGHUP, with an
// [interruption] as its cause. A command then saves its work. A second signal ends the process.
func watchSignals() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	watchAlso(os.Interrupt, syscall.SIGTERM)
	// Under nohup, SIGHUP is ignored from the start, and must stay so. Wasm has no signals to ask about.
	if runtime.GOARCH != "wasm" && !signal.Ignored(hangUp) {
		watchAlso(hangUp)
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		cancel(interruption(number))
		awaitSecondSignal(signals, time.Now)
		if cleanUp := exitCleanup.Load(); cleanUp != nil {
			(*cleanUp)()
		}
		os.Exit(interruption(number).status())
	}()
	return ctx
}

// awaitSecondSignal returns when the user, having sent one signal, will not wait for the work to be saved.
// A terminal that closes meanwhile does not mean that.
func awaitSecondSignal(signals <-chan os.Signal, now func() time.Time) {
	first := now()
	for next := range signals {
		if next != hangUp && now().Sub(first) >= repeatTime {
			return
		}
	}
}

// unlessInterrupted waits for work that cannot be cancelled, such as reading a pipe, only until ctx ends.
func unlessInterrupted[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
