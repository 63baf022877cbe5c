// Hunt looks for methuselahs among random 5×5 patterns, and prints each that outlives all before it.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life"
	"github.com/life/life/analysis"
)

func main() {
	longest := 0
	for seed := range uint64(100) {
		soup := life.NewGrid(5, 5)
		soup.Randomize(seed, 0.5)
		result, err := analysis.Analyze(context.Background(), soup, nil) // on the plane, without the grid's edges
		if err != nil {
			log.Fatal(err)
		}
		if result.Lifespan > longest {
			longest = result.Lifespan
			fmt.Printf("seed %d: lifespan %d, objects %d\n", seed, longest, len(result.Objects))
		}
	}
}
