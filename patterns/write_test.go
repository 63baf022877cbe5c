package patterns

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life"
)

// heldBy returns what is left of p once it has been written in a format.
func heldBy(p *Pattern, f Format) *Pattern {
	held := From(p)
	if f == Plaintext {
		held = From(life.Move(p, -p.Bounds().Min.X, -p.Bounds().Min.Y))
	}
	if f == Plaintext || f == Life106 {
		held.Generation = nil
	}
	held.Name, held.Author, held.Comments = p.notes()
	held.Name, held.Author = strings.TrimRightFunc(held.Name, isBlank), strings.TrimRightFunc(held.Author, isBlank)
	for i, comment := range held.Comments {
		held.Comments[i] = strings.TrimRightFunc(comment, isBlank)
	}
	return held
}

func TestWriteKeepsNotesOutOfTheCells(t *testing.T) {
	long := strings.Repeat("é", maxNoteBytes/2)
	for _, f := range allFormats {
		p := parsed(t, "bo$2bo$3o!")
		p.Name = "two\r\nlines"
		p.Comments = []string{"a\n3o!\rx = 1, y = 1\u2028OO", "", "  indented", "Author: nobody", "Rule: B2/S", "XRLE Pos=5,5", "Life 1.05", "\xff", long + "oo"}
		want := From(p)
		want.Name = "two"
		want.Comments = []string{"lines", "a", "3o!", "x = 1, y = 1", "OO", "", "  indented", "Author: nobody", "Rule: B2/S", "XRLE Pos=5,5", "Life 1.05", "\ufffd", long, "oo"}
		got := parsed(t, written(t, p, f))
		same(t, want.Comments, got.Comments)
		same(t, want, got)
	}
}

func TestWriteSaysWhatAFormatCannotHold(t *testing.T) {
	for _, f := range []Format{Plaintext, Life106} {
		for _, rule := range []string{"B36/S23", "/2/3", ":T8,8"} {
			var out strings.Builder
			err := Write(&out, parsed(t, "#r "+strings.Replace(rule, ":", "Life:", 1)+"\no!"), f)
			if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), rule) || out.Len() > 0 {
				t.Errorf("%v, %s: got %v and %q", f, rule, err, out.String())
			}
		}
	}
	if err := Write(io.Discard, &Pattern{}, Format(9)); err == nil {
		t.Error("an unknown format was written")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteReportsTheWritersError(t *testing.T) {
	for _, f := range allFormats {
		if err := Write(fullDisk{}, parsed(t, "o!"), f); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%v: got %v", f, err)
		}
	}
}

func TestRLELinesAreShortAndEndWithATag(t *testing.T) {
	text := written(t, parsed(t, "x = 0, y = 0, rule = /2/256\n"+strings.Repeat("12yO345.pA", 200)+"!"), RLE)
	for line := range strings.Lines(text[strings.IndexByte(text, '\n')+1:]) {
		if len(line) > 71 || !strings.ContainsAny(line[len(line)-2:], "O.A!") {
			t.Errorf("bad line %q", line)
		}
	}
}

func TestFormatOf(t *testing.T) {
	for name, want := range map[string][]any{
		"a.b/c.RLE": {RLE, true}, "a.cells": {Plaintext, true}, "a.lif": {Life106, true}, "a.mc": {Macrocell, true},
		"a.mc.gz": {Format(0), false}, "rle": {Format(0), false},
	} {
		f, ok := FormatOf(name)
		same(t, want, []any{f, ok})
	}
}

// The files in testdata were written by the first release. They must never be changed:
// every later release has to read them, and to write the same patterns the same way.
func TestFilesOfTheFirstRelease(t *testing.T) {
	const huge = "1267650600228229401496703205376"
	for name, want := range map[string][]string{
		"glider.rle":   {gliderPicture, "(-70,9)", "B3/S23", huge},
		"glider.cells": {gliderPicture, "(0,0)", "B3/S23", "0"},
		"glider.lif":   {gliderPicture, "(-70,9)", "B3/S23", "0"},
		"glider.mc":    {gliderPicture, "(-70,9)", "B3/S23", huge},
		"states.rle":   {"O23 ... 3.O", "(-4,2)", "345/2/4:K12*,10", "7"},
		"states.mc":    {"O23 ... 3.O", "(-4,2)", "345/2/4:K12*,10", "7"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			p, err := Load(path)
			if err != nil {
				t.Fatal(err)
			}
			same(t, want, []string{drawn(p), p.Bounds().Min.String(), p.Rule.String() + p.Surface.String(), p.Generation.String()})
			same(t, []any{"Sample", "The life authors", []string{"Written by the first release.", "", "Ünïcode too."}}, []any{p.Name, p.Author, p.Comments})
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			f, _ := FormatOf(name)
			same(t, string(text), written(t, p, f))
		})
	}
}

func TestGollyReadsWhatWeWrite(t *testing.T) {
	if _, err := exec.LookPath("bgolly"); err != nil || testing.Short() {
		t.Skip("needs bgolly")
	}
	for _, test := range []struct {
		text, algorithm string
		formats         []Format
	}{
		{"#CXRLE Pos=-70,9\n#N Name\n#C 3o$\n#C " + strings.Repeat("o", 30000) + "\nbo70bo$2bo3$3o!", "HashLife", allFormats},
		{"#CXRLE Pos=-4,2 Gen=7\n#O Ann\nx = 0, y = 0, rule = 345/2/40:T12,10\nABC2$CpAA!", "Generations", []Format{RLE, Macrocell}},
		{"#CXRLE Pos=-4,2\nx = 0, y = 0, rule = Fall:P12,10\nAB$2.B!\n" + fallRule, "RuleLoader", []Format{RLE, Macrocell}},
		{"#CXRLE Pos=-4,2\nx = 0, y = 0, rule = Dots\n2o$3bo!\n" + dotsRule, "RuleLoader", []Format{RLE, Macrocell}},
	} {
		for _, f := range test.formats {
			p := parsed(t, test.text)
			in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out.mc")
			if err := os.WriteFile(in, []byte(written(t, p, f)), 0o666); err != nil {
				t.Fatal(err)
			}
			rules := filepath.Dir(out) + string(filepath.Separator)
			if rule := p.NamedRule().written(); rule.file != "" {
				writeFile(t, rules+rule.name+".rule", rule.file)
			}
			if said, err := exec.Command("bgolly", "-s", rules, "-a", test.algorithm, "-m", "0", "-o", out, in).CombinedOutput(); err != nil {
				t.Fatalf("%v: %v: %s", f, err, said)
			}
			got, err := Load(out)
			if err != nil {
				t.Fatal(err)
			}
			want := heldBy(p, f)
			same(t, []any{f, cellsIn(want, everywhere), want.Rule, want.Surface, want.generation().String()},
				[]any{f, cellsIn(got, everywhere), got.Rule, got.Surface, got.Generation.String()})
		}
	}
}
