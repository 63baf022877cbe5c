//go:build !wasm

package player

import (
	"context"
	"errors"
	"slices"
	"time"
)

// slowTask is how long a task runs before the user notices the wait.
const slowTask = 100 * time.Millisecond

// A taskKind says how a task gets on with those around it.
type taskKind int

const (
	// A lookTask changes no cell. It goes ahead of steps that are slow.
	lookTask taskKind = iota
	// A runTask is the generations that have come due. It gives way to any other task.
	runTask
	// A stepTask goes to another generation or drawing. If it is interrupted it has done nothing, and can run again.
	stepTask
	// A rebuildTask makes the world anew.
	rebuildTask
	// An editTask draws or saves. Quitting waits for it.
	editTask
)

// A task is a piece of work on the board.
type task struct {
	kind taskKind
	work func(context.Context, *board) error
	// fatal makes a failure end the play. Any other is only shown.
	fatal bool
	// then, if it is not nil, is called on the player's goroutine once the work has succeeded.
	then func()
}

// A result is what a task sends back.
type result struct {
	task    task
	err     error
	message string
	unsaved bool
	picture *picture // nil if it would be out of date at once
}

// A queue runs tasks on the board, in order and one at a time, each on a goroutine of its own.
type queue struct {
	board   *board
	waiting []task
	results chan result
	crashed func() // called before a panic in a task ends the process

	running   *task
	interrupt context.CancelFunc
	overdue   <-chan time.Time // fires when the running task becomes slow
	slow      bool
	retry     bool // the running task was interrupted only to let looks go first
}

func (q *queue) idle() bool { return q.running == nil && len(q.waiting) == 0 }

func (q *queue) isRunning(kind taskKind) bool { return q.running != nil && q.running.kind == kind }

func (q *queue) has(kind taskKind) bool {
	return q.isRunning(kind) || slices.ContainsFunc(q.waiting, func(t task) bool { return t.kind == kind })
}

func (q *queue) add(t task) {
	q.stop(runTask)
	q.waiting = append(q.waiting, t)
}

// stop interrupts or drops all tasks of a kind.
func (q *queue) stop(kind taskKind) {
	q.waiting = slices.DeleteFunc(q.waiting, func(t task) bool { return t.kind == kind })
	if q.isRunning(kind) {
		q.retry = false
		q.interrupt()
	}
}

// proceed starts the next task if none is running, and interrupts a slow step that keeps a look waiting.
func (q *queue) proceed(ctx context.Context, withCursor bool) {
	switch {
	case q.running == nil && len(q.waiting) > 0:
		q.start(ctx, withCursor)
	case q.slow && q.isRunning(stepTask) && q.firstLookAfterSteps(0) >= 0:
		q.retry = true
		q.interrupt()
	}
}

func (q *queue) start(ctx context.Context, withCursor bool) {
	t := q.waiting[0]
	q.waiting = q.waiting[1:]
	q.running = &t
	q.overdue = time.After(slowTask)
	ctx, q.interrupt = context.WithCancel(ctx)
	withPicture := len(q.waiting) == 0 || q.waiting[0].kind == stepTask || q.waiting[0].kind == rebuildTask
	go func() {
		finished := false
		defer func() {
			if !finished {
				q.crashed()
			}
		}()
		q.results <- q.board.perform(ctx, t, withPicture, withCursor)
		finished = true
	}()
}

func (b *board) perform(ctx context.Context, t task, withPicture, withCursor bool) result {
	b.message = ""
	r := result{task: t, err: t.work(ctx, b)}
	r.message, r.unsaved = b.message, b.unsaved()
	if withPicture {
		r.picture = b.picture(withCursor)
	}
	return r
}

// finish notes that the running task has sent its result.
func (q *queue) finish(r result) {
	q.interrupt()
	if q.retry && errors.Is(r.err, context.Canceled) {
		q.waiting = slices.Insert(q.waiting, 0, r.task)
		q.putLooksFirst()
	}
	q.running, q.overdue = nil, nil
	q.slow, q.retry = false, false
}

// putLooksFirst moves looks ahead of the steps that they wait behind.
func (q *queue) putLooksFirst() {
	for front := 0; ; front++ {
		i := q.firstLookAfterSteps(front)
		if i < 0 {
			return
		}
		look := q.waiting[i]
		copy(q.waiting[front+1:], q.waiting[front:i])
		q.waiting[front] = look
	}
}

// firstLookAfterSteps returns the index of a look that has only steps between from and itself, or -1.
func (q *queue) firstLookAfterSteps(from int) int {
	i := slices.IndexFunc(q.waiting[from:], func(t task) bool { return t.kind != stepTask })
	if i < 0 || q.waiting[from+i].kind != lookTask {
		return -1
	}
	return from + i
}

// close ends the running task, after which the board is the caller's.
func (q *queue) close() {
	if q.running != nil {
		q.interrupt()
		<-q.results
	}
}
