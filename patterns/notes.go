package patterns

import (
	"strings"
	"unicode"
)

// This file has what the formats share around their cells: name, author, comments and generation.

// kept returns valid UTF-8 that does not keep the whole file in memory.
func kept(text string) string { return strings.Clone(strings.ToValidUTF8(text, "\ufffd")) }

// comment keeps the text after a comment's mark, less the one blank that sets it off.
func (r *reader) comment(s span) {
	text := strings.ToValidUTF8(strings.TrimPrefix(s.text, " "), "\ufffd")
	r.comments = append(r.comments, text...)
	r.comments = append(r.comments, '\n')
}

func (r *reader) name(s span) {
	r.p.Name = kept(s.trimmed().text)
	r.hasName = true
}

func (r *reader) author(s span) {
	r.p.Author = kept(s.trimmed().text)
	r.hasAuthor = true
}

// labelled reads a comment that may be "Name: …", "Author: …" or "Rule: …".
func (r *reader) labelled(s span) error {
	label := s.trimmed()
	if value, ok := label.cutPrefix("Name:"); ok && !r.hasName {
		r.name(value)
	} else if value, ok := label.cutPrefix("Author:"); ok && !r.hasAuthor {
		r.author(value)
	} else if value, ok := label.cutPrefix("Rule:"); ok && !r.hasRuleLabel {
		return r.labelledRule(s, value)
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
	case line.text == historyNote:
		r.keepsHistory = true
	case tag == 'N' && rest.text == "": // in Life 1.05, the normal rule
	case tag == 'N' && !r.hasName:
		r.name(rest)
	case tag == 'O' && !r.hasAuthor:
		r.author(rest)
	case strings.IndexByte("CcDNO", tag) >= 0:
		r.comment(rest)
	case isXLifeDirective(tag, rest):
		return r.fail(line.at, unsupported("XLife's #%c changes the cells, and is not supported", tag))
	case r.isRuleLine(line):
		return r.rule(line.from(2))
	default:
		r.comment(line.from(1))
	}
	return nil
}

// noteAmongCells is note once states have been read, when it is too late to change their meaning.
func (r *reader) noteAmongCells(line span) error {
	states, markedStates := r.states, r.markedStates
	if err := r.note(line); err != nil {
		return err
	}
	if r.states < states || r.markedStates != markedStates {
		return r.failf(line.at, "this rule has other states, so it must stand above the cells")
	}
	return nil
}

// isXLifeDirective tells "#I name 5 5", which includes a pattern, "#B name", which starts one
// for that purpose, and "#U name", which loads a rule, from comments that start with those letters.
func isXLifeDirective(tag byte, rest span) bool {
	name, numbers := rest.cutField()
	isSetOff := name.at > rest.at
	return strings.IndexByte("IBU", tag) >= 0 && isSetOff && name.text != "" && onlyOf(numbers.text, digits+"+- \t")
}

// plaintextNote reads a line that starts with # or !.
func (r *reader) plaintextNote(line span) error {
	if line.startsWith('#') {
		return r.note(line)
	}
	return r.labelled(line.from(1))
}

// readNotesAbove reads the lines that end before an offset: # lines by a format's own
// function, and ! lines and prose as comments.
func (r *reader) readNotesAbove(end int, note func(line span) error) error {
	for line := range r.lines(0) {
		var err error
		switch {
		case line.at >= end || line.end() > end:
			return nil
		case line.text == "":
		case line.startsWith('#'):
			err = note(line)
		case line.startsWith('!'):
			err = r.labelled(line.from(1))
		default:
			err = r.prose(line, note)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) prose(line span, note func(line span) error) error {
	if inMarkup, ok := noteInMarkup(line); ok {
		return note(inMarkup)
	}
	if value, ok := cutRuleLabel(line); ok && !r.hasRuleLabel {
		return r.labelledRule(line, value)
	}
	return r.labelled(line)
}

// maxGenerationDigits keeps reading linear, since converting a number from decimal is not.
const maxGenerationDigits = 10000

func (r *reader) generation(s span) error {
	s = s.trimmed()
	number := strings.ReplaceAll(s.text, ",", "")
	if number == "" || len(number) > maxGenerationDigits || !onlyOf(number, digits) {
		return r.failf(s.at, "the generation must be a whole number of at most %d digits, not %.24q", maxGenerationDigits, s.text)
	}
	r.p.Generation.SetString(number, 10)
	return nil
}

// checkNotSpreadsheetError keeps a row that starts with a failed formula from passing for a comment.
func (r *reader) checkNotSpreadsheetError(line span) error {
	for _, value := range [...]string{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"} {
		if _, ok := line.cutPrefix(value); ok {
			return r.failf(line.at, "%s is a spreadsheet's error, where a number belongs", value)
		}
	}
	return nil
}
