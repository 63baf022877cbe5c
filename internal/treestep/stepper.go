// Package treestep runs a [rule.Tree] on rectangles of cells.
package treestep

import (
	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/rule"
)

type stepper struct{ tree rule.Tree }

// New returns a stepper for a tree.
func New(tree rule.Tree) cells.Stepper { return stepper{tree} }

func (stepper) Reach() int { return 1 }

func (s stepper) Step(dst, src cells.Rect, _ uint) {
	for y := range dst.Height {
		row := dst.Row(y)
		for x := range row {
			n := s.tree.Root()
			for _, offset := range rule.InputOrder {
				n = s.tree.Child(n, src.Cells[(y+1+offset.Y)*src.Stride+x+1+offset.X])
			}
			row[x] = uint8(n)
		}
	}
}
