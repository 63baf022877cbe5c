package bench

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
)

// A baseline is Life on a torus as one would first write it, in some representation.
type baseline interface {
	step()
	at(x, y int) (cell uint8, age uint16)
}

var baselines = []struct {
	name string
	ages bool
	from func(*life.Grid) baseline
}{
	{"nested", false, newNested},
	{"flat", false, func(g *life.Grid) baseline { return &flat{g.Width, g.Height, slices.Clone(g.Cells)} }},
	{"swapped", true, newSwapped},
	{"packed", false, newPacked},
}

func lives(alive bool, neighbors uint8) bool { return neighbors == 3 || alive && neighbors == 2 }

// nested has a slice for each row, and makes new ones each step.
type nested [][]bool

func newNested(g *life.Grid) baseline {
	rows := make(nested, g.Height)
	for y := range rows {
		for x := range g.Width {
			rows[y] = append(rows[y], g.Get(x, y) == 1)
		}
	}
	return &rows
}

func (n *nested) step() {
	rows := *n
	width, height := len(rows[0]), len(rows)
	next := make(nested, height)
	for y := range height {
		next[y] = make([]bool, width)
		for x := range width {
			var neighbors uint8
			for dy := -1; dy <= 1; dy++ {
				for dx := -1; dx <= 1; dx++ {
					if (dx != 0 || dy != 0) && rows[(y+dy+height)%height][(x+dx+width)%width] {
						neighbors++
					}
				}
			}
			next[y][x] = lives(rows[y][x], neighbors)
		}
	}
	*n = next
}

func (n *nested) at(x, y int) (uint8, uint16) {
	if (*n)[y][x] {
		return 1, 0
	}
	return 0, 0
}

// flat has one slice of bytes, and makes a new one each step.
type flat struct {
	width, height int
	cells         []uint8
}

func (f *flat) livesAt(x, y int) bool {
	var total uint8
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			total += f.cells[(y+dy+f.height)%f.height*f.width+(x+dx+f.width)%f.width]
		}
	}
	self := f.cells[y*f.width+x]
	return lives(self == 1, total-self)
}

func (f *flat) step() {
	next := make([]uint8, len(f.cells))
	for y := range f.height {
		for x := range f.width {
			if f.livesAt(x, y) {
				next[y*f.width+x] = 1
			}
		}
	}
	f.cells = next
}

func (f *flat) at(x, y int) (uint8, uint16) { return f.cells[y*f.width+x], 0 }

// swapped is flat with ages, and two buffers that take turns.
type swapped struct {
	flat
	spare []uint8
	ages  []uint16
}

func newSwapped(g *life.Grid) baseline {
	return &swapped{flat{g.Width, g.Height, slices.Clone(g.Cells)}, make([]uint8, len(g.Cells)), slices.Clone(g.Age)}
}

func (s *swapped) step() {
	for y := range s.height {
		for x := range s.width {
			if i := y*s.width + x; s.livesAt(x, y) {
				s.spare[i], s.ages[i] = 1, min(s.ages[i], math.MaxUint16-1)+1
			} else {
				s.spare[i], s.ages[i] = 0, 0
			}
		}
	}
	s.cells, s.spare = s.spare, s.cells
}

func (s *swapped) at(x, y int) (uint8, uint16) { return s.cells[y*s.width+x], s.ages[y*s.width+x] }

// packed has 64 cells of a row in each word. The width must be a multiple of 64.
type packed struct {
	words        int // in a row
	cells, spare []uint64
}

func newPacked(g *life.Grid) baseline {
	p := &packed{g.Width / 64, make([]uint64, len(g.Cells)/64), make([]uint64, len(g.Cells)/64)}
	for i, cell := range g.Cells {
		p.cells[i/64] |= uint64(cell) << (i % 64)
	}
	return p
}

func addBits(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | c&(a^b) }

func (p *packed) step() {
	size := len(p.cells)
	for row := 0; row < size; row += p.words {
		above, below := (row-p.words+size)%size, (row+p.words)%size
		for west, x := p.words-1, 0; x < p.words; west, x = x, x+1 {
			east := x + 1
			if east == p.words {
				east = 0
			}
			three := func(row int) (left, center, right uint64) {
				center = p.cells[row+x]
				return center<<1 | p.cells[row+west]>>63, center, center>>1 | p.cells[row+east]<<63
			}
			left, self, right := three(row)
			aboveOnes, aboveTwos := addBits(three(above))
			belowOnes, belowTwos := addBits(three(below))
			ones, carry := addBits(aboveOnes, belowOnes, left^right)
			twos, fours := addBits(aboveTwos, belowTwos, left&right)
			p.spare[row+x] = (twos ^ carry) &^ fours & (ones | self)
		}
	}
	p.cells, p.spare = p.spare, p.cells
}

func (p *packed) at(x, y int) (uint8, uint16) {
	return uint8(p.cells[y*p.words+x/64] >> (x % 64) & 1), 0
}

func TestBaselinesAgreeWithTheLibrary(t *testing.T) {
	for _, kind := range baselines {
		t.Run(kind.name, func(t *testing.T) {
			want := soup(image.Pt(192, 17), kind.ages)
			b := kind.from(want)
			for range 30 {
				b.step()
			}
			want.Advance(30)
			got := want.Clone()
			for i := range got.Cells {
				cell, age := b.at(i%got.Width, i/got.Width)
				got.Cells[i] = cell
				if kind.ages {
					got.Age[i] = age
				}
			}
			if diff := cmp.Diff([]any{want.String(), want.Age}, []any{got.String(), got.Age}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func BenchmarkBaseline(b *testing.B) {
	for _, kind := range baselines {
		b.Run(sizeName(standard)+"/kind="+kind.name, func(b *testing.B) {
			g := soup(standard, kind.ages)
			g.Advance(100) // past the first generations, whose branches are the hardest to predict
			measure(b, float64(len(g.Cells)), kind.from(g).step)
		})
	}
}
