package ships

import (
	"container/heap"
	"slices"
)

// A review is the time from which no pass may start until a body has been looked at.
type review struct {
	time int64
	body ID
}

// A queue has one review for each body, in a heap with the earliest first.
type queue struct {
	heap    []review
	indices []uint32 // in the heap, by ID
}

func (q *queue) firstTime() int64 {
	if len(q.heap) == 0 {
		return never
	}
	return q.heap[0].time
}

func (q *queue) add(i ID, time int64) {
	for int(i) >= len(q.indices) {
		q.indices = append(q.indices, 0)
	}
	q.indices[i] = uint32(len(q.heap))
	q.heap = append(q.heap, review{body: i})
	q.set(i, time)
}

func (q *queue) set(i ID, time int64) {
	index := int(q.indices[i])
	q.heap[index].time = time
	heap.Fix(q, index)
}

func (q *queue) setAll(timeOf func(ID) int64) {
	for index := range q.heap {
		q.heap[index].time = timeOf(q.heap[index].body)
	}
	heap.Init(q)
}

func (q *queue) remove(i ID) { heap.Remove(q, int(q.indices[i])) }

func (q *queue) clone() queue { return queue{slices.Clone(q.heap), slices.Clone(q.indices)} }

// Len and the methods below make a queue a [heap.Interface]. Push and Pop pass no values, since those would be allocated.
func (q *queue) Len() int           { return len(q.heap) }
func (q *queue) Less(a, b int) bool { return q.heap[a].time < q.heap[b].time }
func (q *queue) Push(any)           { panic("ships: use add") }

func (q *queue) Pop() any {
	q.heap = q.heap[:len(q.heap)-1]
	return nil
}

func (q *queue) Swap(a, b int) {
	q.heap[a], q.heap[b] = q.heap[b], q.heap[a]
	q.indices[q.heap[a].body] = uint32(a)
	q.indices[q.heap[b].body] = uint32(b)
}
