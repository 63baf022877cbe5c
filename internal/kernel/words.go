package kernel

import (
	"math/bits"
	"unsafe"
)

// Ones has 1 in every byte. Multiplying by it repeats a byte across a word.
const Ones = 0x0101010101010101

// Flags turns every byte of a word but 0 into 1.
func Flags(word uint64) uint64 {
	const low = 0x7f * Ones
	// The sum carries into a byte's top bit if any of its lower bits is set.
	return ((word&low + low) | word) >> 7 & Ones
}

// Aligned returns n zero bytes that start on a cache line. Tests swap in memory between guard pages.
var Aligned = func(n int) []byte {
	buffer := make([]byte, n+MaxWidth)
	toNextLine := -uintptr(unsafe.Pointer(&buffer[0])) % MaxWidth
	return buffer[toNextLine:][:n]
}

func rotate(word, count uint64) uint64 { return bits.RotateLeft64(word, int(count)) }
