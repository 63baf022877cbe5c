package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

// geminiPeriod is the generations in which Gemini builds its copy, and takes itself apart.
const geminiPeriod = "33699586"

// A place is where a pattern is, and how many cells it has, as the command reports them.
type place struct{ Population, X, Y int64 }

// measurePeriod times Gemini's whole period, for which bgolly would take too long.
func measurePeriod(o options) (blocks, error) {
	if err := checkFiles([]race{geminiRace}, o); err != nil {
		return nil, err
	}
	return withCommand(func(b build) (blocks, error) {
		want := place{Population: 846_278, X: -1024, Y: -5120}
		var costs []cost
		for range o.rounds {
			text, spent, err := timed(1, b.life, "run", filepath.Join(o.patterns, geminiRace.file), "--gens", geminiPeriod, "--json")
			if err != nil {
				return nil, err
			}
			var got place
			if err := json.NewDecoder(strings.NewReader(text)).Decode(&got); err != nil || got != want {
				return nil, fmt.Errorf("got %s, want %+v", text, want)
			}
			costs = append(costs, spent)
		}
		spent := medianCost(costs)
		return blocks{"period": fmt.Sprintf("Gemini builds its whole copy, in 33,699,586 generations, in %s s and %s MB on one thread of %s.",
			figure(spent.seconds), figure(spent.megabytes), b.machine)}, nil
	})
}
