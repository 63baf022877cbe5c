package patterns

import (
	"image"
	"slices"
)

// entriesWithStates has a pattern for each rule that is built in as a function. They have no variables as the
// classics do, since reading them compiles their rules, and no program should start more slowly for that.
var entriesWithStates = []entry{
	{
		name:  "WireWorld clock",
		facts: Facts{Kind: Oscillator, Period: 8},
		about: "An electron circles a loop, and on each round sends another down a wire and through a diode.",
		rle:   "x = 14, y = 3, rule = WireWorld\n.CBA4.2C$C3.5C.BA2C$.3C4.2C!",
	},
	{
		name:  "QuadLife figure eight",
		facts: Facts{Kind: Oscillator, Period: 8},
		about: "The figure eight, in an arrangement of four colours that all last.",
		rle:   "x = 6, y = 6, rule = QuadLife\nAC$DB.C$4.C$.D$2.C.2C$4.2C!",
	},
	{
		name:  "Immigration glider",
		facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(1, 1)},
		about: "A glider that keeps both of its colours as it flies.",
		rle:   "x = 3, y = 3, rule = Immigration\n.A$2.A$2BA!",
	},
}

// init puts each of them after the classics of its kind.
func init() {
	for _, e := range entriesWithStates {
		place := slices.IndexFunc(catalogue, func(other entry) bool { return other.facts.Kind == e.facts.Kind })
		for place < len(catalogue) && catalogue[place].facts.Kind == e.facts.Kind {
			place++
		}
		catalogue = slices.Insert(catalogue, place, e)
	}
}
