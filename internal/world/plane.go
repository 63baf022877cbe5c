package world

import (
	"bytes"

	"github.com/life/life"
	"github.com/life/life/internal/rule"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

// A planeWorld is a [World] without edges. Its Universe does most of the work.
type planeWorld struct {
	*universe.Universe
	options Options
}

func (p *planeWorld) Cells() life.Shape     { return p.Universe }
func (p *planeWorld) Surface() life.Surface { return life.Surface{} }
func (p *planeWorld) Clone() World          { return &planeWorld{p.Universe.Clone(), p.options} }

// Snapshot keeps a macrocell file, which is far smaller than a clone with its caches.
func (p *planeWorld) Snapshot() (Snapshot, error) {
	var file bytes.Buffer
	cells, realRule := PatternOf(p), p.Rule()
	cells.Rule = life.Rule(rule.New(rule.Conway, realRule.States())) // a table would be written out, and compiled again
	if err := patterns.Write(&file, cells, patterns.Macrocell); err != nil {
		return Snapshot{}, err
	}
	options := p.options // restore must not hold on to p
	restore := func() (World, error) {
		decoder := patterns.Decoder{Limits: patterns.Limits{Bytes: int64(file.Len())}}
		saved, err := decoder.Decode(bytes.NewReader(file.Bytes()))
		if err != nil {
			return nil, err
		}
		return Recipe{Pattern: saved, Rule: realRule}.Build(options)
	}
	return Snapshot{Bytes: file.Cap(), Restore: restore}, nil
}
