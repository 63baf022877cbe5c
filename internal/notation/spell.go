package notation

import (
	"strconv"
	"strings"

	"github.com/life/life/internal/rule"
)

// Spell returns Golly's canonical spelling in the first family that can say the rule:
// B/S, von Neumann, hexagonal, isotropic, MAP.
func Spell(s rule.Spec) string {
	table, ok := s.Table()
	if !ok {
		panic("notation: the rule's family has no spelling")
	}
	states := ""
	if s.States() > 2 {
		states = "/" + strconv.Itoa(s.States())
	}
	for _, family := range [...]struct {
		layout    layout
		isotropic bool
	}{{moore, false}, {vonNeumann, false}, {hexagonal, false}, {moore, true}} {
		h, ok := halvesOf(table, family.layout, family.isotropic)
		switch {
		case !ok:
		case states == "":
			return "B" + h[0].String() + "/S" + h[1].String() + family.layout.suffix
		default:
			return h[1].String() + "/" + h[0].String() + states + family.layout.suffix
		}
	}
	return spellMap(table) + states
}

func (h half) String() string {
	var text strings.Builder
	for count, present := range h {
		if present == 0 {
			continue
		}
		text.WriteByte('0' + byte(count))
		if present == soleClass {
			continue
		}
		with, without := present.String(), (hensel().byCount[count] &^ present).String()
		switch {
		case without == "":
		case len(with) <= 1+len(without):
			text.WriteString(with)
		default:
			text.WriteString("-" + without)
		}
	}
	return text.String()
}
