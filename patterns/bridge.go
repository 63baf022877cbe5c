package patterns

import (
	"math/big"

	"github.com/life/life/internal/bridge"
	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/rule"
)

func init() {
	bridge.Register(bridge.Funcs[*Pattern]{
		Setting: (*Pattern).setting,
		Tree:    func(p *Pattern) *quad.Tree { return p.tree },
		Words:   (*Pattern).eachWord,
		Density: (*Pattern).density,
		Box:     (*Pattern).exactBox,
	})
}

func (p *Pattern) eachWord(put func(x, y int, word uint64)) bool {
	if p.tree != nil || p.flat.maxState > 1 {
		return false
	}
	offset := p.offset()
	shift := uint(offset.X & 63)
	for _, w := range p.flat.words {
		x, y := w.x+offset.X&^63, w.y+offset.Y
		for range w.repeats + 1 {
			if low := w.bits << shift; low != 0 {
				put(x, y, low)
			}
			x += 64
			if high := w.bits >> (64 - shift); high != 0 {
				put(x, y, high)
			}
		}
	}
	return true
}

func (p *Pattern) density(dst []float32, width int, x, y *big.Int, level int) bool {
	return p.tree != nil && p.tree.Density(dst, width, x, y, level)
}

func (p *Pattern) setting() bridge.Setting {
	s := p.Surface
	grid := edge.Grid{Width: s.Width, Height: s.Height, Join: edge.Join(s.Topology)}
	return bridge.Setting{Rule: rule.Spec(p.Rule), Grid: grid, Generation: p.generation()}
}

func (p *Pattern) exactBox() (x, y, width, height *big.Int) {
	if p.tree != nil {
		return p.tree.Box()
	}
	box := p.Bounds()
	x, y, width, height = bigInt(box.Min.X), bigInt(box.Min.Y), bigInt(box.Max.X), bigInt(box.Max.Y)
	return x, y, width.Sub(width, x), height.Sub(height, y)
}

func bigInt(n int) *big.Int { return big.NewInt(int64(n)) }
