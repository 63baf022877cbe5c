package main

import "testing"

func TestPackingJoinsSegmentsThatAreClose(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x01\x02xy"
	const far = "\x00\x41\x80\x20\x0b\x01d" // at 4096
	wasm := header + other + "\x0b\x15\x03" + "\x00\x41\x08\x0b\x02ab" + "\x00\x41\x0c\x0b\x01c" + far
	want := header + other + "\x0b\x12\x02" + "\x00\x41\x08\x0b\x05ab\x00\x00c" + far
	if got, err := packData([]byte(wasm)); string(got) != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if _, err := packData([]byte(wasm[:len(wasm)-1])); err == nil {
		t.Error("a module that is cut short is no error")
	}
}
