package patterns

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Read reads a pattern in any format, plain, gzipped or alone in a zip file, within the default [Limits].
func Read(r io.Reader) (*Pattern, error) { return Decoder{}.Decode(r) }

// Load is [Read] for the file at path. It looks for a rule file beside it.
func Load(path string) (*Pattern, error) { return Decoder{}.Load(path) }

// Parse is [Read] for text, such as "bo$2bo$3o!", "xq4_153" or a picture in . and O.
func Parse(text string) (*Pattern, error) { return Decoder{}.start().decodeFile(text) }

// A Decoder reads patterns as its caller chooses. The zero Decoder is [Read].
type Decoder struct {
	Limits Limits

	// Format, unless it is nil, is the format to read the text as: new(patterns.Plaintext), say.
	// [Plaintext] stands for any picture in two symbols, and [Life106] for any list of coordinates.
	// It is needed only after an [AmbiguityError].
	Format *Format

	// Entry names the pattern to read from a zip file that holds several. Its folder may be left out.
	Entry string

	// History keeps all seven states of a rule such as LifeHistory. Without it such a file has two,
	// unless it has a wall or was written by this package with all seven.
	History bool

	folders *ruleFolder // the last that [Decoder.WithRules] has added
}

var errNilReader = errors.New("patterns: the reader is nil")

// Load is [Decoder.Decode] for the file at path. It looks for a rule file beside it, before the decoder's own folders.
func (d Decoder) Load(path string) (*Pattern, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("patterns: %w", err)
	}
	defer file.Close()
	call := d.start()
	folder := filepath.Dir(path)
	beside, err := os.OpenRoot(folder) // unlike os.DirFS, it follows no link out of the folder
	if err == nil {
		defer beside.Close()
		call.finder.folders = slices.Insert(call.finder.folders, 0, rulePlace(&ruleFolder{label: folder, files: beside.FS()}))
	}
	p, err := call.decode(file)
	if err != nil {
		return nil, within(path, err)
	}
	return p, nil
}

// Decode reads r to its end, and returns the pattern that it holds.
// It opens no file but those in the folders that [Decoder.WithRules] has added.
func (d Decoder) Decode(r io.Reader) (*Pattern, error) { return d.start().decode(r) }

// A decoding is one call of a Decoder.
type decoding struct {
	Decoder
	finder *ruleFinder
}

func (d Decoder) start() decoding { return decoding{d, d.newFinder()} }

func (d decoding) decode(r io.Reader) (*Pattern, error) {
	if r == nil {
		return nil, errNilReader
	}
	if d.Format != nil && !d.Format.valid() {
		return nil, fmt.Errorf("patterns: unknown %v", *d.Format)
	}
	limits := d.Limits.withDefaults()
	size := sizeOf(r)
	if size > limits.Bytes {
		return nil, limits.pastBytes()
	}
	data, err := readUpTo(r, limits.Bytes+1, size)
	if err != nil {
		return nil, fmt.Errorf("patterns: %w", err)
	}
	return d.decodeFile(data)
}

// decodeFile reads the bytes of a whole file, which may be compressed.
func (d decoding) decodeFile(data string) (*Pattern, error) {
	data, err := uncompressed(data, d.Limits.withDefaults())
	switch {
	case err != nil:
		return nil, err
	case isZip(data):
		return d.decodeZip(data)
	case d.Entry != "":
		return nil, fmt.Errorf("patterns: the entry %.80q is asked for, but this is not a zip file", d.Entry)
	}
	return d.decodeText(data)
}

// decodeText reads bytes that are not compressed.
func (d decoding) decodeText(data string) (*Pattern, error) {
	if kind, ok := binaryKind(data); ok {
		return nil, notAPattern(kind)
	}
	text, err := textOf(data)
	if err != nil {
		return nil, err
	}
	p, err := d.readText(text)
	if errors.Is(err, errHistoryWall) {
		d.History = true
		return d.readText(text)
	}
	return p, err
}

func (d decoding) readText(text string) (*Pattern, error) {
	r := newReader(text, d.Limits.withDefaults())
	r.format = d.Format
	r.finder = d.finder
	r.keepsHistory = d.History
	r.p.Limits = d.Limits
	if err := r.read(); err != nil {
		if looksBinary(text) {
			return nil, notAPattern("a binary file")
		}
		if r.isOnlyARule() {
			return nil, notAPattern("a rule table")
		}
		return nil, err
	}
	return r.finish()
}
