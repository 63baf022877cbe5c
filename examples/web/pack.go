package main

import (
	"encoding/binary"
	"errors"
)

// The parts of the WebAssembly format that packing needs. A module is a header and then sections:
//
//	section:       id, size, content
//	data section:  count, segments
//	segment:       0, i32.const, address, end, size, bytes
const (
	headerBytes   = 8
	dataSection   = 11
	segmentStart  = "\x00\x41"
	endOfAddress  = 0x0b
	shortestSplit = 1024 // zeros that are worth ending a segment for
)

var errStrangeWasm = errors.New("the wasm is not laid out as expected")

// packData returns the same program with less for debugging, and its data in a few segments. Go's linker ends a segment at each short run
// of zeros, and the addresses of 100,000 segments compress far worse than those zeros do.
func packData(wasm []byte) ([]byte, error) {
	r := reader{rest: wasm}
	packed := append([]byte(nil), r.bytes(headerBytes)...)
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		content := r.bytes(r.number())
		if id == dataSection {
			segments, ok := joinedSegments(content)
			if !ok {
				return nil, errStrangeWasm
			}
			for _, s := range segments {
				blankDebugTables(s.bytes)
			}
			content = dataSectionOf(segments)
		}
		packed = binary.AppendUvarint(packed, uint64(id))
		packed = binary.AppendUvarint(packed, uint64(len(content)))
		packed = append(packed, content...)
	}
	if r.failed {
		return nil, errStrangeWasm
	}
	return packed, nil
}

// A segment is some of the memory that a program starts with. The rest is zero.
type segment struct {
	address     int
	addressCode []byte // as it was written
	bytes       []byte
}

// joinedSegments reads a data section, and joins each segment to the one before if it follows closely.
func joinedSegments(section []byte) (segments []*segment, ok bool) {
	r := reader{rest: section}
	var last *segment
	for range r.number() {
		if string(r.bytes(len(segmentStart))) != segmentStart {
			return nil, false
		}
		before := r.rest
		next := &segment{address: r.number()} // it is signed, but never negative
		next.addressCode = before[:len(before)-len(r.rest)]
		if r.number() != endOfAddress {
			return nil, false
		}
		next.bytes = r.bytes(r.number())

		gap := shortestSplit
		if last != nil {
			gap = next.address - last.address - len(last.bytes)
		}
		if gap >= 0 && gap < shortestSplit {
			last.bytes = append(last.bytes, make([]byte, gap)...)
			last.bytes = append(last.bytes, next.bytes...)
		} else {
			last = next
			segments = append(segments, next)
		}
	}
	return segments, !r.failed
}

func dataSectionOf(segments []*segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = append(section, segmentStart...)
		section = append(section, s.addressCode...)
		section = append(section, endOfAddress)
		section = binary.AppendUvarint(section, uint64(len(s.bytes)))
		section = append(section, s.bytes...)
	}
	return section
}

// A reader takes bytes and numbers off the front of a module. Past the end it fails, and gives zeros.
type reader struct {
	rest   []byte
	failed bool
}

// bytes returns a slice with no spare capacity, so that appending to it leaves the module alone.
func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.failed = true
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.bytes(size)
	return int(n)
}
