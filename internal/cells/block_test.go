package cells

import (
	"image"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func TestBlockOf(t *testing.T) {
	for cell, want := range map[image.Point]Block{
		{0, 1}:   {X: 0, Y: 0, Bits: 1},
		{7, 8}:   {X: 0, Y: 0, Bits: 1 << 63},
		{0, 0}:   {X: 0, Y: -1, Bits: 1 << 56},
		{-1, 10}: {X: -1, Y: 1, Bits: 1 << 15},

		{math.MaxInt, math.MinInt}: {X: math.MaxInt / 8, Y: math.MinInt/8 - 1, Bits: 1 << 63},
	} {
		got := BlockOf(cell.X, cell.Y)
		index := bits.TrailingZeros64(got.Bits)
		if got != want || got.Corner().Add(image.Pt(index%8, index/8)) != cell {
			t.Errorf("BlockOf%v = %v at %v, want %v", cell, got, got.Corner(), want)
		}
	}
}

func TestBlockCarriesStates(t *testing.T) {
	b := Block{Bits: 0b110}.WithState(7)
	b.Bits &^= 0b100
	if got := [...]uint8{b.State(0), b.State(1), b.State(2), b.WithState(1).State(1)}; got != [...]uint8{0, 7, 0, 1} {
		t.Errorf("got the states %v", got)
	}
}

func TestWindowAndExtent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		r := image.Rect(0, 0, 1+random.IntN(30), 1+random.IntN(30)).Sub(image.Pt(random.IntN(40), random.IntN(40)))
		window, count := WindowOf(r), 0
		var extent Extent
		for y := window.Top; y <= window.Bottom; y++ {
			for x := window.Left; x <= window.Right; x++ {
				b := window.Clip(Block{X: x, Y: y, Bits: math.MaxUint64})
				count += bits.OnesCount64(b.Bits)
				extent.Add(b)
			}
		}
		if got := extent.Box().Rect(); got != r || count != r.Dx()*r.Dy() {
			t.Fatalf("the window of %v has %d cells in %v", r, count, got)
		}
	}
}

func TestBoxPastInt(t *testing.T) {
	var extent Extent
	extent.Add(Block{X: 1 << 62, Bits: 1})
	x, _, width, _ := extent.Box().Place()
	if x.Cmp(new(big.Int).Lsh(big.NewInt(1), 65)) != 0 || width.Int64() != 1 || !extent.Box().Rect().Empty() {
		t.Errorf("the box starts at %v, is %v wide, and is cut to %v", x, width, extent.Box().Rect())
	}
}
