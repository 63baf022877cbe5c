package render

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
)

func animate(t *testing.T, o *Options, frames func(w *GIFWriter) error) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	w := NewGIFWriter(&file, o)
	if err := errors.Join(frames(w), w.Close(), w.Close()); err != nil {
		t.Fatal(err)
	}
	movie, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return movie
}

func TestGIFFramesAreImages(t *testing.T) {
	for _, test := range []struct {
		options  *Options
		disposal byte
	}{
		{nil, gif.DisposalNone},
		{&Options{CellSize: 3, GridLines: true, Palette: Paper}, gif.DisposalNone},
		{&Options{CellSize: 1, Palette: Palette{Alive: Gradient(256, color.White, color.Black)}}, gif.DisposalNone},
		{&Options{CellSize: 1, Palette: Palette{Dead: color.Transparent}}, gif.DisposalBackground},
	} {
		var want []image.Image
		movie := animate(t, test.options, func(w *GIFWriter) (err error) {
			g := soup(30, 20, 0)
			for _, delay := range []time.Duration{-1, 66 * time.Millisecond, time.Hour} {
				want = append(want, Image(g, test.options))
				err = errors.Join(err, w.WriteFrame(g, delay))
				g.Advance(1)
			}
			return err
		})
		if diff := cmp.Diff([]int{2, 7, 65535}, movie.Delay); diff != "" {
			t.Fatalf("delays (-want +got):\n%s", diff)
		}
		if movie.LoopCount != 0 || movie.Disposal[0] != test.disposal {
			t.Errorf("loop count %d and disposal %d, want 0 and %d", movie.LoopCount, movie.Disposal[0], test.disposal)
		}
		for i, frame := range movie.Image {
			if diff := diffPixels(want[i], frame); diff != "" {
				t.Errorf("frame %d (-want +got):\n%s", i, diff)
			}
		}
	}
}

func TestGIFKeepsFirstWindow(t *testing.T) {
	movie := animate(t, &Options{CellSize: 1, Palette: letters}, func(w *GIFWriter) error {
		return errors.Join(w.WriteFrame(life.Points{{5, 5}, {7, 5}}, 0), w.WriteFrame(life.Points{{6, 5}, {9, 9}}, 0))
	})
	got := [][]string{spell(movie.Image[0]), spell(movie.Image[1])}
	if diff := cmp.Diff([][]string{{"A.A"}, {".A."}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestGIFMemoryIsFlat(t *testing.T) {
	g, w := soup(64, 64, 2), NewGIFWriter(io.Discard, &Options{CellSize: 2})
	frame := func() {
		if err := w.WriteFrame(g, 0); err != nil {
			t.Fatal(err)
		}
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestGIFErrors(t *testing.T) {
	if err := NewGIFWriter(io.Discard, nil).Close(); err == nil {
		t.Error("a GIF of no frames is no error")
	}

	closed := NewGIFWriter(io.Discard, nil)
	if err := errors.Join(closed.WriteFrame(board("1"), 0), closed.Close()); err != nil {
		t.Fatal(err)
	}
	if err := closed.WriteFrame(board("1"), 0); !errors.Is(err, errClosed) {
		t.Errorf("a frame after Close gave %v", err)
	}

	reader, pipe := io.Pipe()
	reader.Close()
	broken := NewGIFWriter(pipe, nil)
	for _, err := range []error{broken.WriteFrame(board("1"), 0), broken.Close()} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
}

func TestGIFKeepsItsPace(t *testing.T) {
	for _, fps := range []int{7, 30, 35, 40, 50} {
		movie := animate(t, nil, func(w *GIFWriter) (err error) {
			for range fps {
				err = errors.Join(err, w.WriteFrame(board("1"), time.Second/time.Duration(fps)))
			}
			return err
		})
		total := 0
		for _, delay := range movie.Delay {
			total += delay
		}
		if total != 100 {
			t.Errorf("a second at %d frames a second lasts %d hundredths", fps, total)
		}
	}
}
