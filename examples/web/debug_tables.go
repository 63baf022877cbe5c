package main

import (
	"bytes"
	"encoding/binary"
)

// A Go program describes its functions to the runtime in a table that no linker flag leaves out. This is as much
// of its layout as is needed here, from runtime/symtab.go. A later layout has another first word, and is left alone.
//
//	header ─┬─► names of functions, and then of files
//	        ├─► sequences: each says how some value changes along a function's code
//	        └─► index ──► functions ──► a name, and sequences
const (
	tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// In the header, in words of 8 bytes:
	functionCountAt, namesAt, fileNamesAt, sequencesAt, indexAt = 8, 32, 40, 56, 64
	// In the index:
	entryBytes, functionAt = 8, 4
	// In a function, in words of 4 bytes.
	nameAt, stackSizesAt, filesAt, linesAt, otherCountAt, firstLineAt, othersAt = 4, 16, 20, 24, 28, 36, 44
	// Among a function's other sequences: where a signal may interrupt it, and which arguments a crash prints.
	unsafePoints, liveArguments = 0, 3
)

// blankDebugTables overwrites with zeros, which cost nothing after gzip, the parts of a program's data that
// only signals and stack traces use. Wasm has no signals, and a crash still prints its message.
func blankDebugTables(data []byte) {
	start := bytes.Index(data, []byte(tableStart))
	if start < 0 {
		return
	}
	table := data[start:]
	inHeader := func(at int) int { return int(binary.LittleEndian.Uint64(table[at:])) }
	word := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	sequences, index := table[inHeader(sequencesAt):inHeader(indexAt)], table[inHeader(indexAt):]

	names := table[inHeader(namesAt):inHeader(fileNamesAt)]
	for name := range bytes.SplitSeq(names, []byte{0}) {
		if !bytes.HasPrefix(name, []byte("runtime.")) && !bytes.HasPrefix(name, []byte("reflect.")) { // the runtime reads those
			clear(name)
		}
	}

	// Equal sequences are stored once, so all are blanked, and those that are needed are put back.
	original := bytes.Clone(sequences)
	clear(sequences)
	keep := func(at int) { copy(sequences[at:], firstSequence(original[at:])) }
	for i := range inHeader(functionCountAt) {
		function := index[word(index, i*entryBytes+functionAt):]
		if names[word(function, nameAt)] == 0 {
			clear(function[nameAt:][:4]) // the first name is blank too
		}
		keep(word(function, stackSizesAt))
		for other := range word(function, otherCountAt) {
			if at := othersAt + 4*other; other == unsafePoints || other == liveArguments {
				clear(function[at:][:4])
			} else {
				keep(word(function, at))
			}
		}
		for _, at := range []int{filesAt, linesAt, firstLineAt} {
			clear(function[at:][:4])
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
