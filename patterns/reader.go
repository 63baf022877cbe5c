package patterns

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A reader turns one text into a pattern. Each format's file adds its methods.
type reader struct {
	text   string
	limits Limits
	format *Format // the one asked for, or nil
	finder *ruleFinder
	p      *Pattern

	cellCount int64  // the cells so far, so that they meet the limit before they are kept
	comments  []byte // each with a line break after it, which takes far less room than a growing []string

	states       int  // the rule's, at hand for every run
	markedStates int  // how many a rule such as LifeHistory has, whose odd states are alive; else 0
	keepsHistory bool // a History rule is to have all its states
	rulesRead    int  // how many times the text has named a rule
	rulesTried   int  // how many comments have been tried as one
	ruleIsFinal  bool // an RLE header has named it

	// Only the first line that gives each of these counts. Later ones are comments.
	hasName, hasAuthor, hasRuleLabel bool

	// Above an RLE header, a "Rule:" line that is no rule may be prose: see labelledRule.
	aboveHeader    bool
	ruleLabelError error
}

func newReader(text string, limits Limits) *reader {
	r := &reader{text: text, limits: limits, finder: &ruleFinder{limits: limits}, states: 2, p: &Pattern{Generation: new(big.Int)}}
	r.p.flat.most = limits.mostWords(len(text))
	return r
}

// try reads with a copy of r, which has no cells yet, and keeps the result only if there is no error.
func (r *reader) try(read func(*reader) error) error {
	trial := *r
	trial.p = From(r.p)
	if err := read(&trial); err != nil {
		return err
	}
	*r = trial
	return nil
}

// finish returns the pattern that has been read, unless it is past a limit.
func (r *reader) finish() (*Pattern, error) {
	if r.p.flat.overflowed {
		return nil, within("the cells are scattered too thinly for their text", r.limits.pastBytes())
	}
	if r.p.tree == nil {
		r.p.flat.measure()
		if err := r.limits.checkFlat(r.p); err != nil {
			return nil, err
		}
	}
	if len(r.comments) > 0 {
		r.p.Comments = strings.Split(string(r.comments[:len(r.comments)-1]), "\n")
	}
	return r.p, nil
}

// lines yields the lines from an offset on, without the blanks around them, and leaves out fences.
func (r *reader) lines(at int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := at; at < len(r.text); {
			var line span
			line, at = lineAt(r.text, at)
			line = line.trimmed()
			if !isFence(line) && !yield(line) {
				return
			}
		}
	}
}

// fail returns err with the line and column of an offset.
func (r *reader) fail(at int, err error) error {
	number, start := 1, 0
	for {
		line, next := lineAt(r.text, start)
		if next > at || next == line.end() {
			return &ParseError{Line: number, Column: utf8.RuneCountInString(r.text[start:at]) + 1, Err: err}
		}
		number, start = number+1, next
	}
}

func (r *reader) failf(at int, format string, args ...any) error {
	return r.fail(at, fmt.Errorf(format, args...))
}

// unexpected reports the character at an offset, and what belongs there.
func (r *reader) unexpected(at int, hint string) error {
	_, size := utf8.DecodeRuneInString(r.text[at:])
	return r.failf(at, "unexpected %q: %s", r.text[at:at+size], hint)
}

// coordinate reads a signed whole number that is within the limit.
func (r *reader) coordinate(s span) (int, error) {
	n, err := strconv.ParseInt(s.text, 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, r.failf(s.at, "%.24q is not a whole number", s.text)
	}
	if n > r.limits.Coordinate || n < -r.limits.Coordinate {
		return 0, r.fail(s.at, r.limits.pastCoordinate())
	}
	return int(n), nil
}

// countCells counts n more cells, which the text has at an offset, against the limit.
func (r *reader) countCells(at, n int) error {
	r.cellCount += int64(n)
	if r.cellCount > r.limits.Cells {
		return r.fail(at, r.limits.pastCells())
	}
	return nil
}
