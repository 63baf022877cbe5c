package bitgrid

import (
	"math"
	"unsafe"

	"github.com/life/life/internal/edge"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/parallel"
)

// margin is the columns that a panel borrows on each side, and so the most generations in a pass.
const margin = 64

// bands is how many a grid is cut into: one for each bit of a byte.
const bands = 8

// minWidth is the narrowest vector.
const minWidth = 8

// stripRows is the most rows in one call of a kernel. It goes down a column of vectors, which should
// be long enough to repay its start, and still be in the first-level cache for the next.
const stripRows = 48

// Tests lower these sizes.
var (
	panelWidth       = 3072      // a grid half as wide again is cut
	columnsPerThread = 384       // at least, since each also steps its margins
	stripBytes       = 128 << 10 // of one plane; a few fit the second-level cache
	// The least work that repays waking a thread, in cells times generations of a pass.
	updatesPerThread = 1 << 26
)

// A layout is how a grid is cut up.
type layout struct {
	grid        edge.Grid
	backend     kernel.Backend
	threads     int
	longestPass int // in generations

	rows    int // in a band
	lastRow int // where the grid's last row is,
	lastBit int // and in which band
}

// repaysPacking reports whether n generations save more time than packing and unpacking take.
// It errs on the side of stepping bytes. BenchmarkAdvanceFew in package bench shows both.
func repaysPacking(grid edge.Grid, aged bool, n int) bool {
	const shortSide = 256 // below this, the work at the ends of rows and columns tells
	breakEven := 3
	minHeight := bands / 2 // in a lower grid, most bits of a byte are idle
	if aged {
		breakEven *= 2
	}
	if grid.Width < shortSide {
		breakEven *= 2
	}
	if !grid.Join.Plain() {
		// The rim is copied bit by bit, and is a large part of a low grid.
		breakEven = breakEven * 3 / 2
		minHeight = 48
		if grid.Height < shortSide {
			breakEven *= 3
		}
	}
	return grid.Width >= minWidth && grid.Height >= minHeight && n >= breakEven
}

// tooThin reports whether padding would make the scratch space far larger than that of a square of as many cells.
func tooThin(grid edge.Grid, aged bool, n int) bool {
	const smallScratch, mostBytesPerCell = 16 << 20, 6
	planes := 2
	if aged {
		planes = planesToCount(min(n, math.MaxUint16))
	}
	width, height := int64(grid.Width), int64(grid.Height)
	rows := (height+bands-1)/bands + 2
	scratch := int64(planes) * rows * int64(strideFor(backendFor(grid), grid.Width))
	if !grid.Join.Plain() {
		scratch += int64(unsafe.Sizeof(rimCell{})) * 2 * (width + height)
	}
	return scratch > max(smallScratch, mostBytesPerCell*width*height)
}

// backendFor avoids wide vectors on a narrow grid, where they would mostly hold padding.
func backendFor(grid edge.Grid) kernel.Backend {
	return kernel.Active.Within(2 * min(grid.Width, kernel.MaxWidth))
}

// layOut cuts the grid into bands and panels. It keeps the old panels if the layout is as before.
func (e *Engine) layOut(grid edge.Grid) {
	l := layout{grid: grid, backend: backendFor(grid), threads: 1, longestPass: margin}
	l.rows = (grid.Height + bands - 1) / bands
	l.lastBit, l.lastRow = (grid.Height-1)/l.rows, (grid.Height-1)%l.rows
	panels := 1
	if grid.Join.Plain() {
		worth := grid.Width * grid.Height / (updatesPerThread / margin)
		l.threads = parallel.Threads(min(worth, grid.Width/columnsPerThread))
		panelsPerThread := max(1, (grid.Width/l.threads+panelWidth/2)/panelWidth)
		panels = panelsPerThread * l.threads
	}
	if panels == 1 {
		// The rows near a band's ends, twice as many as the pass is long, gain least from the cache.
		const shortestPass, rowsPerGeneration = 16, 8
		l.longestPass = min(max(l.rows/rowsPerGeneration, shortestPass), margin)
	}
	if l != e.layout {
		e.layout = l
		e.cutPanels(panels)
	}
}

func (e *Engine) cutPanels(panels int) {
	// Every cut is between whole vectors, which leaves at most one ragged end for slow code.
	const unit = kernel.MaxWidth
	cut := func(i int) int {
		if i == panels {
			return e.grid.Width
		}
		return int(int64(e.grid.Width/unit)*int64(i)/int64(panels)) * unit
	}
	ring := panels > 1 && e.grid.Join == edge.Torus
	e.panels = make([]panel, panels)
	for i := range e.panels {
		p := &e.panels[i]
		p.layout = &e.layout
		p.x, p.own = cut(i), cut(i+1)-cut(i)
		if i > 0 || ring {
			p.west = &e.panels[(i+panels-1)%panels]
		}
		if i+1 < panels || ring {
			p.east = &e.panels[(i+1)%panels]
		}
		p.allocate()
	}
}
