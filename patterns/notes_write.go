package patterns

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// maxNoteBytes is the longest line of notes to write. Golly takes the end of a much longer one for cells.
const maxNoteBytes = 8000

// rareLineBreaks end a line for some other programs.
const rareLineBreaks = "\v\f\x1c\x1d\x1e\u0085\u2028\u2029"

// noteLines returns text as lines that are safe to write after a comment's mark.
func noteLines(text string) (lines []string) {
	text = strings.Map(func(c rune) rune {
		if strings.ContainsRune(rareLineBreaks, c) {
			return '\n'
		}
		return c // Map replaces invalid UTF-8
	}, text)
	for at := 0; at < len(text) || len(lines) == 0; {
		var line span
		line, at = lineAt(text, at)
		for len(line.text) > maxNoteBytes {
			cut := maxNoteBytes
			for !utf8.RuneStart(line.text[cut]) {
				cut--
			}
			lines = append(lines, line.text[:cut])
			line = line.from(cut)
		}
		lines = append(lines, line.text)
	}
	return lines
}

// notes returns p's name, author and comments as single lines.
// The later lines of a name or an author become comments.
func (p *Pattern) notes() (name, author string, comments []string) {
	names := noteLines(strings.TrimFunc(p.Name, isBlank))
	authors := noteLines(strings.TrimFunc(p.Author, isBlank))
	comments = slices.Concat(names[1:], authors[1:])
	for _, comment := range p.Comments {
		comments = append(comments, noteLines(comment)...)
	}
	return names[0], authors[0], comments
}

func writeNote(w sink, mark, text string) {
	w.text(strings.TrimRightFunc(mark+text, isBlank) + "\n")
}

// writeTaggedNotes writes the notes as #N, #O and #C lines.
func writeTaggedNotes(w sink, p *Pattern) {
	name, author, comments := p.notes()
	if name != "" {
		writeNote(w, "#N ", name)
	}
	if author != "" {
		writeNote(w, "#O ", author)
	}
	for _, comment := range comments {
		writeNote(w, "#C ", comment)
	}
}

// writeLabelledNotes writes the notes after one mark, with "Name:" and "Author:" to tell them apart.
func writeLabelledNotes(w sink, p *Pattern, mark string) {
	name, author, comments := p.notes()
	for _, field := range [...]struct{ label, value string }{{"Name:", name}, {"Author:", author}, {"Rule:", ""}} {
		startsWithLabel := func(comment string) bool {
			_, ok := span{text: comment}.trimmed().cutPrefix(field.label)
			return ok
		}
		// An empty field keeps a comment that starts with its label from being taken for it.
		if field.value != "" || slices.ContainsFunc(comments, startsWithLabel) {
			writeNote(w, mark+field.label+" ", field.value)
		}
	}
	for _, comment := range comments {
		if mark == "!" && strings.HasPrefix(comment, " ") {
			comment = " " + comment // reading drops one blank after the mark
		}
		writeNote(w, mark, comment)
	}
}
