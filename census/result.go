package census

import (
	"cmp"
	"slices"

	"github.com/life/life"
)

// The lengths at which a result's lists are cut. They are part of the file's format.
const (
	mostSamples   = 10 // for each code
	mostRecords   = 10
	mostUnsettled = 100_000
)

// A Result is what some soups gave. As JSON it is a versioned file, which every later release will read.
//
// Its size follows the number of different objects, and not the number of soups.
type Result struct {
	Root     string
	Rule     life.Rule
	Symmetry Symmetry

	// Ranges has the soups that were counted, in order, with a gap after each range.
	Ranges []Range

	// Objects has a count for each apgcode.
	Objects map[string]int64

	// Samples has, for each apgcode, the numbers of the first ten soups that gave it.
	Samples map[string][]int64

	// LongestLived has the ten soups that took longest to settle, the longest first.
	// Of two with the same lifespan, the lower number comes first.
	LongestLived []Record

	// Unsettled has the soups that grow for ever, or had not settled within a limit of work, in order.
	// They add nothing to Objects. After the first 100,000, only the first ten with each code are listed.
	Unsettled []Unsettled

	// UnsettledCounts says how many unsettled soups have each code, listed or not.
	// Those with no code are under "".
	UnsettledCounts map[string]int64
}

// A Record is a soup with its exact lifespan: the first generation from which it is only its objects.
type Record struct {
	Soup     int64 `json:"soup"`
	Lifespan int   `json:"lifespan"`
}

// An Unsettled is a soup that did not settle.
type Unsettled struct {
	Soup int64  `json:"soup"`
	Code string `json:"code,omitempty"` // Catagolue's "yl…" if its growth is linear, and else empty
}

// Soups returns how many soups were counted, settled or not.
func (r *Result) Soups() int64 { return countSoups(r.Ranges) }

// Gaps returns the soups that were not counted, from soup 0 up to the last that was.
func (r *Result) Gaps() []Range {
	if len(r.Ranges) == 0 {
		return nil
	}
	last := r.Ranges[len(r.Ranges)-1]
	return missing(between(0, last.end()), r.Ranges)
}

// newResult returns a result with no soups. Nothing in it is nil, so its JSON has no null.
func newResult(root string, rule life.Rule, symmetry Symmetry) *Result {
	return &Result{
		Root:            root,
		Rule:            rule,
		Symmetry:        symmetry,
		Ranges:          []Range{},
		Objects:         map[string]int64{},
		Samples:         map[string][]int64{},
		LongestLived:    []Record{},
		Unsettled:       []Unsettled{},
		UnsettledCounts: map[string]int64{},
	}
}

func (r *Result) clone() *Result {
	clone := newResult(r.Root, r.Rule, r.Symmetry)
	clone.add(r)
	return clone
}

// add counts in other soups of the same census, and shares no memory with them afterwards.
// Every list keeps the first entries in an order that has no ties, so the order of adding does not matter.
func (r *Result) add(other *Result) {
	if len(other.Ranges) > 0 {
		r.Ranges = joinRanges(r.Ranges, other.Ranges)
	}
	for code, count := range other.Objects {
		r.addObject(code, count, other.Samples[code])
	}
	for _, record := range other.LongestLived {
		r.addRecord(record)
	}
	for code, count := range other.UnsettledCounts {
		r.UnsettledCounts[code] += count
	}
	r.listUnsettled(other.Unsettled)
	r.cutUnsettled()
}

func (r *Result) addObject(code string, count int64, samples []int64) {
	r.Objects[code] += count
	kept := r.Samples[code]
	for _, number := range samples {
		kept = insertSample(kept, number)
	}
	r.Samples[code] = kept
}

func (r *Result) addRecord(record Record) {
	r.LongestLived = insertCapped(r.LongestLived, record, mostRecords, longestFirst)
}

func longestFirst(a, b Record) int {
	return cmp.Or(cmp.Compare(b.Lifespan, a.Lifespan), cmp.Compare(a.Soup, b.Soup))
}

func insertSample(samples []int64, number int64) []int64 {
	return insertCapped(samples, number, mostSamples, cmp.Compare[int64])
}

// insertCapped puts an entry in a sorted list unless it is there, and keeps only the first most entries.
// It allocates nothing if the list has room for that many.
func insertCapped[T any](list []T, entry T, most int, compare func(a, b T) int) []T {
	i, found := slices.BinarySearchFunc(list, entry, compare)
	if found || i == most {
		return list
	}
	return slices.Insert(list[:min(len(list), most-1)], i, entry)
}

func bySoup(a, b Unsettled) int { return cmp.Compare(a.Soup, b.Soup) }

// listUnsettled puts more soups, which are in order, in the list of those that did not settle.
func (r *Result) listUnsettled(more []Unsettled) {
	if len(more) == 0 {
		return
	}
	firstMoved, _ := slices.BinarySearchFunc(r.Unsettled, more[0], bySoup)
	r.Unsettled = append(r.Unsettled, more...)
	slices.SortFunc(r.Unsettled[firstMoved:], bySoup)
}

// cutUnsettled keeps the first mostUnsettled soups, and after those only the first few with each code,
// so that a rare kind of growth can always be found again.
func (r *Result) cutUnsettled() {
	seen := make(map[string]int)
	kept := r.Unsettled[:0]
	for i, u := range r.Unsettled {
		seen[u.Code]++
		if i < mostUnsettled || seen[u.Code] <= mostSamples {
			kept = append(kept, u)
		}
	}
	r.Unsettled = kept
}
