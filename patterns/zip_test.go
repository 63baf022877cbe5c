package patterns

import (
	"archive/zip"
	"errors"
	"slices"
	"strings"
	"testing"
)

// zipped returns a zip file, given each file's name and then its contents.
func zipped(files ...string) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for file := range slices.Chunk(files, 2) {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: file[0]})
		_, _ = w.Write([]byte(file[1]))
	}
	archive.Close()
	return data.String()
}

func TestZipWithOnePattern(t *testing.T) {
	data := zipped("a/", "", "README", "Open it in Golly.", "run.lua", "o!", "__MACOSX/a/g.rle", "o!", "x.rule", "@RULE x", "a/g.rle.gz", gzipped("bo$2bo$3o!"))
	same(t, gliderPicture, drawn(parsed(t, data)))
}

func TestZipWithSeveralPatterns(t *testing.T) {
	data := zipped("a/one.rle", "o!", "two.txt", "##\n##")
	_, err := Parse(data)
	ambiguity, _ := errors.AsType[*AmbiguityError](err)
	same(t, &AmbiguityError{Field: "Entry", Choices: []string{"a/one.rle", "two.txt"}}, ambiguity)
	for entry, want := range map[string]string{"a/one.rle": "O", "One.rle": "O", "two.txt": "OO OO"} {
		p, err := Decoder{Entry: entry}.Decode(strings.NewReader(data))
		same(t, nil, err)
		same(t, want, drawn(p))
	}
}

func TestZipRefusals(t *testing.T) {
	one := zipped("one.rle", "o!")
	for _, test := range []struct {
		data    string
		decoder Decoder
		says    string
	}{
		{one[:len(one)-5], Decoder{}, "cut short"},
		{one, Decoder{Entry: "two.rle"}, `its patterns are: "one.rle"`},
		{"o!", Decoder{Entry: "one.rle"}, "not a zip"},
		{zipped("run.lua", "o!"), Decoder{}, "no pattern"},
		{zipped("inner.zip", one), Decoder{}, "inside another"},
		{zipped("[Content_Types].xml", ""), Decoder{}, "spreadsheet"},
		{zipped("big.gz", gzipped(strings.Repeat("o", 2000))), Decoder{Limits: Limits{Bytes: 1000}}, "limit on bytes"},
	} {
		if _, err := test.decoder.Decode(strings.NewReader(test.data)); err == nil || !strings.Contains(err.Error(), test.says) {
			t.Errorf("got %v, want %q", err, test.says)
		}
	}
}
