package board

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"math/big"
	"strings"

	"github.com/life/life/internal/world"
	"github.com/life/life/patterns"
)

const (
	longestLink = 1 << 20
	// Past this population, or this distance from (0, 0), a link holds a macrocell file and not RLE.
	mostCellsAsRLE = 1 << 20
	farthestAsRLE  = 1 << 24
)

// Open starts the pattern in a file of any format.
func (b *Board) Open(file []byte, name string) error {
	s, err := fileStart(file, name)
	if err == nil && s.pattern.Population().Sign() == 0 {
		err = errors.New("it has no live cell")
	}
	if err == nil {
		err = b.place(s, b.prefersPlane)
	}
	if err != nil {
		return fmt.Errorf("%.*s was not opened: %w", longestName, name, err)
	}
	return nil
}

func fileStart(file []byte, name string) (start, error) {
	p, err := patterns.Read(bytes.NewReader(file))
	if err != nil {
		return start{}, err
	}
	s := patternStart(p, name)
	s.fileSize = len(file)
	return s, nil
}

// encodedStart is fileStart for the cells of a link.
func encodedStart(cells string) (start, error) {
	file, err := base64.RawURLEncoding.DecodeString(cells)
	if err != nil {
		return start{}, err
	}
	return fileStart(file, "Shared pattern")
}

// present returns the cells as they are now. A torus that only fills the view is no part of them.
func (b *Board) present() *patterns.Pattern {
	p := world.PatternOf(b.world)
	p.Name, p.Surface = b.start.name, b.start.shownSurface()
	p.SetNamedRule(b.start.rule)
	if source := b.start.pattern; source != nil {
		p.Author, p.Comments = source.Author, source.Comments
	}
	return p
}

// Save returns the cells as a file with the given extension.
func (b *Board) Save(extension string) (string, error) {
	format, ok := patterns.FormatOf(extension)
	if !ok {
		return "", fmt.Errorf("no format has the extension %q", extension)
	}
	var file strings.Builder
	err := patterns.Write(&file, b.present(), format)
	return file.String(), err
}

// A Link holds the fields of an address: a "rule", a "world" that may be "plane", and either the
// name of a "pattern" or the "cells" as a gzipped file in base64.
type Link map[string]string

// Link returns a link that restores the cells and the rule.
func (b *Board) Link() (Link, error) {
	s := &b.start
	link := Link{"rule": s.ruleText()}
	if s.unbounded {
		link["world"] = "plane"
	}
	isAsListed := s.pattern != nil && s.choice != "" && len(s.edits) == 0 && b.world.Generation().Sign() == 0
	if isAsListed && s.nameSaysRule() {
		link["pattern"] = s.choice
		return link, nil
	}
	format := patterns.RLE
	if s.unbounded && !b.suitsRLE() {
		format = patterns.Macrocell
	}
	var file bytes.Buffer
	zipper := gzip.NewWriter(&file)
	if err := errors.Join(patterns.Write(zipper, b.present(), format), zipper.Close()); err != nil {
		return nil, err
	}
	if base64.RawURLEncoding.EncodedLen(file.Len()) > longestLink {
		return nil, errors.New("this pattern is too large for a link: save it as a file instead")
	}
	link["cells"] = base64.RawURLEncoding.EncodeToString(file.Bytes())
	return link, nil
}

// nameSaysRule reports whether the name of the rule leads back to it with no file at hand.
func (s *start) nameSaysRule() bool {
	parsed, _, err := patterns.Decoder{}.ParseRule(s.rule.Name)
	return err == nil && parsed.Rule == s.rule.Rule
}

func (b *Board) suitsRLE() bool {
	near := image.Rectangle{}.Inset(-farthestAsRLE)
	box := b.world.Cells().Bounds() // empty if every cell is past the range of int
	return !box.Empty() && box.In(near) && b.world.Population().Cmp(big.NewInt(mostCellsAsRLE)) <= 0
}

// OpenLink starts what a link describes. It ignores one that names no cells and no rule.
func (b *Board) OpenLink(link Link) error {
	if err := b.openLink(link); err != nil {
		return fmt.Errorf("the link was not opened: %w", err)
	}
	return nil
}

func (b *Board) openLink(link Link) (err error) {
	var s start
	switch {
	case link["cells"] != "":
		s, err = encodedStart(link["cells"])
	case link["pattern"] != "" && link["pattern"] != Soup:
		s, err = catalogueStart(link["pattern"])
	case link["pattern"] != "" || link["rule"] != "":
		s = soupStart(conway())
	default:
		return nil
	}
	if err == nil && link["rule"] != "" {
		s.rule, s.surface, err = s.parseRule(link["rule"])
	}
	if err != nil {
		return err
	}
	return b.place(s, link["world"] == "plane")
}
