package patterns

import (
	"strings"
	"unicode"
)

// This file finds a pattern in what comes along when it is pasted: prose, quotation marks and markup.
// Marks are overwritten with blanks, not cut out, so that errors still give the right line and column.

// isFence reports whether a line only opens or closes a block of code in a forum post or a chat message.
func isFence(line span) bool {
	switch {
	case line.startsWith('`'):
		language, ok := line.cutPrefix("```")
		return ok && language.skip(isLetter).text == ""
	case line.startsWith('['), line.startsWith('<'):
		for _, tag := range [...]string{"[code]", "[/code]", "<pre>", "</pre>"} {
			if strings.EqualFold(line.text, tag) {
				return true
			}
		}
	}
	return false
}

// withoutMarkup drops what opens a block of code at the start of a line.
func withoutMarkup(line span) span {
	line, _ = line.cutPrefix("[code]")
	for line.startsWith('`') {
		line = line.from(1)
	}
	return line
}

// noteInMarkup returns the # line that starts a block of code in mid-line, as in "Try [code]#N Glider".
func noteInMarkup(line span) (note span, ok bool) {
	for _, opening := range [...]string{"[code]#", "<pre>#", "<code>#", "`#"} {
		if i := strings.Index(line.text, opening); i >= 0 {
			return line.from(i + len(opening) - len("#")), true
		}
	}
	return span{}, false
}

// quoteMarks start the lines of a quoted message. The second is the first in HTML.
var quoteMarks = []string{">", "&gt;"}

func isQuoted(line span) bool {
	return strings.HasPrefix(line.text, quoteMarks[0]) || strings.HasPrefix(line.text, quoteMarks[1])
}

func withoutQuoteMarks(text string) string { return withoutLineMarks(text, quoteMarks...) }

// withoutLineMarks blanks out the marks wherever they start a line, however many deep.
func withoutLineMarks(text string, marks ...string) string {
	blanked := []byte(text)
	for at := 0; at < len(text); {
		var line span
		line, at = lineAt(text, at)
		for found := true; found; {
			found = false
			line = line.skip(isBlank)
			for _, mark := range marks {
				if strings.HasPrefix(line.text, mark) {
					blankOut(blanked[line.at : line.at+len(mark)])
					line = line.from(len(mark))
					found = true
				}
			}
		}
	}
	return string(blanked)
}

// blankOut overwrites all but the line breaks.
func blankOut(text []byte) {
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = ' '
		}
	}
}

// headerIn returns the RLE header that a line is or ends with. After prose, "x = 5, y = 9" may be
// prose too, so there it counts only if cells follow.
func (r *reader) headerIn(line span) (header span, ok bool) {
	equals := strings.IndexByte(line.text, '=')
	if equals < 0 {
		return span{}, false
	}
	header = withoutMarkup(line)
	if rest, ok := header.cutPrefix("x"); ok && rest.skip(isBlank).startsWith('=') {
		isSentence := strings.Count(header.text, "=") <= 2 && hasWord(header.text)
		return header, !isSentence || r.cellsFollow(header, "")
	}
	if _, isNote := noteInMarkup(line); isNote {
		return span{}, false
	}
	beforeCells, _, _ := strings.Cut(line.text[equals:], "$")
	for i := equals + len(beforeCells) - 1; i > 0; i-- {
		if startsWithSize(line.from(i)) {
			return line.from(i), r.cellsFollow(line.from(i), quotationOf(line.text[:i]))
		}
	}
	return span{}, false
}

// startsWithSize reports whether s starts like "x = 3, y = 3".
func startsWithSize(s span) bool {
	for _, key := range [...]string{"x", "y"} {
		rest, ok := s.cutPrefix(key)
		if !ok {
			return false
		}
		number, ok := rest.skip(isBlank).cutPrefix("=")
		if !ok {
			return false
		}
		number = number.skip(isBlank)
		rest = number.skip(isDigit)
		if rest.at == number.at {
			return false
		}
		s = rest.skip(isFieldSeparator)
	}
	return true
}

// quotationOf returns what stands before a header if it may start every line, as // does, and otherwise "".
func quotationOf(prefix string) string {
	const longest = 4
	prefix = strings.TrimFunc(prefix, isBlank)
	isText := func(c rune) bool { return unicode.IsLetter(c) || isDigit(c) || strings.ContainsRune("$.!`", c) }
	if len(prefix) > longest || strings.ContainsFunc(prefix, isText) {
		return ""
	}
	return prefix
}

// cellsFollow reports whether there is RLE after a header, on its own line or the next.
func (r *reader) cellsFollow(header span, quotation string) bool {
	if strings.Contains(header.text, "$") || strings.Contains(header.text, "o!") {
		return true
	}
	for line := range r.lines(header.end()) {
		line, _ = line.cutPrefix(quotation)
		line = line.trimmed()
		if line.text == "" || line.startsWith('#') {
			continue
		}
		rest := strings.TrimLeft(line.text, rleCharacters+rlePrefixes)
		cells := strings.TrimSuffix(line.text, rest)
		hasCounts := strings.ContainsAny(cells, digits) && strings.ContainsAny(cells, "boA") && rest == ""
		return hasCounts || strings.Contains(cells, "$") || strings.HasPrefix(rest, "!")
	}
	return false
}

// lineBreakMarks stand for a line break in HTML, or in a string of source code.
var lineBreakMarks = [...]string{"<br>", "<br/>", "<br />", `\r`, `\n`}

// unwrapHeader blanks out the markup in and below a header that stands on a line, and returns the header as it then is.
func (r *reader) unwrapHeader(line, header span) span {
	if header.at == line.at && !strings.ContainsAny(header.text, `<\`) {
		return header
	}
	quotation := quotationOf(r.text[line.at:header.at])
	if quotation != "" {
		r.text = withoutLineMarks(r.text, quotation)
	}
	rest := r.text[header.at:]
	for _, mark := range lineBreakMarks {
		rest = strings.ReplaceAll(rest, mark, strings.Repeat(" ", len(mark)))
	}
	ownLine := strings.NewReplacer("`", " ", `"`, " ").Replace(rest[:len(header.text)])
	if unmarked, ok := strings.CutSuffix(ownLine, quotation); ok { // as in **x = 3, y = 3**
		ownLine = unmarked + strings.Repeat(" ", len(quotation))
	}
	r.text = r.text[:header.at] + ownLine + rest[len(ownLine):]
	return span{ownLine, header.at}.trimmed()
}
