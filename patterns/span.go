package patterns

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

// A span is a piece of the text that knows its place, for errors.
type span struct {
	text string
	at   int
}

func (s span) end() int               { return s.at + len(s.text) }
func (s span) from(i int) span        { return span{s.text[i:], s.at + i} }
func (s span) upTo(i int) span        { return span{s.text[:i], s.at} }
func (s span) startsWith(c byte) bool { return s.text != "" && s.text[0] == c }

// skip drops the leading characters for which f is true.
func (s span) skip(f func(rune) bool) span {
	return s.from(len(s.text) - len(strings.TrimLeftFunc(s.text, f)))
}

// trimmed drops the blanks at both ends.
func (s span) trimmed() span {
	if n := len(s.text); n > 0 && isVisible(s.text[0]) && isVisible(s.text[n-1]) {
		return s
	}
	s = s.skip(isBlank)
	return span{strings.TrimRightFunc(s.text, isBlank), s.at}
}

// cutPrefix drops a prefix, in any case.
func (s span) cutPrefix(prefix string) (rest span, ok bool) {
	if len(s.text) < len(prefix) || !strings.EqualFold(s.text[:len(prefix)], prefix) {
		return s, false
	}
	return s.from(len(prefix)), true
}

// cutField returns the first blank-separated field, and what follows it.
func (s span) cutField() (field, rest span) {
	s = s.skip(isBlank)
	rest = s.skip(func(c rune) bool { return !isBlank(c) })
	return s.upTo(rest.at - s.at), rest
}

// isBlank includes the invisible characters that come along with text copied from a page.
func isBlank(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' }

func isVisible(c byte) bool { return c > ' ' && c < utf8.RuneSelf }
func isDigit(c rune) bool   { return '0' <= c && c <= '9' }
func isLetter(c rune) bool  { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// onlyOf reports whether every character of text is in the set.
func onlyOf(text, set string) bool { return strings.TrimLeft(text, set) == "" }

// lineAt returns the rest of the line at an offset, and where the next line starts.
// A line ends with LF, CR, CR LF, or the CR CR LF that converting a file twice leaves.
func lineAt(text string, at int) (line span, next int) {
	end := lineEnd(text, at)
	next = min(end+1, len(text))
	if rest := text[end:]; strings.HasPrefix(rest, "\r\n") {
		next++
	} else if strings.HasPrefix(rest, "\r\r\n") {
		next += 2
	}
	return span{text[at:end], at}, next
}

// lineEnd searches a piece at a time, so that a text that lacks one of the two marks is not searched to its end.
func lineEnd(text string, at int) int {
	const pieceLength = 256
	for ; at < len(text); at += pieceLength {
		piece := text[at:min(at+pieceLength, len(text))]
		lf := strings.IndexByte(piece, '\n')
		if lf >= 0 {
			piece = piece[:lf]
		}
		if cr := strings.IndexByte(piece, '\r'); cr >= 0 {
			return at + cr
		} else if lf >= 0 {
			return at + lf
		}
	}
	return len(text)
}
