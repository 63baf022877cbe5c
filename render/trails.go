package render

import (
	"image"
	"math"
	"math/big"
)

const (
	defaultTrailFrames = 16
	maxTrailFrames     = math.MaxUint16
)

// Trails remembers where cells have been, so that they leave a trace that fades. Give the same one as
// [Options.Trails] to each picture of a run: each shows the trails so far, and then adds its own cells.
//
// Trails keep their place when the viewport moves. They start afresh when a pixel comes to stand for
// more cells or fewer. The zero Trails is ready to use, by one goroutine at a time.
type Trails struct {
	// Frames is how many pictures a trail shows in, up to 65535. The default is 16.
	Frames int

	// The blocks of the last picture, as [layout.exact] places them:
	x, y   *big.Int
	level  int
	blocks image.Point

	framesLeft []uint16 // for each of those blocks, row by row
}

// addTo shows the trails on the dead blocks of a picture, and starts one from each of the others.
func (t *Trails) addTo(inks []ink, l *layout, set *inkSet) {
	t.moveTo(l)
	frames := t.Frames
	if frames == 0 {
		frames = defaultTrailFrames
	}
	for i, left := range t.framesLeft {
		switch {
		case inks[i] != deadInk:
			t.framesLeft[i] = uint16(frames)
		case left > 0:
			left := min(int(left), frames) // Frames may have been lowered
			inks[i] = set.trail[(left*trailShades-1)/frames]
			t.framesLeft[i] = uint16(left - 1)
		}
	}
}

// moveTo lays the trails out as l does, and keeps those that are still in the picture.
func (t *Trails) moveTo(l *layout) {
	x, y, level := l.exact(image.Point{})
	var before image.Rectangle // the last picture's blocks, counted from the first of this one
	if t.framesLeft != nil && level == t.level {
		dx, dy := new(big.Int).Sub(t.x, x), new(big.Int).Sub(t.y, y)
		const nearBits = 30 // no picture has so many blocks a side, and it fits any int
		if dx.BitLen() < nearBits && dy.BitLen() < nearBits {
			before = image.Rectangle{Max: t.blocks}.Add(image.Pt(int(dx.Int64()), int(dy.Int64())))
		}
	}
	now := image.Rectangle{Max: l.blocks}
	if before == now {
		return
	}
	moved := make([]uint16, l.blocks.X*l.blocks.Y)
	kept := before.Intersect(now)
	for row := kept.Min.Y; row < kept.Max.Y; row++ {
		from := (row-before.Min.Y)*t.blocks.X + kept.Min.X - before.Min.X
		copy(moved[row*l.blocks.X+kept.Min.X:], t.framesLeft[from:][:kept.Dx()])
	}
	t.x, t.y, t.level = x, y, level
	t.blocks, t.framesLeft = l.blocks, moved
}
