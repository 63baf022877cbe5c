package universe

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/life/life/internal/parallel"
	"github.com/life/life/internal/plane"
)

// Advance moves the universe n generations on.
//
// If ctx ends first, Advance returns its error within about 100 ms. It compares the clock with ctx's
// deadline too, so that works in a browser, where no timer fires during a call. If the pattern
// outgrows the memory limit, the error wraps [ErrMemoryLimit]. Either way the universe is correct at
// the generation that [Universe.Generation] reports. Work that was cut short is
// kept, so calls that ask for the generations still missing get there, however short each is.
func (u *Universe) Advance(ctx context.Context, n uint64) error {
	if n == 0 {
		return nil
	}
	u.check()
	u.run.Left.SetUint64(n)
	return u.advance(ctx)
}

// AdvanceBig is [Universe.Advance] for any number of generations. It panics if n is nil or negative.
func (u *Universe) AdvanceBig(ctx context.Context, n *big.Int) error {
	if n == nil || n.Sign() < 0 {
		panic(fmt.Sprintf("universe: cannot advance by %v generations", n))
	}
	if n.Sign() == 0 {
		return nil
	}
	u.check()
	u.run.Left.Set(n)
	return u.advance(ctx)
}

// A call is the state of one call to Advance.
type call struct {
	ctx        context.Context
	err        error         // why it must stop
	lastReport time.Duration // of progress

	// HashLife has run out of memory and handed over to tiles. That happens once in a run, even over many
	// interrupted calls, or the two could hand the cells back and forth for ever.
	fellBackToTiles bool
}

const progressInterval = 100 * time.Millisecond

func (u *Universe) advance(ctx context.Context) error {
	u.beginCall(ctx)
	defer u.endCall()
	var err error
	for err == nil && u.run.Left.Sign() > 0 {
		err = u.work()
	}
	if errors.Is(err, plane.ErrInterrupted) {
		return u.call.err
	}
	u.call.fellBackToTiles = false
	if err != nil {
		return u.memoryError()
	}
	return nil
}

func (u *Universe) beginCall(ctx context.Context) {
	checkContext(ctx)
	u.cache.clear()
	u.call.ctx = ctx
	u.call.err = nil
	if u.options.Progress != nil {
		u.call.lastReport = u.clock()
	}
	if u.run.Poll == nil {
		u.run.Poll = u.mayGoOn
	}
	u.chooser.Start()
}

func (u *Universe) endCall() {
	u.call.ctx = nil
	u.engine.Pause()
}

func checkContext(ctx context.Context) {
	if ctx == nil {
		panic("universe: the context is nil; context.Background() is one that never ends")
	}
}

// mayGoOn is the run's Poll. It also reports progress when that is due.
func (u *Universe) mayGoOn() bool {
	c := &u.call
	if u.options.Progress != nil && u.clock()-c.lastReport >= progressInterval {
		c.lastReport = u.clock()
		u.options.Progress(u.Generation())
	}
	c.err = parallel.ContextErr(c.ctx)
	return c.err == nil
}

// work changes the engine if that is due, and has the engine do a moment's work.
func (u *Universe) work() error {
	if !u.mayGoOn() {
		return plane.ErrInterrupted
	}
	if u.change == nil {
		u.change = u.dueChange()
	}
	if u.change != nil {
		if err := u.workOnChange(); err != nil {
			return err
		}
	}
	err := u.chooser.Advance(u.engine, &u.run)
	if !errors.Is(err, plane.ErrFull) || u.options.Engine != Auto || !u.engineTypes.both() {
		return err
	}
	// When one engine is out of memory, the other may not be.
	if u.inTree() {
		if u.call.fellBackToTiles {
			return err
		}
		u.call.fellBackToTiles = true
	}
	u.change = &engineChange{needed: true}
	return nil
}

// dueChange returns a change of engine if the options or the chooser ask for one, or else nil.
func (u *Universe) dueChange() *engineChange {
	pinned := u.options.Engine
	switch {
	case !u.engineTypes.both():
	case pinned == Tiles && u.inTree(), pinned == HashLife && !u.inTree():
		return &engineChange{needed: true}
	case pinned == Auto && u.chooser.ShouldSwitch(u.engine, &u.run, u.tileLimit()):
		return &engineChange{}
	}
	return nil
}

// workOnChange goes on with u.change. If that was only for speed and there is no room for it, that is no error.
func (u *Universe) workOnChange() error {
	from, needed := u.engine, u.change.needed
	err := u.changeEngine(u.run.Poll)
	u.chooser.RecordSwitch(from, &u.run, err)
	if errors.Is(err, plane.ErrFull) && !needed {
		return nil
	}
	return err
}
