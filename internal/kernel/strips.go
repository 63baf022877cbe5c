package kernel

// The types of the soups' kernels. A strip is a column of tiles in one run of memory, so a piece of it
// can start and end at any band. The strip to the east follows it.
//
// A stack is a window of any height. It holds pieces end to end, each with four cells of what is around it:
//
//	    strips              stack
//	│    │    │    │      ┌────────┐
//	│ aa │    │    │      │ ┌────┐ │
//	│ aa │ bb │    │      │ │ aa │ │
//	│    │    │    │      │ │ aa │ │
//	                      │ └────┘ │
//	                      │ ┌────┐ │
//	                      │ │ bb │ │
//	                      │ └────┘ │
//	                      └────────┘

// A Band is four rows. In a strip they are like those of [TileRows], and in a stack like those of a [Window].
type Band [16]byte

const (
	// StripBands is the height of a strip.
	StripBands = 5 * 64

	// PieceBands is the most bands in a piece, and is the height of a window.
	PieceBands = 8

	// StackSlack is how many bands the kernels may touch past the end of a stack.
	StackSlack = 3 * PieceBands
)

// A Piece is some bands of a strip, one under the other.
type Piece struct {
	Band  uint32 // the index of the first, among those of all strips
	Place uint32 // the index in the stack of the margin above that
	Bands uint32 // how many there are
}
