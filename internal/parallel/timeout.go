package parallel

import (
	"context"
	"time"
)

// ContextErr is ctx.Err that also compares the clock with the deadline, since in a browser no timer fires during a call.
func ContextErr(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// WithTimeout is context.WithTimeout for work that may run in a browser. Its Err is [ContextErr], and asks
// the parent first, which learns that the user has pressed Stop only when its own Err is called.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(parent, timeout)
	return polled{ctx, parent}, cancel
}

type polled struct {
	context.Context
	parent context.Context
}

func (c polled) Err() error {
	if err := c.parent.Err(); err != nil {
		return err
	}
	return ContextErr(c.Context)
}
