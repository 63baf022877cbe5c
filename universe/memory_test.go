package universe

import (
	"errors"
	"image"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// allocated returns all the bytes that f allocates, garbage included.
func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a large pattern")
	}
}

// inEngine returns a universe whose cells are in the pinned engine already.
func inEngine(t failer, s life.Shape, o Options) *Universe {
	u := from(t, s, &o)
	if o.Engine == HashLife {
		_, err := u.moveToTree()
		must(t, err)
	}
	return u
}

func TestReadingCopiesNoLargeUniverse(t *testing.T) {
	const limit = 4 << 20
	skipIfShort(t)
	start := soup(2048, 2048, 1, 0.1)
	twin := inEngine(t, start, Options{Engine: HashLife})
	for _, engine := range []Engine{Tiles, HashLife} {
		u := inEngine(t, start, Options{Engine: engine, MaxMemory: limit})
		must(t, u.Set(-5000, -5000, 1)) // makes its box large
		must(t, twin.Set(-5000, -5000, 1))
		cells, densities := int64(0), make([]float32, 1)
		for name, read := range map[string]func() bool{
			"Population": func() bool { return u.Population().Cmp(twin.Population()) == 0 },
			"Bounds":     func() bool { return u.Bounds() == image.Rect(-5000, -5000, 2048, 2048) },
			"Equal":      func() bool { return u.Equal(twin) },
			"density":    func() bool { return u.density(densities, 1, new(big.Int), new(big.Int), 11) && densities[0] > 0.09 },
			"Live": func() bool {
				for range u.Live(everywhere) {
					cells++
				}
				return cells == u.Population().Int64()
			},
		} {
			var right bool
			if bytes := allocated(func() { right = read() }); !right || bytes > limit/3 {
				t.Errorf("%v: %s allocated %d bytes, with a limit of %d; right is %v", engine, name, bytes, limit, right)
			}
		}
	}
}

func TestLiveIsInOrderWithNoRoomToSortItAll(t *testing.T) {
	for _, size := range []image.Point{{800, 800}, {80_000, 2}} {
		start := soup(size.X, size.Y, 1, 0.1)
		for _, engine := range []Engine{Tiles, HashLife} {
			u := inEngine(t, start, Options{Engine: engine})
			u.options.MaxMemory = leastMemory
			if !slices.Equal(liveIn(start, everywhere), liveIn(u, everywhere)) {
				t.Errorf("%v: wrong cells in a soup of %v", engine, size)
			}
		}
	}
}

// patchwork returns a tree of few squares that has very many once it is moved by a cell.
func patchwork(t *testing.T) *patterns.Pattern {
	const side, across = 16, 128
	var patches [32]life.Points
	for i := range patches {
		patches[i] = liveIn(soup(side, side, uint64(i), 0.2), everywhere)
	}
	u, random := from(t, life.Points{}, nil), rand.New(rand.NewPCG(1, 0))
	for i := range across * across {
		must(t, u.Stamp(patches[random.IntN(len(patches))], side*(i%across), side*(i/across)+1))
	}
	return patterns.From(inEngine(t, u, Options{Engine: HashLife}))
}

func TestMovedTreeKeepsToTheLimit(t *testing.T) {
	const limit = 512 << 10
	skipIfShort(t)
	tree := patchwork(t)
	u := from(t, tree, &Options{MaxMemory: limit})
	var err error
	if bytes := allocated(func() { err = u.Stamp(tree, 1, 1) }); !errors.Is(err, ErrMemoryLimit) || bytes > 3*limit {
		t.Errorf("got %v after allocating %d bytes, want the limit of %d", err, bytes, limit)
	}
	same(t, "universe", from(t, tree, nil), u)
}

func TestIdentifyKeepsToTheLimit(t *testing.T) {
	const limit = 4 << 20
	skipIfShort(t)
	u := from(t, soup(2500, 2500, 1, 0.3), &Options{Engine: Tiles, MaxMemory: limit})
	var err error
	if bytes := allocated(func() { _, err = u.Identify(t.Context(), 4) }); !errors.Is(err, ErrMemoryLimit) || bytes > limit/4 {
		t.Errorf("got %v after allocating %d bytes, want the limit of %d", err, bytes, limit)
	}
}

func TestFullTreeHandsOverToTiles(t *testing.T) {
	const limit = 1 << 20
	start := soup(200, 200, 1, 0.4)
	u := from(t, start, &Options{Engine: HashLife, MaxMemory: limit})
	must(t, u.Advance(t.Context(), 256))
	full := u.engine.Bytes()
	u.options.Engine = Auto
	u.change = &engineChange{needed: true}
	must(t, u.Advance(t.Context(), 4))
	if u.inTree() || full < limit/2 || u.engine.Bytes()+u.standby.Bytes() > limit/2 {
		t.Errorf("went from %d bytes to %d and %d", full, u.engine.Bytes(), u.standby.Bytes())
	}
	mustBeCorrect(t, u, start)
}

func TestSmallThingsAllocateLittle(t *testing.T) {
	for _, test := range []struct {
		engine           Engine
		bounds, identify float64
	}{{Tiles, 8, 120}, {HashLife, 24, 400}} {
		u, ctx := inEngine(t, patterns.Glider, Options{Engine: test.engine}), t.Context()
		for name, each := range map[string]struct {
			most float64
			call func()
		}{
			"Bounds":   {test.bounds, func() { u.Bounds() }},
			"Identify": {test.identify, func() { _, _ = u.Identify(ctx, 10) }},
			"Get":      {0, func() { u.Get(1, 0) }},
			"Set":      {0, func() { _ = u.Set(1, 0, 1) }},
		} {
			got := testing.AllocsPerRun(10, func() {
				u.cache.clear()
				each.call()
			})
			if got > each.most {
				t.Errorf("%v: %s makes %v allocations, want at most %v", test.engine, name, got, each.most)
			}
		}
	}
}
