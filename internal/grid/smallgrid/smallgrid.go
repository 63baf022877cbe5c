// Package smallgrid runs a two-state B/S rule on a torus, or a grid with dead edges, of up to 64 columns.
// It is chosen where there are no ages, and so few rows that package bitgrid would spend most of
// its time on the edges. All generations run in one call of a kernel, and the smallest never leave the registers.
//
// A row is a 64-bit word, and the rows are dealt to the lanes of some vectors in equal bands. With 12
// rows in 4 lanes, the rows above and below are in the same lane, except at the ends of the bands:
//
//	vector 0    y=0  y=3  y=6  y=9
//	vector 1    y=1  y=4  y=7  y=10
//	vector 2    y=2  y=5  y=8  y=11
package smallgrid

import (
	"encoding/binary"
	"unsafe"

	"github.com/life/life/internal/cells/edge"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/rule"
)

const (
	mostColumns = 64
	rowBytes    = 8

	// bitgrid's work on the edges takes about as long as stepping this many vectors.
	edgeVectors = 16

	generationsPerCall = 1 << 12 // keeps a call of assembly brief
)

// An Engine keeps what it has worked out for a rule and a grid, but nothing of any board.
type Engine struct {
	backend kernel.Backend

	spec       rule.Spec
	grid       edge.Grid
	suits      bool
	vectors    int
	polynomial *kernel.Polynomial // nil for Conway's rule
	edges      *kernel.Edges
	rows       []byte // with a vector to spare
}

// New returns an engine that uses a back end.
func New(backend kernel.Backend) Engine { return Engine{backend: backend} }

// Suits gets the engine ready for a rule and a grid, and reports whether it is the fastest for them.
func (e *Engine) Suits(spec *rule.Spec, grid edge.Grid) bool {
	if grid.Width > mostColumns || !grid.Join.Plain() {
		return false
	}
	if e.spec != *spec || e.grid != grid {
		e.spec, e.grid = *spec, grid
		e.suits = e.prepare()
	}
	return e.suits
}

func (e *Engine) prepare() bool {
	width := e.backend.Width()
	lanes := width / rowBytes
	for e.grid.Height%lanes != 0 {
		lanes--
	}
	e.vectors = e.grid.Height / lanes
	inBitgrid := e.backend.RoundUp(e.grid.Width) / width * e.grid.Height / 8
	table, hasTwoStates := e.spec.TwoStateTable()
	if !hasTwoStates || e.vectors > edgeVectors+inBitgrid || e.grid.Height > 2*mostColumns {
		return false
	}
	birth, survival, byCounts := table.Counts()
	if !byCounts {
		return false
	}
	e.polynomial = nil
	if table != rule.Conway {
		e.polynomial = new(kernel.NewPolynomial(birth, survival))
	}
	e.edges = (*kernel.Edges)(unsafe.Pointer(&kernel.Aligned(int(unsafe.Sizeof(kernel.Edges{})))[0]))
	e.edges.Set(e.backend, e.grid.Width, lanes, e.grid.Join == edge.Torus)
	e.rows = kernel.Aligned((e.vectors + 1) * width)
	return true
}

// packed returns the engine's own rows.
func (e *Engine) packed() []byte { return e.rows[:e.vectors*e.backend.Width()] }

// eachRow calls visit with each row of a grid's cells, and its place among the packed ones.
func (e *Engine) eachRow(cells []uint8, visit func(row []uint8, word []byte)) {
	width, size := e.backend.Width(), len(e.packed())
	for lane := 0; len(cells) > 0; lane += rowBytes {
		for at := lane; at < size; at += width {
			visit(cells[:e.grid.Width], e.rows[at:])
			cells = cells[e.grid.Width:]
		}
	}
}

// Pack returns a grid's cells as rows of bits, in memory that the next call of any method reuses.
func (e *Engine) Pack(cells []uint8) []byte {
	e.eachRow(cells, func(row []uint8, word []byte) { binary.LittleEndian.PutUint64(word, kernel.Packed(row)) })
	return e.packed()
}

// Run moves packed rows on by n generations. Equal cells give equal bytes.
func (e *Engine) Run(packed []byte, n int) {
	size, up := copy(e.rows, packed), e.grid.Width-1
	wraps := 0
	if e.grid.Join == edge.Torus {
		wraps = 1
	}
	for ; n > 0; n -= generationsPerCall {
		if e.polynomial == nil {
			e.backend.StepRowsLife(&e.rows[0], size, min(n, generationsPerCall), up, -up, wraps, e.edges)
		} else {
			e.backend.StepRowsCounts(&e.rows[0], size, min(n, generationsPerCall), up, -up, wraps, e.edges, e.polynomial)
		}
	}
	copy(packed, e.rows)
}

// Advance moves a grid's cells on by n generations.
func (e *Engine) Advance(cells []uint8, n int) {
	e.Run(e.Pack(cells), n)
	e.eachRow(cells, func(row []uint8, word []byte) { kernel.Unpack(row, binary.LittleEndian.Uint64(word)) })
}
