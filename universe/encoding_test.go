package universe

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

// savedGlider is what version 1 wrote. It must load for ever.
const savedGlider = `{"version":1,"rule":"B36/S23","generation":"-7","cells":"AAAAAAAAAAACAAQHAAAAAAAABAACAAE="}`

func TestSavedFormIsPinned(t *testing.T) {
	for _, engine := range []Engine{Tiles, HashLife} {
		want := from(t, patterns.Glider, &Options{Engine: engine})
		must(t, want.Advance(t.Context(), 4))
		must(t, errors.Join(want.Erase(want, 0, 0), want.Stamp(patterns.Glider, 0, 0), want.SetRule(life.MustParseRule("HighLife"))))
		want.SetGeneration(big.NewInt(-7))
		data, err := json.Marshal(want)
		must(t, err)
		same(t, "JSON", savedGlider, string(data))

		var got Universe
		must(t, json.Unmarshal([]byte(savedGlider), &got))
		same(t, "universe", want, &got)
	}
}

func TestJSONAndGobKeepEverything(t *testing.T) {
	gun := from(t, patterns.GosperGun, nil)
	must(t, gun.AdvanceBig(t.Context(), twoTo(100)))
	flipping := from(t, parse(t, "x=3,y=2,rule=B03-a/S23\n3o$o!"), nil)
	must(t, flipping.Advance(t.Context(), 3))
	for _, u := range []*Universe{from(t, life.Points{}, nil), from(t, soup(100, 50, 1, 0.4), nil), gun, flipping} {
		var viaJSON, viaGob struct{ Plane *Universe }
		sent := struct{ Plane *Universe }{u}
		data, err := json.Marshal(sent)
		must(t, errors.Join(err, json.Unmarshal(data, &viaJSON)))
		var wire bytes.Buffer
		must(t, errors.Join(gob.NewEncoder(&wire).Encode(sent), gob.NewDecoder(&wire).Decode(&viaGob)))
		for _, each := range []*Universe{u, viaJSON.Plane, viaGob.Plane} {
			must(t, each.Advance(t.Context(), 2))
			same(t, "universe", u, each)
		}
	}
}

func TestBadJSONChangesNothing(t *testing.T) {
	large, err := json.Marshal(from(t, soup(700, 700, 1, 0.1), nil))
	must(t, err)
	edited := func(old, replacement string) string { return strings.Replace(savedGlider, old, replacement, 1) }
	for data, want := range map[string]string{
		`{}`:                        `no "version"`,
		`[1]`:                       "array",
		edited(":1", ":2"):          "version 2",
		edited("rule", "x"):         `no "rule"`,
		edited("cells", "x"):        `no "cells"`,
		edited("B36/S23", "B9"):     "B9",
		edited("B36/S23", "/02/3"):  "bounded grid",
		edited("-7", "1e3"):         "no whole number",
		edited("AAE=", ""):          "cut short",
		edited("BAACAAE=", "BAAJ="): "base64",
		string(large):               "memory limit",

		edited("-7", strings.Repeat("9", mostDigits+1)): "digits",
	} {
		u := from(t, patterns.Acorn, &Options{MaxMemory: leastMemory})
		if err := json.Unmarshal([]byte(data), u); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gave %v, want an error about %q", data, err, want)
		}
		same(t, "universe", from(t, patterns.Acorn, nil), u)
	}
}

func TestStringOfAnyUniverseIsShort(t *testing.T) {
	gun, farGlider := from(t, patterns.GosperGun, nil), from(t, patterns.Glider, nil)
	must(t, errors.Join(gun.AdvanceBig(t.Context(), twoTo(100)), farGlider.AdvanceBig(t.Context(), twoTo(100))))
	for u, want := range map[*Universe]string{
		nil:                         "no universe",
		new(Universe):               "no universe",
		from(t, life.Points{}, nil): "B3/S23, generation 0, population 0\n",
		gun:                         "B3/S23, generation ~2^100, population ~2^97, ~2^98×~2^98 at (0, 0)\n",
		farGlider:                   "B3/S23, generation ~2^100, population 5, 3×3 at (~2^98, ~2^98)\n",
	} {
		if got := fmt.Sprint(u); !strings.HasPrefix(got, want) || len(got) > 5000 {
			t.Errorf("got %d bytes, starting %.100q; want %q", len(got), got, want)
		}
	}
}
