package census

import "slices"

// An objectID stands for an apgcode in one tally, for as long as that tally lives.
type objectID int32

// A tally holds the outcomes of one worker's batch. Soups may be recorded in any order, once each.
// Recording a settled soup allocates nothing, and looks at no string.
type tally struct {
	ids     map[string]objectID
	objects []objectTally // by id
	seen    []objectID    // those that the batch has given, so that emptying the tally skips the rest

	records    []Record // soups with their exact lifespans
	candidates []Record // soups with an upper bound in place of the lifespan
	unsettled  []Unsettled
}

type objectTally struct {
	code    string
	count   int64
	samples []int64
}

func newTally() *tally {
	return &tally{
		ids:        make(map[string]objectID),
		records:    make([]Record, 0, largestBatch),
		candidates: make([]Record, 0, largestBatch),
	}
}

// idOf returns the id for an apgcode. It hashes the code, so a fast caller keeps the id.
func (t *tally) idOf(code string) objectID {
	id, known := t.ids[code]
	if !known {
		id = objectID(len(t.objects))
		t.ids[code] = id
		t.objects = append(t.objects, objectTally{code: code, samples: make([]int64, 0, mostSamples)})
		t.seen = slices.Grow(t.seen, len(t.objects))
	}
	return id
}

// addSettled records a soup with an id for each of its objects, and its exact lifespan.
func (t *tally) addSettled(number int64, objects []objectID, lifespan int) {
	t.addObjects(number, objects)
	t.records = append(t.records, Record{Soup: number, Lifespan: lifespan})
}

// addSettledBy records a soup with an id for each of its objects, and a generation by which it had settled.
// The run finds the exact lifespan later, and only if that bound could enter the list of records.
func (t *tally) addSettledBy(number int64, objects []objectID, generation int) {
	t.addObjects(number, objects)
	t.candidates = append(t.candidates, Record{Soup: number, Lifespan: generation})
}

func (t *tally) addObjects(number int64, objects []objectID) {
	for _, id := range objects {
		object := &t.objects[id]
		if object.count == 0 {
			t.seen = append(t.seen, id)
		}
		object.count++
		if len(object.samples) < mostSamples || number < object.samples[mostSamples-1] {
			object.samples = insertSample(object.samples, number)
		}
	}
}

// addUnsettled records a soup that did not settle, with its code if its growth is linear.
func (t *tally) addUnsettled(number int64, code string) {
	t.unsettled = append(t.unsettled, Unsettled{Soup: number, Code: code})
}

// addTo counts a finished batch into a result, all but its candidates.
func (t *tally) addTo(r *Result, batch Range) {
	r.Ranges = joinRanges(r.Ranges, []Range{batch})
	for _, id := range t.seen {
		object := &t.objects[id]
		r.addObject(object.code, object.count, object.samples)
	}
	for _, record := range t.records {
		r.addRecord(record)
	}
	for _, u := range t.unsettled {
		r.UnsettledCounts[u.Code]++
	}
	slices.SortFunc(t.unsettled, bySoup)
	r.listUnsettled(t.unsettled)
	if len(r.Unsettled) > 2*mostUnsettled { // cutting is too slow for every batch, and each round ends with it
		r.cutUnsettled()
	}
}

// reset empties the tally for another batch. Ids stay as they are.
func (t *tally) reset() {
	for _, id := range t.seen {
		object := &t.objects[id]
		object.count = 0
		object.samples = object.samples[:0]
	}
	t.seen = t.seen[:0]
	t.records = t.records[:0]
	t.candidates = t.candidates[:0]
	t.unsettled = t.unsettled[:0]
}
