package main

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/life/life"
	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
)

// An infoReport is what life info says. Its JSON has the same facts as its text.
type infoReport struct {
	Name       string   `json:"name,omitempty"`
	Author     string   `json:"author,omitempty"`
	Comments   []string `json:"comments,omitempty"`
	Rule       string   `json:"rule"`
	States     []state  `json:"states,omitempty"` // those that have a name or a colour
	Generation *big.Int `json:"generation"`
	Population *big.Int `json:"population"`
	X          *big.Int `json:"x"`
	Y          *big.Int `json:"y"`
	Width      *big.Int `json:"width"`
	Height     *big.Int `json:"height"`

	activity
	Reason     string         `json:"reason,omitempty"` // why the kind is unknown
	Lifespan   *int           `json:"lifespan,omitempty"`
	Objects    map[string]int `json:"objects,omitzero"`
	Emitters   []activity     `json:"emitters,omitempty"` // only if there are several
	Apgcode    string         `json:"apgcode,omitempty"`
	Heat       *float64       `json:"heat,omitempty"`
	Volatility *float64       `json:"volatility,omitempty"`
	MinRule    *life.Rule     `json:"min_rule,omitempty"`
	MaxRule    *life.Rule     `json:"max_rule,omitempty"`
	Matches    []match        `json:"matches,omitzero"`
	Note       string         `json:"note,omitempty"` // what is not worked out under this rule

	noApgcode string // why a pattern that repeats has none
}

// A state is one of a rule's, as its file describes it.
type state struct {
	State int    `json:"state"`
	Name  string `json:"name,omitempty"`
	Color string `json:"color,omitempty"`
}

// An activity is what a whole pattern does, or one of its guns or puffers.
type activity struct {
	Kind         patterns.Kind  `json:"kind"`
	Period       int            `json:"period,omitempty"`
	Speed        string         `json:"speed,omitempty"`
	Displacement [2]int         `json:"displacement,omitzero"`
	Emits        map[string]int `json:"emits,omitempty"`
}

// A match is the box of something that --find found.
type match struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

func newActivity(kind patterns.Kind, period int, by image.Point) activity {
	b := activity{Kind: kind, Period: period, Displacement: [2]int{by.X, by.Y}}
	if by != (image.Point{}) {
		b.Speed = speedText(patterns.Facts{Period: period, Displacement: by})
	}
	return b
}

func (r *infoReport) setRule(rule patterns.NamedRule, surface life.Surface) {
	r.Rule = rule.Name + surface.String()
	for i := range rule.Rule.States() {
		s := state{State: i}
		if rule.StateNames != nil {
			s.Name = rule.StateNames[i]
		}
		if rule.Colors != nil && rule.Colors[i] != (color.RGBA{}) {
			s.Color = fmt.Sprintf("#%02x%02x%02x", rule.Colors[i].R, rule.Colors[i].G, rule.Colors[i].B)
		}
		if s != (state{State: i}) {
			r.States = append(r.States, s)
		}
	}
}

func (r *infoReport) setResult(result *analysis.Result) {
	r.activity = newActivity(result.Kind, result.Period, result.Displacement)
	r.Apgcode = result.Code
	if result.Kind == patterns.Methuselah || result.Kind == patterns.Predecessor {
		r.Lifespan = &result.Lifespan
	}
	if r.Lifespan != nil || len(result.Objects) > 0 {
		r.Objects = analysis.Count(result.Objects)
	}
	for _, emitter := range result.Emitters {
		b := newActivity(emitter.Kind, emitter.Period, emitter.Displacement)
		b.Emits = analysis.Count(emitter.Output)
		if len(result.Emitters) == 1 {
			r.activity = b
		} else {
			r.Emitters = append(r.Emitters, b)
		}
	}
	if stats := result.Stats; stats != nil {
		r.Heat, r.Volatility = &stats.Heat, &stats.Volatility
		r.MinRule, r.MaxRule = stats.MinRule, stats.MaxRule
	}
}

// patternText returns the lines that need no run.
func (r *infoReport) patternText() *table {
	t := new(table)
	t.add("name", r.Name)
	t.add("author", r.Author)
	t.addAll("comments", r.Comments)
	t.add("rule", r.Rule)
	t.addAll("states", statesText(r.States))
	if r.Generation.Sign() != 0 {
		t.add("generation", r.Generation.String())
	}
	t.add("population", r.Population.String())
	t.add("box", boxText(r.X, r.Y, r.Width, r.Height))
	return t
}

// resultText returns the lines about what the pattern does.
func (r *infoReport) resultText() *table {
	t := new(table)
	if r.Reason != "" {
		t.add("kind", fmt.Sprintf("%s: %s", r.Kind, r.Reason))
	} else {
		t.add("kind", string(r.Kind))
	}
	if r.Period > 0 {
		t.add("period", fmt.Sprint(r.Period))
	}
	if r.Speed != "" {
		t.add("speed", r.motionText())
	}
	if r.Lifespan != nil {
		t.add("lifespan", fmt.Sprint(*r.Lifespan))
	}
	if r.Emits != nil {
		t.add("emits", objectsText(r.Emits)+" each period")
	}
	t.addAll("emitters", emittersText(r.Emitters))
	if r.noApgcode != "" {
		t.add("apgcode", "none: "+r.noApgcode)
	}
	t.add("apgcode", r.Apgcode)
	if r.Objects != nil && r.Objects[r.Apgcode] == 0 { // a single object has been named already
		t.add("objects", objectsText(r.Objects))
	}
	if r.Heat != nil && r.Period > 1 {
		t.add("heat", fmt.Sprintf("%.2f", *r.Heat))
		t.add("volatility", fmt.Sprintf("%.2f", *r.Volatility))
	}
	if r.MinRule != nil {
		t.add("rules", fmt.Sprintf("%v to %v", r.MinRule, r.MaxRule))
	}
	if r.Matches != nil {
		t.addAll("found", matchesText(r.Matches))
	}
	t.add("note", r.Note)
	return t
}

// addAll adds a line for each value, with the label on the first.
func (t *table) addAll(label string, values []string) {
	for _, value := range values {
		t.add(label, value)
		label = ""
	}
}

func (b activity) motionText() string {
	return fmt.Sprintf("%s: (%d, %d) each period", b.Speed, b.Displacement[0], b.Displacement[1])
}

// statesText has a line for each state with a name. Colours alone would tell a reader little.
func statesText(states []state) (lines []string) {
	for _, s := range states {
		switch {
		case s.Name == "":
		case s.Color == "":
			lines = append(lines, fmt.Sprintf("%d %s", s.State, s.Name))
		default:
			lines = append(lines, fmt.Sprintf("%d %s (%s)", s.State, s.Name, s.Color))
		}
	}
	return lines
}

func emittersText(emitters []activity) (lines []string) {
	for _, e := range emitters {
		line := fmt.Sprintf("%s of period %d", e.Kind, e.Period)
		if e.Speed != "" {
			line += ", " + e.motionText()
		}
		lines = append(lines, line+", emits "+objectsText(e.Emits))
	}
	return lines
}

func matchesText(matches []match) []string {
	lines := []string{counted(len(matches), "time")}
	for _, m := range matches {
		lines = append(lines, fmt.Sprintf("%d×%d at (%d, %d)", m.Width, m.Height, m.X, m.Y))
	}
	return lines
}

// objectsText lists objects, the commonest first, as in "8 blocks, 6 gliders, 1 xs9_25a84c".
func objectsText(counts map[string]int) string {
	codes := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	var parts []string
	for _, code := range codes {
		name := analysis.CommonName(code)
		if name != "" && counts[code] > 1 {
			name = plural(name)
		}
		parts = append(parts, grouped(counts[code])+" "+cmp.Or(name, code))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// plural returns the plural of an object's name.
func plural(name string) string {
	for _, link := range [...]string{" with ", " on "} {
		if thing, rest, ok := strings.Cut(name, link); ok {
			return plural(thing) + link + rest
		}
	}
	switch {
	case strings.HasSuffix(name, "loaf"):
		return strings.TrimSuffix(name, "f") + "ves"
	case strings.HasSuffix(name, "y"):
		return strings.TrimSuffix(name, "y") + "ies"
	case strings.HasSuffix(name, "s"):
		return name
	}
	return name + "s"
}

// speedText uses the customary fractions of c, which is one cell a generation.
func speedText(facts patterns.Facts) string {
	by := absolute(facts.Displacement)
	major, minor := max(by.X, by.Y), min(by.X, by.Y)
	if minor != 0 && minor != major {
		return fmt.Sprintf("(%d,%d)c/%d oblique", major, minor, facts.Period)
	}
	speed, text := big.NewRat(int64(major), int64(facts.Period)), "c"
	if cells := speed.Num().Int64(); cells > 1 {
		text = fmt.Sprint(cells, "c")
	}
	if !speed.IsInt() {
		text += "/" + speed.Denom().String()
	}
	if minor == 0 {
		return text + " orthogonal"
	}
	return text + " diagonal"
}

func absolute(p image.Point) image.Point { return image.Pt(max(p.X, -p.X), max(p.Y, -p.Y)) }
