package patterns

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func FuzzRLE(f *testing.F)         { fuzzReader(f, "RLE") }
func FuzzPlaintext(f *testing.F)   { fuzzReader(f, "plaintext") }
func FuzzPicture(f *testing.F)     { fuzzReader(f, "picture") }
func FuzzPaste(f *testing.F)       { fuzzReader(f, "paste") }
func FuzzLife105(f *testing.F)     { fuzzReader(f, "Life 1.05") }
func FuzzCoordinates(f *testing.F) { fuzzReader(f, "Life 1.06", "list", "JSON") }
func FuzzMacrocell(f *testing.F)   { fuzzReader(f, "macrocell") }
func FuzzMCell(f *testing.F)       { fuzzReader(f, "MCell") }
func FuzzOwnTable(f *testing.F)    { fuzzReader(f, "table") }
func FuzzApgcode(f *testing.F)     { fuzzReader(f, "apgcode") }

func FuzzErrors(f *testing.F) {
	for _, test := range slices.Concat(unreadable, unreadableBoards) {
		f.Add(test.text)
	}
	f.Add(gzipped("3o!"))
	f.Add(zipped("a.rle", "3o!", "README", "A blinker"))
	f.Fuzz(checkRoundTrips)
}

// fuzzReader starts from the readable texts whose names start with one of the prefixes.
func fuzzReader(f *testing.F, prefixes ...string) {
	for _, test := range slices.Concat(readable, readableBoards) {
		for _, prefix := range prefixes {
			if strings.HasPrefix(test.name, prefix) {
				f.Add(test.text)
			}
		}
	}
	f.Fuzz(checkRoundTrips)
}

func checkRoundTrips(t *testing.T, text string) {
	p, err := Decoder{Limits: Limits{Bytes: 1 << 16, Cells: 1 << 12}}.Decode(strings.NewReader(text))
	_, malformed := errors.AsType[*ParseError](err)
	if _, tooLarge := errors.AsType[*LimitError](err); err != nil && !malformed && !tooLarge && !strings.HasPrefix(text, gzipSignature) && !isZip(text) {
		t.Fatalf("an error with no type: %v", err)
	}
	if err != nil {
		return
	}
	same(t, p, throughJSON(t, p))
	for _, f := range allFormats {
		var out strings.Builder
		err := Write(&out, p, f)
		if _, tooLarge := errors.AsType[*LimitError](err); f != Macrocell && (tooLarge || errors.Is(err, errors.ErrUnsupported)) {
			continue
		}
		if err != nil {
			t.Fatalf("%v: %v", f, err)
		}
		if !heldBy(p, f).Equal(parsed(t, out.String())) {
			t.Fatalf("%v does not give the same pattern back:\n%q", f, out.String())
		}
	}
}
