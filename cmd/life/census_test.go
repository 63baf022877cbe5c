package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/life/life/census"
)

// oddCensus has every part that a report can show.
func oddCensus(root string) *census.Result {
	return &census.Result{
		Root:            root,
		Symmetry:        "C1",
		Ranges:          []census.Range{{First: 1, Soups: 2}},
		Objects:         map[string]int64{"xs4_33": 2499, "ov_p30": 1},
		Samples:         map[string][]int64{"xs4_33": {1}, "ov_p30": {1}},
		LongestLived:    []census.Record{{Soup: 1, Lifespan: 1234}},
		Unsettled:       []census.Unsettled{{Soup: 2}},
		UnsettledCounts: map[string]int64{"": 1},
	}
}

func TestARootStaysTextInEveryReport(t *testing.T) {
	result := oddCensus("=<i>\",'\u202e")
	for _, test := range []struct {
		write     func(io.Writer, *census.Result) error
		forbidden string
		wanted    []string
	}{
		{writeCensusTable, "\u202e", []string{"1 in 2,500", "no end found", `'C1:=<i>",'\''�1'  1,234`}},
		{writeCensusCSV, ",=", []string{`,ov_p30,1,0.0004,"C1:=<i>"",'`}},
		{writeCensusPage, "<i>", []string{"=&lt;i&gt;", "too large to draw", "no end found", "1,234 generations"}},
	} {
		var out strings.Builder
		must(t, test.write(&out, result))
		for _, want := range test.wanted {
			if !strings.Contains(out.String(), want) || strings.Contains(out.String(), test.forbidden) {
				t.Errorf("want %q and not %q in:\n%s", want, test.forbidden, &out)
			}
		}
	}
}

func TestReadingACensusAsItWasSaved(t *testing.T) {
	want := oddCensus("k_é")
	var clean bytes.Buffer
	must(t, writeCensusJSON(&clean, want))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean.String())
	must(t, err)
	path := filepath.Join(t.TempDir(), "census.json")
	for _, text := range []string{"\ufeff" + clean.String(), utf16, strings.ReplaceAll(clean.String(), ",", ",\r\n")} {
		must(t, os.WriteFile(path, []byte(text), 0o600))
		got, err := readCensus(path)
		must(t, err)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}

	must(t, os.WriteFile(path, bytes.Repeat(clean.Bytes(), 2), 0o600))
	if _, err := readCensus(path); err == nil {
		t.Error("two censuses in one file were read as one")
	}
}

func TestCensusProgressCountsOnlyNewSoupsInItsRate(t *testing.T) {
	got := censusProgress(500_000, 1_000_000, 20_000, 10*time.Second)
	if want := "500,000 of 1,000,000 soups (50%), 2,000 a second, 4m10s left; Ctrl-C stops here"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
