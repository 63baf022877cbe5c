package cells

import (
	"image"
	"testing"
)

func TestOrientationsOfACell(t *testing.T) {
	// The cell (1, 0) of a box that is 4 wide and 3 high.
	want := [Orientations]image.Point{{1, 0}, {0, 1}, {2, 0}, {2, 1}, {1, 2}, {0, 2}, {2, 2}, {2, 2}}
	for o := range Orientations {
		if got := o.Within(image.Pt(1, 0), image.Pt(4, 3)); got != want[o] {
			t.Errorf("orientation %03b gives %v, want %v", o, got, want[o])
		}
	}
	if got := (Transpose | FlipX).Apply(image.Pt(2, 1)); got != image.Pt(-1, 2) {
		t.Errorf("a quarter turn takes (2, 1) to %v, want (-1, 2)", got)
	}
}
