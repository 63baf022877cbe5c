package main

import (
	"bytes"
	"fmt"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// gifOf returns what "life run ARGS -o out.gif" writes, at one pixel a cell.
func gifOf(t *testing.T, args string) *gif.GIF {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.gif")
	c, w := prepared(t, append(strings.Fields(args), "--cell-size", "1", "-o", path)...)
	must(t, c.run(t.Context(), w))
	data, err := os.ReadFile(path)
	must(t, err)
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	must(t, err)
	return animation
}

// framesOf returns the pixels of each frame.
func framesOf(t *testing.T, args string) (frames [][]byte) {
	t.Helper()
	for _, frame := range gifOf(t, args).Image {
		frames = append(frames, frame.Pix)
	}
	return frames
}

func TestLoopsHaveNoSeam(t *testing.T) {
	tests := []struct {
		args   string
		frames int
	}{
		{"block", 1},
		{"pulsar", 3},
		{"pulsar --gens 10", 12},
		{"pulsar --size 21", 3},
		{"figure-eight --step 2", 4},
		{"queen-bee-shuttle", 30},
		{"glider --size 6x6", 24},
		{"glider", 64},
		{"lwss", 44},
		{"glider --trails 40", 64},
		{"pulsar --trails 20 --hexagons --window ash", 3},
		{"glider --size 6x6 --trails 20 --window -9,-9,20,20", 24},
	}
	for _, test := range tests {
		// A GIF that is long enough to go round twice shows what should follow the last frame.
		frames, longer := framesOf(t, test.args), framesOf(t, test.args+" --gens 130")
		if len(frames) != test.frames {
			t.Errorf("%s: %d frames, want %d", test.args, len(frames), test.frames)
		}
		for i, frame := range longer {
			if !slices.Equal(frame, frames[i%len(frames)]) {
				t.Errorf("%s: frame %d of a longer GIF is not that of the loop", test.args, i)
				break
			}
		}
	}
}

func TestGIFsShowEveryCell(t *testing.T) {
	tests := map[string][]int{
		"r-pentomino --gens 4":                              {5, 6, 7, 9, 8},
		"r-pentomino --gens 3 --step 2":                     {5, 7, 9},
		"r-pentomino --gens 2 --size 20":                    {5, 6, 7},
		"diehard --gens 130 --step 130":                     {7, 0},
		"glider --gens 2^65 --step 2^63":                    {5, 5, 5, 5},
		"blinker --gens 2^65 --step 2^64":                   {3, 3},
		"glider -g 16 --step 8 --window 0,0,5,5":            {5, 5, 0},
		"gosper-gun -g 2^100 --step 2^100 --window 0,4,2,2": {4, 4},
		"glider --step 16":                                  {5, 5, 5, 5},
	}
	for args, want := range tests {
		var populations []int
		for _, frame := range framesOf(t, args) {
			populations = append(populations, len(frame)-bytes.Count(frame, []byte{0}))
		}
		if diff := cmp.Diff(want, populations); diff != "" {
			t.Errorf("%s (-want +got):\n%s", args, diff)
		}
	}
}

func TestAHugeStepShowsTheRightPhase(t *testing.T) {
	// A glider's lap has 64 generations.
	if diff := cmp.Diff(framesOf(t, "glider --step 3"), framesOf(t, "glider --step 18446744073709551619")); diff != "" {
		t.Error(diff)
	}
}

func TestAShipTooLargeToWrapStaysInView(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("two.rle", []byte("bo$2bo$3o1500$bo$2bo$3o!"), 0o600))
	var populations []int
	for _, frame := range framesOf(t, "two.rle --gens 300 --step 100") {
		populations = append(populations, len(frame)-bytes.Count(frame, []byte{0}))
	}
	if diff := cmp.Diff([]int{10, 10, 10}, populations); diff != "" {
		t.Error(diff)
	}
}

func TestFPSHoldsOverTime(t *testing.T) {
	for _, fps := range []int{7, 30, 35, 40} {
		hundredths := 0
		for _, delay := range gifOf(t, fmt.Sprint("block --gens ", 2*fps, " --fps ", fps)).Delay {
			hundredths += delay
		}
		if hundredths != 200 {
			t.Errorf("two seconds at --fps %d take %d hundredths", fps, hundredths)
		}
	}
}
