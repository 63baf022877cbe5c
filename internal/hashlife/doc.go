// Package hashlife runs the unbounded plane by Gosper's HashLife. It is the faster engine on regular patterns.
//
// The cells are a quadtree in which equal squares are kept once. A square of level k has 2^k cells a side:
//
//	level 4    a leaf: 16×16 cells, as bits
//	level 5    a node of four leaves. It fills one window of the kernels, which step it directly.
//	level 6+   a node of four nodes
//
// Nothing outside a square can reach its middle half within 2^(k-2) generations. So each node remembers
// that middle, that many generations on or fewer, as its result. A result is made from those of smaller
// squares (see evolve.go), and a square that turns up again, anywhere or at any time, costs nothing.
//
// Squares are kept in two hash tables (store.go, pool.go). When those are full they grow, or the squares
// that are no longer needed are freed (collect.go). Both can be interrupted (tasks.go), as a jump can (jump.go).
package hashlife
