package analysis

import (
	"image"
	"slices"

	"github.com/life/life/internal/object"
)

// A source is cells that, run alone for a period, are back with something more: a gun or a puffer,
// and the latest of its output.
//
//	now              ·  o  o  o  HEAD
//	a period later   ·  o  o  o  o  HEAD
//	                    ↑  └ the source again
//	                    the oldest copy of a stream, which has left it
type source struct {
	motion
	now     int
	cells   []image.Point
	streams []stream

	// regions hold the head, and all output from the youngest on, for ever.
	regions []region
}

// A stream is an object that a source makes once in each period.
type stream struct {
	oldest track
	length int // how many copies are among the source's cells
}

// newSource returns the source of cells that give themselves, moved, and extra. It returns nil unless that is ash.
func (a *analyzer) newSource(cells, extra []image.Point, now int, m motion) *source {
	if len(extra) == 0 {
		return nil
	}
	output, ok := a.ash(extra, now+m.period, ashEffort(now))
	if !ok {
		return nil
	}
	s := &source{motion: m, now: now, cells: cells}
	for _, t := range output {
		if t.motion().sameVelocity(m) {
			return nil
		}
		length := 0
		for contains(cells, t.repeated(m, length).at(now)) {
			length++
		}
		s.streams = append(s.streams, stream{t, length})
	}
	return s
}

// copies returns the output among the source's cells, and as many older copies of each stream.
func (s *source) copies(older int) (tracks []track) {
	for _, stream := range s.streams {
		for i := -older; i < stream.length; i++ {
			tracks = append(tracks, stream.oldest.repeated(s.motion, i))
		}
	}
	return tracks
}

func (s *source) longestStream() (length int) {
	for _, stream := range s.streams {
		length = max(length, stream.length)
	}
	return length
}

// shortened returns the source with only the youngest copies of each stream.
func (s *source) shortened(length int) *source {
	short := &source{motion: s.motion, now: s.now}
	var dropped []track
	for _, old := range s.streams {
		excess := max(old.length-length, 0)
		for i := range excess {
			dropped = append(dropped, old.oldest.repeated(s.motion, i))
		}
		short.streams = append(short.streams, stream{old.oldest.repeated(s.motion, excess), old.length - excess})
	}
	short.cells = without(s.cells, cellsOf(dropped, s.now))
	return short
}

// works reports whether cells, run alone for the period of s, are back with the output of s.
func (a *analyzer) works(s *source, cells []image.Point) bool {
	want := [][]image.Point{object.Moved(cells, s.displacement)}
	for _, stream := range s.streams {
		want = append(want, stream.oldest.at(s.now+s.period))
	}
	return slices.Equal(a.later(cells, s.now, s.period), union(want...))
}

// provedAlone reports whether a source would go on for ever if nothing else were there. If so,
// it sets the regions, and cuts the source down to the little of its output that the proof needs.
func (a *analyzer) provedAlone(s *source, axes []image.Point) bool {
	for length := 2; length < 2*s.longestStream(); length *= 2 {
		short := s.shortened(length)
		if !a.works(short, short.cells) {
			continue
		}
		a.setRegions(short, axes)
		if a.outputLeaves(short, axes) {
			*s = *short
			return true
		}
	}
	return false
}

// setRegions runs a source for a period to see where its head goes. The head is whatever differs
// from the copies of the output, each running alone.
func (a *analyzer) setRegions(s *source, axes []image.Point) {
	const looks = 32
	interval := (s.period + looks - 1) / looks
	head := newRegion(axes, s.motion)
	copies := s.copies(0)
	u := a.universeOf(s.cells, s.now)
	for elapsed := 0; elapsed < s.period && a.err == nil; elapsed += interval {
		cells, output := a.list(u), cellsOf(copies, s.now+elapsed)
		head.include(without(cells, output), elapsed)
		head.include(without(output, cells), elapsed)
		a.advance(u, interval)
	}
	// Between two looks, the head spreads no faster than light, and its region moves no faster either.
	head.widen(2 * (interval - 1))

	s.regions = []region{head}
	for _, stream := range s.streams {
		// Copies to come lie between the youngest, which keeps its own velocity, and the head.
		r := stream.oldest.repeated(s.motion, stream.length-1).regionFrom(s.now, axes)
		r.motions = append(r.motions, s.motion)
		s.regions = append(s.regions, r)
	}
}

// outputLeaves reports whether output that has left a source never meets it, or other output.
// Every period is like this one, so it is enough to look at the copies that have just left.
func (a *analyzer) outputLeaves(s *source, axes []image.Point) bool {
	for _, stream := range s.streams {
		left := stream.oldest.repeated(s.motion, -1)
		if !a.spend(int64(len(s.regions))) || !s.apart(left.regionFrom(s.now, axes)) {
			return false
		}
	}
	_, ok := a.ash(cellsOf(s.copies(1), s.now), s.now, ashEffort(s.now))
	return ok
}

// apart reports whether a region is sure never to meet the source's head or its output to come.
func (s *source) apart(r region) bool {
	for _, own := range s.regions {
		if !own.apart(r) {
			return false
		}
	}
	return true
}
