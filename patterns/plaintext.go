package patterns

import "strings"

func writePlaintext(w sink, p *Pattern) {
	writeLabelledNotes(w, p, "!")
	box := p.Bounds()
	row := []byte(strings.Repeat(".", max(box.Dx(), 1)) + "\n")
	blank := string(row)
	y := box.Min.Y
	for at := range p.Live(box) {
		for ; y < at.Y; y++ {
			w.bytes(row)
			copy(row, blank)
		}
		row[at.X-box.Min.X] = 'O'
	}
	w.bytes(row)
}
