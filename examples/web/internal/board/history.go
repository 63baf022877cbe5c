package board

import (
	"slices"

	"github.com/life/life/internal/world"
)

const (
	maxUndoEntries  = 500
	maxHistoryBytes = 64 << 20
)

// An undoEntry is a board that Undo can go back to.
type undoEntry struct {
	start        start
	snapshot     world.Snapshot
	prefersPlane bool
}

// A history forgets its oldest entries to stay within the limits, but always has the newest.
type history struct{ entries []undoEntry }

func (h *history) push(entry undoEntry) {
	h.entries = append(h.entries, entry)
	bytes := 0
	for i, kept := range slices.Backward(h.entries) {
		bytes += kept.snapshot.Bytes + kept.start.fileSize
		count := len(h.entries) - i
		if count > maxUndoEntries || count > 1 && bytes > maxHistoryBytes {
			h.entries = slices.Delete(h.entries, 0, i+1)
			return
		}
	}
}

// Remember marks the present board as a place for Undo to come back to.
func (b *Board) Remember() {
	snapshot, err := b.world.Snapshot()
	if err != nil {
		b.history = history{}
		b.notice = "This cannot be undone: " + err.Error()
		return
	}
	b.history.push(undoEntry{b.start, snapshot, b.prefersPlane})
}

// Undo goes back to the latest board remembered, if there is one.
func (b *Board) Undo() error {
	last := len(b.history.entries) - 1
	if last < 0 {
		return nil
	}
	entry := b.history.entries[last]
	w, err := entry.snapshot.Restore()
	if err != nil {
		return err
	}
	b.history.entries = slices.Delete(b.history.entries, last, last+1)
	sameScene := entry.start.pattern == b.start.pattern && entry.start.unbounded == b.start.unbounded
	b.start = entry.start
	b.prefersPlane = entry.prefersPlane
	b.setWorld(w)
	if !sameScene {
		b.fit()
	}
	return b.fillView()
}
