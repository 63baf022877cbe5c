package patterns

import (
	"errors"
	"strings"

	"github.com/life/life"
	"github.com/life/life/internal/notation"
)

// This file reads the rule that a text names, and the states that the rule gives a meaning to.

// mostRules bounds how often a text names a rule, which takes as long to read as a thousand cells.
const mostRules = 100

// rule sets the rule and the surface, unless s is blank or an RLE header has set them.
func (r *reader) rule(s span) error {
	s = s.trimmed()
	if s.text == "" || r.ruleIsFinal {
		return nil
	}
	r.rulesRead++
	if r.rulesRead > mostRules {
		return r.failf(s.at, "the text names a rule more than %d times", mostRules)
	}
	spec, grid, err := notation.Parse(notation.WolframAsMap(s.text))
	if err != nil {
		return r.fail(s.at, err)
	}
	if !fits(grid.Width, grid.Height, r.limits.GridCells) {
		return r.fail(s.at, r.limits.pastGridCells())
	}
	r.p.Rule = life.Rule(spec)
	r.p.Surface = surfaceOf(grid)
	r.states = spec.States()
	r.markedStates = notation.MarkedStates(s.text)
	return nil
}

// cutRuleLabel returns what follows "Rule:" or "rule =".
func cutRuleLabel(line span) (value span, ok bool) {
	rest, ok := line.cutPrefix("rule")
	rest = rest.skip(isBlank)
	if !ok || !rest.startsWith(':') && !rest.startsWith('=') {
		return span{}, false
	}
	return rest.from(1), true
}

// labelledRule reads the value of a "Rule:" line. Above an RLE header, one that is no rule is prose.
// But if it looks meant as a rule, its error is kept for the case that the header names none.
func (r *reader) labelledRule(line, value span) error {
	err := r.rule(value)
	if err == nil || !r.aboveHeader || r.rulesRead > mostRules {
		r.hasRuleLabel = true
		return err
	}
	isNotation := strings.Contains(value.text, "/") && strings.ContainsAny(value.text, digits)
	isOneWord := !strings.ContainsFunc(value.trimmed().text, isBlank)
	if isNotation || isOneWord || errors.Is(err, errors.ErrUnsupported) {
		r.ruleLabelError = err
	}
	r.comment(line)
	return nil
}

// isRuleLine tells "#r 23/36" from a comment that starts with an r, and from the position "#R -1 -1".
func (r *reader) isRuleLine(line span) bool {
	const mostTries = 10 * mostRules
	rest, ok := line.cutPrefix("#r")
	if !ok || isOffset(rest) {
		return false
	}
	if rest.skip(isBlank) != rest {
		return true
	}
	r.rulesTried++
	if r.rulesTried > mostTries {
		return false
	}
	_, _, err := notation.Parse(rest.text)
	return err == nil
}

func isOffset(s span) bool { return onlyOf(s.text, digits+"+- \t") }

// state returns what a state that the text gives at an offset stands for under the rule.
func (r *reader) state(at, state int) (uint8, error) {
	const wall = 6
	switch {
	case r.markedStates > 0 && state == wall:
		return 0, r.fail(at, unsupported("state 6 of a History or Super rule, the wall, is not supported"))
	case state < r.markedStates:
		return uint8(state % 2), nil
	case state >= r.states:
		return 0, r.fail(at, lacksState(r.p.Rule, state))
	}
	return uint8(state), nil
}
