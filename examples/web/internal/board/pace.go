package board

import (
	"context"
	"math/big"
	"time"
)

// frameBudget is the part of a frame spent on generations. The page answers clicks between frames.
const frameBudget = 10 * time.Millisecond

// Step advances one generation, in a way that can be undone.
func (b *Board) Step() error {
	b.Remember()
	return b.world.AdvanceBig(context.Background(), big.NewInt(1))
}

// Run advances n generations, or as many as there is time for in one frame.
func (b *Board) Run(n int64) error { return b.pacer.Run(context.Background(), b.world, n) }

// Leap makes up to n jumps on the plane, each a share of the generations so far. On a grid it is Run.
func (b *Board) Leap(n int64) error { return b.pacer.Leap(context.Background(), b.world, n) }
