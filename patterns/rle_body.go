package patterns

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// An rleBody reads the cells of an RLE file.
type rleBody struct {
	*reader
	left, top int  // where the first row starts
	x, y      int  // where the next run starts
	count     int  // the digits so far of a run's count
	closed    bool // the ! has been read

	// Under a two-state rule B, X and Y are upper-cased b, x and y, but only in a body that also has an O.
	hasCapitalO     bool
	capitalStateErr error // the error to give if it has none
}

func newRLEBody(r *reader) *rleBody {
	r.p.floating = true
	return &rleBody{reader: r}
}

func (b *rleBody) isMissing() bool { return !b.closed && len(b.p.flat.words) == 0 }

func (b *rleBody) read(at int) error {
	const sampleBytes = 4096
	start, reserved := at, false
	b.x = b.left
	for at < len(b.text) && !b.closed {
		words := b.p.flat.words
		isNearlyFull := cap(words)-len(words) < wordCells && len(words) < manyWords
		if at-start > sampleBytes && (!reserved || isNearlyFull) {
			b.reserve(start, at)
			reserved = true
		}
		next := b.readPlainRuns(at)
		if next == at {
			var err error
			next, err = b.readCharacter(at)
			if err != nil {
				return err
			}
		}
		if int64(max(b.x, b.y)) > b.limits.Coordinate+1 {
			return b.fail(at, b.limits.pastCoordinate())
		}
		at = next
	}
	if b.count != 0 && !b.closed {
		return b.fail(at, fmt.Errorf("%w: it ends in the middle of a run", errCutShort))
	}
	if !b.hasCapitalO {
		return b.capitalStateErr
	}
	return nil
}

// reserve makes room for the rest of the body, on the guess that it is like the part from start to at.
// Copying the cells each time they outgrow their slice would take longer than reading them.
func (b *rleBody) reserve(start, at int) {
	const (
		margin     = 1.1
		leastRoom  = 128
		mostGrowth = 200 // so that a dense start does not take memory for a body that is mostly blanks
	)
	rest, _, _ := strings.Cut(b.text[at:], "!")
	growth := min(margin*float64(len(rest))/float64(at-start), mostGrowth)
	words := b.p.flat.words
	more := max(int(growth*float64(len(words))), len(words)/4) + leastRoom
	// A guess stops at a quarter of the most that there may be, which leaves wordList.reserve one last step.
	size := min(len(words)+more, max(b.p.flat.most/4, 2*manyWords))
	b.p.flat.words = append(make([]word, 0, size), words...)
}

// readCharacter reads anything that readPlainRuns does not, and returns where to go on.
func (b *rleBody) readCharacter(at int) (next int, err error) {
	switch c := b.text[at]; {
	case c == 'b' || c == '.':
		b.x += b.takeCount()
	case c == 'o':
		err = b.run(at, 1)
	case isDigit(rune(c)):
		if int64(b.count) > (2*b.limits.Coordinate+1)/10 {
			return at, b.fail(at, b.limits.pastCoordinate())
		}
		b.count = b.count*10 + int(c-'0')
	case c == '$':
		b.x = b.left
		b.y += b.takeCount()
	case c == '!':
		b.closed = true
	case 'A' <= c && c <= 'Y':
		err = b.readCapital(at)
	case 'p' <= c && c <= 'y':
		return b.readPrefixed(at)
	case c == '\n' || c == '\r' || c == ' ':
	case c == '#':
		return b.readNote(at)
	default:
		const longestFence = len("[/code]")
		line, _ := lineAt(b.text[:min(at+longestFence, len(b.text))], at)
		if isFence(line.trimmed()) {
			return len(b.text), nil
		}
		blank, size := utf8.DecodeRuneInString(b.text[at:])
		if !isBlank(blank) {
			return at, b.unexpected(at, "RLE has b for a dead cell, o for a live one, $ after a row and ! at the end")
		}
		return at + size, nil
	}
	return at + 1, err
}

// takeCount returns the length of the run that has just ended. As in Golly, a count of 0 is 1.
func (b *rleBody) takeCount() int {
	n := max(b.count, 1)
	b.count = 0
	return n
}

func (b *rleBody) run(at int, state uint8) error {
	n := b.takeCount()
	if state != 0 {
		if err := b.countCells(at, n); err != nil {
			return err
		}
		b.p.flat.addRun(b.x, b.y, n, state)
	}
	b.x += n
	return nil
}

func (b *rleBody) numberedRun(at, number int) error {
	state, err := b.state(at, number)
	if err != nil {
		return err
	}
	return b.run(at, state)
}

func (b *rleBody) hasTwoStates() bool { return b.states == 2 && b.markedStates == 0 }

func (b *rleBody) readCapital(at int) error {
	c := b.text[at]
	if !b.hasTwoStates() || strings.IndexByte("BOXY", c) < 0 {
		if c == 'Y' {
			return b.unexpected(at, "the letters of states end at X")
		}
		return b.numberedRun(at, int(c-'A')+1)
	}
	if c == 'O' {
		b.hasCapitalO = true
	} else if b.capitalStateErr == nil {
		_, b.capitalStateErr = b.state(at, int(c-'A')+1)
	}
	if c == 'B' {
		return b.run(at, 0)
	}
	return b.run(at, 1)
}

// readPrefixed reads p to y, which start a state past 24 if a capital follows, and are alive if not.
func (b *rleBody) readPrefixed(at int) (next int, err error) {
	rest := span{b.text[at+1:], at + 1}
	if !b.hasTwoStates() {
		rest = rest.skip(isBlank)
	}
	if rest.text == "" || rest.text[0] < 'A' || rest.text[0] > 'X' {
		return at + 1, b.run(at, 1)
	}
	return rest.at + 1, b.numberedRun(at, statesPerPrefix*int(b.text[at]-'p'+1)+int(rest.text[0]-'A')+1)
}

// readNote reads a # line between the header and the !.
func (b *rleBody) readNote(at int) (next int, err error) {
	line, next := lineAt(b.text, at)
	line = line.trimmed()
	if len(b.p.flat.words) == 0 && b.x == b.left && b.y == 0 && b.p.floating {
		err = b.note(line) // still above the cells
		b.x = b.left
		return next, err
	}
	return next, b.noteAmongCells(line)
}
