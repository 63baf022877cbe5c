package main

import "cmp"

func measureUniverse(o options) (blocks, error) {
	r, err := suite{pkg: "./bench", pattern: "Universe$"}.run(o)
	if err != nil {
		return nil, err
	}
	t := newTable("Pattern", "Calls of Advance", "Generations in each", "ms")
	for _, b := range r.benchmarks {
		t.row(b.parts["pattern"], b.parts["calls"], b.parts["gens"], 1000*b.median("sec/op"))
	}
	return blocks{"universe": t.with(r.method())}, nil
}

// textLabels describes the texts that the benchmarks of package patterns read.
var textLabels = map[string]string{
	"RLE":           "RLE, a soup",
	"RLE-uncounted": "RLE, a soup with no counts",
	"RLE-sparse":    "RLE, small clumps at random distances",
	"RLE-states":    "RLE, four states",
	"plaintext":     "Plaintext, a soup",
	"Life106":       "Life 1.06, a soup",
	"macrocell":     "Macrocell, a soup",
}

func measureReading(o options) (blocks, error) {
	r, err := suite{pkg: "./patterns", pattern: "BenchmarkRead$", benchtime: "3x"}.run(o)
	if err != nil {
		return nil, err
	}
	t := newTable("Text", "MB/s at 4 MB", "MB/s at 40 MB", "Bytes allocated per byte of text, at 40 MB")
	for _, format := range r.values("format") {
		short := r.find("Read", "format="+format, "size=4MB")
		long := r.find("Read", "format="+format, "size=40MB")
		textBytes := long.median("B/s") * long.median("sec/op")
		t.row(cmp.Or(textLabels[format], format), short.median("B/s")/1e6, long.median("B/s")/1e6, long.median("B/op")/textBytes)
	}
	return blocks{"reading": t.with(r.method())}, nil
}
