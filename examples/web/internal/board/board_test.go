package board

import (
	"image"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
	"github.com/life/life/internal/world"
)

const cell = 10 // pixels

// A step is something that a user does.
type step func(b *Board) error

func resize(columns, rows int) step {
	return func(b *Board) error { return b.Resize(columns*cell, rows*cell, cell, 1) }
}

func click(x, y float64) step {
	return func(b *Board) error {
		_, err := b.BeginStroke((x+0.5)*cell, (y+0.5)*cell)
		return err
	}
}

func dragTo(x, y float64) step {
	return func(b *Board) error { return b.ContinueStroke((x+0.5)*cell, (y+0.5)*cell) }
}

func open(text string) step   { return func(b *Board) error { return b.Open([]byte(text), "file") } }
func setRule(r string) step   { return func(b *Board) error { return b.SetRule(r) } }
func choose(name string) step { return func(b *Board) error { return b.Choose(name) } }
func unbounded(on bool) step  { return func(b *Board) error { return b.SetUnbounded(on) } }
func follow(link Link) step   { return func(b *Board) error { return b.OpenLink(link) } }

var (
	stepOnce, undo, reset, empty step = (*Board).Step, (*Board).Undo, (*Board).Reset, (*Board).Clear

	blinker = open("3o!")
	// Under this table every cell moves to the right. State 1 is bright, and state 2 is too dark to be seen.
	drift = open(`x = 2, y = 1, rule = Drift
BA!
@RULE Drift
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
a,b,c,b
@COLORS
1 0 255 0
2 255 0 0`)
)

// after returns a board of 5×3 cells on which the steps have been taken.
func after(t *testing.T, steps ...step) *Board {
	t.Helper()
	b := New()
	for i, s := range append([]step{resize(5, 3)}, steps...) {
		if err := s(b); err != nil {
			t.Fatalf("step %d: %v", i, err)
		}
	}
	return b
}

// seen reads the cells off the frame, with a space between rows.
func seen(b *Board) string {
	frame := b.Draw(false)
	var picture strings.Builder
	for y := cell / 2; y < b.view.screen().Dy(); y += cell {
		for x := cell / 2; x < b.view.screen().Dx(); x += cell {
			if frame.RGBAAt(x, y).G > 50 {
				picture.WriteByte('O')
			} else {
				picture.WriteByte('.')
			}
		}
		picture.WriteByte(' ')
	}
	return strings.TrimSpace(picture.String())
}

func TestWhatIsSeen(t *testing.T) {
	for _, test := range []struct {
		name  string
		steps []step
		want  string
	}{
		{"a pattern is centred", []step{blinker}, "..... .OOO. ....."},
		{"a stroke has no gaps", []step{empty, click(0, 0), dragTo(2, 2), dragTo(9, 2)}, "O.... .O... ..OOO"},
		{"a stroke from a live cell rubs out", []step{blinker, click(1, 1), dragTo(2, 1)}, "..... ...O. ....."},
		{"a resize seeds again", []step{blinker, stepOnce, resize(7, 3)}, "....... ..OOO.. ......."},
		{"the same size does not", []step{blinker, stepOnce, resize(5, 3)}, "..O.. ..O.. ..O.."},
		{"a resize keeps drawn cells", []step{blinker, stepOnce, click(0, 0), resize(7, 3)}, ".O..... ..OOO.. ......."},
		{"those with no room wrap", []step{empty, click(0, 0), resize(3, 3)}, "..O ... ..."},
		{"and go back", []step{empty, click(0, 0), resize(1, 1), resize(5, 3)}, "O.... ..... ....."},
		{"reset keeps what was drawn before the run", []step{blinker, click(0, 0), stepOnce, click(4, 2), reset}, "O.... .OOO. ....."},
		{"an undone stroke is forgotten", []step{empty, click(0, 0), undo, click(1, 0), reset}, ".O... ..... ....."},
		{"undo across a resize", []step{blinker, empty, resize(7, 3), undo}, "....... ..OOO.. ......."},
		{"undo of a rule", []step{blinker, setRule("B/S"), undo, stepOnce}, "..O.. ..O.. ..O.."},
		{"dying cells do not outlive their rule", []step{open("x=3,y=1,rule=/2/3\nABA!"), setRule("Life")}, "..... .O.O. ....."},
		{"the plane keeps drawn cells", []step{blinker, click(1, 0), click(3, 2), resize(5, 5), unbounded(true)}, "..... .O... .OOO. ...O. ....."},
		{"and so does the way back", []step{blinker, unbounded(true), click(1, 0), unbounded(false)}, ".O... .OOO. ....."},
		{"a table has its colours", []step{drift, stepOnce}, "..... ...O. ....."},
		{"and keeps them through undo on the plane", []step{drift, unbounded(true), stepOnce, undo, stepOnce}, "..... ...O. ....."},
		{"a tube joins its sides", []step{open("x=3,y=1,rule=B3/S23:T0,3\n3o!"), stepOnce, click(0, 1)}, "..O.. O.O.. ..O.."},
		{"undo on the plane", []step{blinker, unbounded(true), stepOnce, stepOnce, undo}, "..O.. ..O.. ..O.."},
	} {
		t.Run(test.name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, seen(after(t, test.steps...))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestWhereAPatternGoes(t *testing.T) {
	for _, test := range []struct {
		name  string
		steps []step
		want  [2]string // rule and extent
	}{
		{"it fits", []step{open("5o!")}, [2]string{"B3/S23", "5×3 torus"}},
		{"too large", []step{open("6o!")}, [2]string{"B3/S23", "7 px a cell"}},
		{"small again", []step{open("6o!"), blinker}, [2]string{"B3/S23", "5×3 torus"}},
		{"the plane was chosen", []step{unbounded(true), blinker}, [2]string{"B3/S23", "10 px a cell"}},
		{"a grid of its own", []step{open("x=1,y=1,rule=B3/S23:P9,8\no!"), resize(3, 3)}, [2]string{"B3/S23:P9,8", "9×8 grid"}},
		{"a grid from the rule box", []step{blinker, setRule("23/36:T7,7")}, [2]string{"B36/S23:T7,7", "7×7 torus"}},
		{"dying states", []step{unbounded(true), open("x=1,y=1,rule=/2/3\nB!")}, [2]string{"/2/3", "10 px a cell"}},
		{"B0 with dying states", []step{unbounded(true), open("x=1,y=1,rule=/02/3\nB!")}, [2]string{"/02/3", "5×3 torus"}},
		{"too large, with B0 and dying states", []step{open("x=6,y=1,rule=/02/3\n6B!")}, [2]string{"/02/3:T134,129", "134×129 torus"}},
		{"a tube", []step{blinker, setRule("Life:T0,7")}, [2]string{"B3/S23:T0,7", "10 px a cell"}},
		{"off the tube", []step{blinker, setRule("Life:T0,7"), unbounded(false)}, [2]string{"B3/S23", "5×3 torus"}},
		{"a table keeps its name", []step{drift, setRule("Life"), setRule("drift:P9,8")}, [2]string{"Drift:P9,8", "9×8 grid"}},
		{"a soup keeps the rule", []step{setRule("Seeds"), choose(Soup)}, [2]string{"B2/S", "5×3 torus"}},
	} {
		status := after(t, test.steps...).Status()
		if diff := cmp.Diff(test.want, [2]string{status.Rule, status.Extent}); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.name, diff)
		}
	}
}

var sameNumber = cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 })

func TestErrorsLeaveTheBoard(t *testing.T) {
	for want, steps := range map[string][]step{
		"file was not opened":   {open("hello")},
		"no live cell":          {open("x = 0, y = 0\n!")},
		"this page runs":        {setRule("B3/S23:T9000,9000")},
		"too large for a torus": {open("6o!"), unbounded(false)},
		"turn off Unbounded":    {unbounded(true), setRule("/02/3")},
		"needs a torus":         {setRule("/02/3"), unbounded(true)},
		"link was not opened":   {follow(Link{"cells": "H4sI"})},
		"no pattern is named":   {follow(Link{"pattern": "nothing like it"})},
	} {
		last := len(steps) - 1
		b := after(t, append([]step{blinker}, steps[:last]...)...)
		b.Status() // takes any notice
		status, picture := b.Status(), seen(b)
		if err := steps[last](b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
		if diff := cmp.Diff(status, b.Status(), sameNumber) + cmp.Diff(picture, seen(b)); diff != "" {
			t.Errorf("%s (-before +after):\n%s", want, diff)
		}
	}
}

func TestLinkRestores(t *testing.T) {
	for _, steps := range [][]step{
		{choose("Glider"), setRule("B2-a/S12")},
		{choose("Glider"), stepOnce},
		{empty},
		{drift, stepOnce},
		{drift, unbounded(true), choose(Soup)},
		{choose("Glider"), setRule("LifeHistory/7")},
		{blinker, setRule("R2,C3,S2-3,B3:T0,9"), stepOnce},
		{setRule("345/2/4"), empty, click(1, 1), click(2, 1), stepOnce},
		{blinker, unbounded(true), stepOnce},
		{blinker, setRule("B3/S23:K5*,3"), click(0, 0)},
		{open("#CXRLE Pos=100000000,0\n6o!")},
	} {
		from := after(t, steps...)
		link, err := from.Link()
		if err != nil {
			t.Fatal(err)
		}
		describe := func(b *Board) []any {
			shape, s := b.world.Cells(), b.Status()
			g := life.NewGrid(9, 9)
			g.Rule = b.start.rule.Rule
			g.Stamp(life.Center(shape, g.Bounds()), 0, 0)
			return []any{g.String(), b.start.rule, s.Rule, s.Generation, s.Unbounded, s.Name}
		}
		if diff := cmp.Diff(describe(from), describe(after(t, follow(link))), sameNumber); diff != "" {
			t.Errorf("%s (-sent +opened):\n%s", link, diff)
		}
	}
}

func TestHistoryIsBounded(t *testing.T) {
	for bytes, want := range map[int]int{1: maxUndoEntries, maxHistoryBytes / 10: 10, 2 * maxHistoryBytes: 1} {
		var h history
		for range 2 * maxUndoEntries {
			h.push(undoEntry{snapshot: world.Snapshot{Bytes: bytes}})
		}
		if len(h.entries) != want {
			t.Errorf("%d entries of %d bytes are kept, want %d", len(h.entries), bytes, want)
		}
	}
}

func TestLeapsPass64Bits(t *testing.T) {
	b := after(t, choose("Glider"), unbounded(true))
	b.pacer.Budget = time.Hour
	for b.world.Generation().BitLen() <= 70 {
		if err := b.Leap(100); err != nil {
			t.Fatal(err)
		}
	}
	b.Follow()
	if got := b.Status(); got.Population.Int64() != 5 || got.Extent != "everything" || strings.Count(seen(b), "O") != 5 {
		t.Errorf("the glider has %v cells, and at a zoom of %q looks like %s", got.Population, got.Extent, seen(b))
	}
}

func TestFollowKeepsCellsInView(t *testing.T) {
	b := after(t, choose("Glider"), unbounded(true))
	b.Follow()
	for _, want := range []int{5, 5, 0} {
		if want == 0 {
			b.Pan(1, 0)
		}
		if err := b.world.AdvanceBig(t.Context(), big.NewInt(400)); err != nil {
			t.Fatal(err)
		}
		b.Draw(false)
		_, options := b.picture()
		got := 0
		for range b.world.Cells().Live(options.Viewport) {
			got++
		}
		if got != want {
			t.Errorf("%d cells are in view at generation %v, want %d", got, b.Generation(), want)
		}
	}
}

func TestALoneCellFillsADot(t *testing.T) {
	for _, dot := range []int{1, 2, 3} {
		b := after(t, open("o!"), unbounded(true), func(b *Board) error { return b.Resize(50, 31, cell, dot) })
		b.Zoom(1e-6, 25, 15.5)
		frame, lit := b.Draw(true), life.Points{}
		for i := range 50 * 31 {
			if p := image.Pt(i%50, i/50); frame.RGBAAt(p.X, p.Y).G > 50 {
				lit = append(lit, p)
			}
		}
		if box := lit.Bounds(); len(lit) != dot*dot || box.Size() != image.Pt(dot, dot) || !image.Pt(25, 15).In(box.Inset(-1)) {
			t.Errorf("with dots of %d pixels, these are lit: %v", dot, lit)
		}
	}
}

func TestZoomHasLimits(t *testing.T) {
	b := after(t, blinker, unbounded(true))
	for i, factor := range []float64{0.4, 2.5, 0.4, 2.5} {
		b.view.Resize(b.view.Pixels(), 1+i/2*2)
		for range 100 {
			b.Zoom(factor, 0, 0)
			b.Pan(-1000, 1000)
			if bounds, _ := b.picture(); !b.view.screen().In(bounds) || !bounds.In(b.Draw(true).Rect) {
				t.Fatalf("at %s the picture is %v in a view of %v", b.Status().Extent, bounds, image.Pt(5, 3).Mul(cell))
			}
		}
	}
}
