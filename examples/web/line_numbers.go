package main

import (
	"bytes"
	"encoding/binary"
)

// A Go program describes its functions to the runtime in a table that no linker flag leaves out. This is as much
// of its layout as is needed here, from runtime/symtab.go. A later layout has another first word, and is left alone.
//
//	header ─┬─► sequences: each says how some value changes along a function's code
//	        └─► index ──► functions ──► sequences
const (
	tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// In the header, in words of 8 bytes:
	functionCountAt, sequencesAt, indexAt = 8, 56, 64
	// In the index:
	entryBytes, functionAt = 8, 4
	// In a function, in words of 4 bytes. The other sequences are those that the garbage collector needs.
	stackSizesAt, filesAt, linesAt, otherCountAt, firstLineAt, othersAt = 16, 20, 24, 28, 36, 44
)

// blankLineNumbers overwrites the files and line numbers in a program's data with zeros, which cost nothing
// after gzip. Only the text of a crash uses them, and that still names each function.
func blankLineNumbers(data []byte) {
	start := bytes.Index(data, []byte(tableStart))
	if start < 0 {
		return
	}
	table := data[start:]
	inHeader := func(at int) int { return int(binary.LittleEndian.Uint64(table[at:])) }
	word := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	sequences, index := table[inHeader(sequencesAt):inHeader(indexAt)], table[inHeader(indexAt):]

	// Equal sequences are stored once, so all are blanked, and those that are needed are put back.
	original := bytes.Clone(sequences)
	clear(sequences)
	keep := func(at int) { copy(sequences[at:], firstSequence(original[at:])) }
	for i := range inHeader(functionCountAt) {
		function := index[word(index, i*entryBytes+functionAt):]
		keep(word(function, stackSizesAt))
		for other := range word(function, otherCountAt) {
			keep(word(function, othersAt+4*other))
		}
		for _, at := range []int{filesAt, linesAt, firstLineAt} {
			binary.LittleEndian.PutUint32(function[at:], 0)
		}
	}
}

// firstSequence returns the sequence that data begins with: pairs of varints, until a later pair would begin with 0.
func firstSequence(data []byte) []byte {
	length := 0
	for numbers := 0; length < len(data); numbers++ {
		number, size := binary.Uvarint(data[length:])
		if size <= 0 || number == 0 && numbers > 0 && numbers%2 == 0 {
			break
		}
		length += size
	}
	return data[:length]
}
