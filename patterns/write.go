package patterns

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/life/life"
)

// A Format is a kind of file that [Write] can write, and a [Decoder] can be told to expect.
// Each holds a name, an author and comments.
type Format int

// The formats.
const (
	// RLE (.rle) is the usual format, and holds everything in a Pattern.
	RLE Format = iota
	// Plaintext (.cells, .txt) is a picture in . and O. It is for Conway's rule on the plane,
	// and has no position or generation.
	Plaintext
	// Life106 (.lif, .life) is Life 1.06, a list of coordinates. It is for Conway's rule on the
	// plane, and has no generation.
	Life106
	// Macrocell (.mc) is Golly's tree format. It holds everything in a Pattern, however large.
	Macrocell
)

var formats = [...]struct {
	name       string
	extensions []string
	write      func(sink, *Pattern)
}{
	RLE:       {"RLE", []string{".rle"}, writeRLE},
	Plaintext: {"plaintext", []string{".cells", ".txt"}, writePlaintext},
	Life106:   {"Life 1.06", []string{".lif", ".life"}, writeLife106},
	Macrocell: {"macrocell", []string{".mc"}, writeMacrocell},
}

func (f Format) valid() bool { return f >= 0 && int(f) < len(formats) }

// String returns the format's name, such as "RLE".
func (f Format) String() string {
	if !f.valid() {
		return fmt.Sprintf("Format(%d)", int(f))
	}
	return formats[f].name
}

// FormatOf returns the format that a file name's extension asks for, in any case.
// It is for writing: reading goes by content.
func FormatOf(name string) (f Format, ok bool) {
	for i, format := range formats {
		if slices.Contains(format.extensions, strings.ToLower(filepath.Ext(name))) {
			return Format(i), true
		}
	}
	return 0, false
}

// Write writes p in a format. To write any other shape, pass it through [From].
//
// A rule table is written into the file, so that it opens again with no other at hand.
// If the format cannot hold p's rule or surface, the error wraps [errors.ErrUnsupported].
// A pattern from a Grid has a surface: set p.Surface to its zero value to write just the cells.
// If p is past p.Limits in that format, it is a [LimitError]. Either way nothing is written.
// A line break in a name, an author or a comment starts another comment.
func Write(w io.Writer, p *Pattern, f Format) error {
	if w == nil {
		return errors.New("patterns: the writer is nil")
	}
	if err := p.checkWrite(f); err != nil {
		return err
	}
	if f == Macrocell {
		rooted, err := p.withMacrocellRoot()
		if err != nil {
			return err
		}
		p = rooted
	}
	buffered := bufio.NewWriterSize(w, 32<<10)
	formats[f].write(sink{buffered}, p)
	if err := buffered.Flush(); err != nil {
		return fmt.Errorf("patterns: %w", err)
	}
	return nil
}

func (p *Pattern) checkWrite(f Format) error {
	if !f.valid() {
		return fmt.Errorf("patterns: unknown %v", f)
	}
	if err := p.check(); err != nil {
		return err
	}
	if (f == RLE || f == Macrocell) && len(p.generation().String()) > maxGenerationDigits {
		return fmt.Errorf("patterns: writing %v: the generation has more than the %d digits that can be read back", f, maxGenerationDigits)
	}
	if f == Macrocell {
		return nil
	}
	if f != RLE && p.Rule != (life.Rule{}) {
		return unsupported("%v cannot hold the rule %.300s: use RLE or macrocell", f, p.NamedRule().Name)
	}
	if f != RLE && p.Surface.Bounded() {
		return unsupported("%v cannot hold the bounded grid %v: use RLE or macrocell, or clear the Surface", f, p.Surface)
	}
	limits := p.Limits.withDefaults()
	err := limits.checkFlat(p)
	if box := p.Bounds(); err == nil && f == Plaintext && !fits(box.Dx()+1, box.Dy(), limits.Bytes) {
		err = limits.pastBytes()
	}
	if err != nil {
		return within("writing "+f.String(), err)
	}
	return nil
}

// A sink is where a format writes. It keeps its first error for Flush.
type sink struct{ *bufio.Writer }

func (s sink) bytes(b []byte)   { _, _ = s.Write(b) }
func (s sink) text(text string) { _, _ = s.WriteString(text) }
