package life

import (
	"encoding/binary"
	"math/big"

	"github.com/life/life/internal/bridge"
	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/quad"
	"github.com/life/life/internal/rule"
)

func init() {
	bridge.Register(bridge.Funcs[*Grid]{Setting: (*Grid).setting, Words: (*Grid).eachWord})
	bridge.Register(bridge.Funcs[*view]{Setting: (*view).setting, Tree: (*view).tree, Density: (*view).density})
}

func (g *Grid) setting() bridge.Setting {
	return bridge.Setting{Rule: rule.Spec(g.Rule), Grid: g.check(), Generation: new(big.Int).SetUint64(g.Generation)}
}

func (g *Grid) eachWord(put func(x, y int, word uint64)) bool {
	g.check()
	if g.Rule.States() > 2 {
		return false
	}
	for y := range g.Height {
		for x := 0; x < g.Width; x += 64 {
			var cells [64]byte
			copy(cells[:], g.Cells[y*g.Width:][x:g.Width])
			var word uint64
			for i := 0; i < len(cells); i += 8 {
				// The product gathers the low bit of each byte in its top byte.
				word |= kernel.Flags(binary.LittleEndian.Uint64(cells[i:])) * 0x0102040810204080 >> 56 << i
			}
			if word != 0 {
				put(x, y, word)
			}
		}
	}
	return true
}

// setting leaves out the source's grid, whose edges a view has moved or cut.
func (v *view) setting() bridge.Setting {
	setting := bridge.SettingOf(v.source)
	setting.Grid = edge.Grid{}
	return setting
}

func (v *view) tree() *quad.Tree {
	tree := bridge.Tree(v.source)
	if tree == nil {
		return nil
	}
	// A flip about the origin leaves the cells just before it, so they go to the far corner.
	corner := v.bounds.Min
	if v.flipX {
		corner.X = v.bounds.Max.X
	}
	if v.flipY {
		corner.Y = v.bounds.Max.Y
	}
	x, y := big.NewInt(int64(v.window.Min.X)), big.NewInt(int64(v.window.Min.Y))
	return tree.Crop(v.window).Move(x.Neg(x), y.Neg(y)).
		Orient(v.transpose, v.flipX, v.flipY).Move(big.NewInt(int64(corner.X)), big.NewInt(int64(corner.Y)))
}

func (v *view) density(dst []float32, width int, x, y *big.Int, level int) bool {
	tree := v.tree()
	return tree != nil && tree.Density(dst, width, x, y, level)
}
