package kernel

// A TreeInput is one cell of a neighbourhood, as the kernels for rule trees take it. They keep an index for each
// cell, which starts at 0. An input adds to the index by its state, and may then replace it from a table.
// The generator knows the order of the fields, and a test checks that.
type TreeInput struct {
	// Offset is how many bytes the input lies after the cell's north-west neighbour.
	Offset int

	// Classes has a byte for each state, in whole groups of 16. TreeShuffles adds it to the index,
	// and TreeGathers multiplies it by Weight first.
	Classes    *byte
	ClassBytes int

	// Next is nil, or gives the new index for each old one. It has NextBytes bytes, in whole groups of 16, for
	// TreeShuffles. For TreeGathers it has 32-bit words, and all indices are below 2¹⁶.
	Next      *byte
	NextBytes int

	// Weight is one number, repeated.
	Weight [8]uint16
}
