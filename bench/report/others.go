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

func measureTiles(o options) (blocks, error) {
	r, err := suite{pkg: "./bench", pattern: "Plane(Threads|Steps)$"}.run(o)
	if err != nil {
		return nil, err
	}
	t := newTable("Speed of", "to that of", "×")
	compare := func(label, to string, a, b *benchmark) { t.row(label, to, ratio(b, a, "sec/op")) }
	soups := map[string]string{"life": "Life", "generations": "Star Wars", "range": "Bosco's rule"}
	for _, b := range r.benchmarks {
		if rule, threads := b.parts["rule"], b.parts["threads"]; b.kind == "PlaneThreads" && threads != "1" {
			label := soups[rule] + ", " + spelled(b.parts["size"]) + " soup, " + threads + " threads"
			compare(label, "one", b, r.find(b.kind, "rule="+rule))
		}
	}
	for _, ash := range r.values("ash") {
		find := func(steps string) *benchmark { return r.find("PlaneSteps", "ash="+ash, "steps="+steps) }
		compare("Advance(17), 30,000 "+ash+" and a glider", "Advance(16)", find("17,17"), find("16,16"))
		compare("Advance(3) and (4) in turn, the same", "Advance(4)", find("3,4"), find("4,4"))
	}
	return blocks{"tiles": t.with(r.method())}, nil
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
