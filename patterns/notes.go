package patterns

import (
	"strings"
	"unicode"

	"github.com/life/life"
	"github.com/life/life/internal/notation"
)

// This file has what the formats share around their cells: name, author, comments, rule and generation.

// kept returns valid UTF-8 that does not keep the whole file in memory.
func kept(text string) string { return strings.Clone(strings.ToValidUTF8(text, "\ufffd")) }

// comment keeps the text after a comment's mark, less the one blank that sets it off.
func (r *reader) comment(s span) {
	r.p.Comments = append(r.p.Comments, kept(strings.TrimPrefix(s.text, " ")))
}

func (r *reader) name(s span) { r.p.Name, r.hasName = kept(s.trimmed().text), true }

func (r *reader) author(s span) { r.p.Author, r.hasAuthor = kept(s.trimmed().text), true }

// labelled reads a comment that may be "Name: …", "Author: …" or "Rule: …".
func (r *reader) labelled(s span) error {
	label := s.trimmed()
	if value, ok := label.cutPrefix("Name:"); ok && !r.hasName {
		r.name(value)
	} else if value, ok := label.cutPrefix("Author:"); ok && !r.hasAuthor {
		r.author(value)
	} else if value, ok := label.cutPrefix("Rule:"); ok && !r.hasRuleLabel {
		r.hasRuleLabel = true
		return r.rule(value)
	} else {
		r.comment(s)
	}
	return nil
}

// tagged splits a line that starts with # into its tag, which is 0 if it has none, and the rest.
// A tag is one letter that does not start a word.
func tagged(line span) (tag byte, rest span) {
	text := line.text
	if len(text) < 2 || !isLetter(rune(text[1])) || len(text) > 2 && unicode.IsLower(rune(text[2])) {
		return 0, line.from(1)
	}
	return text[1], line.from(2)
}

// note reads a line that starts with #.
func (r *reader) note(line span) error {
	switch tag, rest := tagged(line); {
	case tag == 'N' && rest.text == "": // in Life 1.05, the normal rule
	case tag == 'N' && !r.hasName:
		r.name(rest)
	case tag == 'O' && !r.hasAuthor:
		r.author(rest)
	case strings.IndexByte("CcDNO", tag) >= 0:
		r.comment(rest)
	case isRuleLine(line):
		return r.rule(line.from(2))
	default:
		r.comment(line.from(1))
	}
	return nil
}

// noteAmongCells is note once states have been read, when it is too late to change their meaning.
func (r *reader) noteAmongCells(line span) error {
	states, history := r.states, r.history
	if err := r.note(line); err != nil {
		return err
	}
	if r.states < states || r.history != history {
		return r.failf(line.at, "this rule has other states, so it must stand above the cells")
	}
	return nil
}

// isRuleLine tells "#r 23/36" from a comment that starts with an r, and from the position "#R -1 -1".
func isRuleLine(line span) bool {
	rest, ok := line.cutPrefix("#r")
	if !ok || onlyOf(rest.text, "0123456789+- \t") {
		return false
	}
	if rest.skip(isBlank) != rest {
		return true
	}
	_, _, err := notation.Parse(rest.text)
	return err == nil
}

// preamble reads the lines above a header or signature: notes, and titles, which count as comments.
func (r *reader) preamble(end int, note func(line span) error) error {
	for line := range r.lines(0) {
		var err error
		switch {
		case line.at >= end:
			return nil
		case line.startsWith('#'):
			err = note(line)
		case line.startsWith('!'):
			err = r.labelled(line.from(1))
		case line.text != "":
			err = r.labelled(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rule sets the rule and the surface, unless s is blank.
func (r *reader) rule(s span) error {
	if s = s.trimmed(); s.text == "" {
		return nil
	}
	const mostRules = 100 // a rule takes as long to read as a thousand cells
	if r.rules++; r.rules > mostRules {
		return r.failf(s.at, "the text names a rule more than %d times", mostRules)
	}
	spec, grid, err := notation.Parse(notation.WolframAsMap(s.text))
	if err != nil {
		return r.fail(s.at, err)
	}
	if !fits(grid.Width, grid.Height, r.limits.GridCells) {
		return r.fail(s.at, r.limits.pastGridCells())
	}
	r.p.Rule, r.p.Surface = life.Rule(spec), surfaceOf(grid)
	r.states, r.history = spec.States(), notation.IsHistory(s.text)
	return nil
}

// state returns what a state that the text gives at an offset stands for under the rule.
func (r *reader) state(at, state int) (uint8, error) {
	const wall = 6
	switch {
	case r.history && state == wall:
		return 0, r.fail(at, unsupported("state 6 of a History rule, the wall, is not supported"))
	case r.history && state < wall:
		return uint8(state & 1), nil
	case state >= r.states:
		return 0, r.fail(at, lacksState(r.p.Rule, state))
	}
	return uint8(state), nil
}

// maxGenerationDigits keeps reading linear, since converting a number from decimal is not.
const maxGenerationDigits = 10000

func (r *reader) generation(s span) error {
	s = s.trimmed()
	digits := strings.ReplaceAll(s.text, ",", "")
	if digits == "" || len(digits) > maxGenerationDigits || !onlyOf(digits, "0123456789") {
		return r.failf(s.at, "the generation must be a whole number of at most %d digits, not %.24q", maxGenerationDigits, s.text)
	}
	r.p.Generation.SetString(digits, 10)
	return nil
}
