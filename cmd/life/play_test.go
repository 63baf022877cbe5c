package main

import (
	"errors"
	"image"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func playing(t *testing.T, args string, columns, rows int) *playCommand {
	t.Helper()
	t.Setenv("NO_COLOR", "1")
	c := new(playCommand)
	must(t, c.source.load(t.Context(), withFlags(t, c, strings.Fields(args)...)))
	must(t, c.begin(image.Pt(columns, rows), io.Discard))
	return c
}

// after presses keys, and returns the picture on the screen with dots for blanks.
func after(t *testing.T, c *playCommand, keys string) string {
	t.Helper()
	for _, k := range decodeKeys([]byte(keys)) {
		withTimeStopped(t, func(t *testing.T) { must(t, c.press(t.Context(), k)) })
	}
	must(t, c.draw())
	picture := "\n"
	for _, line := range c.screen.lines[:len(c.screen.lines)-1] {
		picture += strings.ReplaceAll(string(line), " ", ".") + "\n"
	}
	return picture
}

func TestPlayKeys(t *testing.T) {
	const lying, standing = `
........
...▀▀▀..
`, `
....▄...
....█...
`
	c := playing(t, "blinker", 8, 3)
	steps := []struct{ keys, picture, status string }{
		{"", lying, "gen 0  pop 3  15/s  |"},
		{"n", standing, "gen 1  pop 3  15/s paused"},
		{" ++-", standing, "gen 1  pop 3  30/s  |"},
		{"r", lying, "gen 0 "},
		{"\x1b[D\x1bOB\x1b[15~", "\n....▄▄▄.\n........\n", "gen 0 "},
		{"fi", "\n........\n..██████\n", "gen 0 "},
		{"oo", "\n........\n....▀▀..\n", "gen 0  pop 3  30/s  1:2"},
	}
	for _, step := range steps {
		if diff := cmp.Diff(step.picture, after(t, c, step.keys)); diff != "" || !strings.HasPrefix(c.status(), step.status) {
			t.Errorf("after %q the status is %q, and the picture (-want +got):\n%s", step.keys, c.status(), diff)
		}
	}
	if stop, _ := errors.AsType[interruption](c.press(t.Context(), ctrlC)); stop.status() != 130 {
		t.Errorf("Ctrl-C gives status %d", stop.status())
	}
}

func TestPlayFollowsASpaceship(t *testing.T) {
	c := playing(t, "glider", 8, 5)
	want := after(t, c, "")
	if diff := cmp.Diff(want, after(t, c, strings.Repeat("n", 80))); diff != "" {
		t.Error(diff)
	}
}

func TestPlayFollowsTheWindow(t *testing.T) {
	c := playing(t, "soup --density 1", 2, 2)
	c.resize(image.Pt(6, 4))
	if diff := cmp.Diff("\n......\n..██..\n......\n", after(t, c, "")); diff != "" {
		t.Error(diff)
	}
	for _, pattern := range []string{"soup", "gosper-gun", "pulsar --size 30", "glider --rule /2/3", "glider --rule B02/S/C3", "soup --rule B3/S23:T0,9"} {
		c := playing(t, pattern, 1, 1)
		for _, window := range []image.Point{{80, 24}, {1, 1}, {3, 2}} {
			c.resize(window)
			picture := after(t, c, "nffiiiiif"+strings.Repeat("o\x1b[C", 100))
			if lines := strings.Count(picture, "\n"); lines != window.Y {
				t.Errorf("%s has %d lines in a window of %v", pattern, lines, window)
			}
		}
	}
}

func TestPlayForgivesABacklog(t *testing.T) {
	withTimeStopped(t, func(t *testing.T) {
		c := playing(t, "blinker --speed 100", 8, 3)
		// A stall counts as four frames, of 3⅓ generations each, and the rest is never made up.
		for _, frame := range []struct {
			elapsed    time.Duration
			generation int64
		}{{time.Hour, 13}, {frameTime, 16}, {2 * frameTime, 23}} {
			must(t, c.tick(t.Context(), frame.elapsed))
			if got := c.world.Generation().Int64(); got != frame.generation {
				t.Errorf("a frame of %v ends at generation %d, want %d", frame.elapsed, got, frame.generation)
			}
		}
	})
}
