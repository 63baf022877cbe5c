// Collisions runs every collision of two gliders, and prints each different ash that they leave.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life"
	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
)

func main() {
	seen := map[string]bool{}
	other := life.NewGrid(8, 8)
	other.Stamp(patterns.Glider, 2, 2)
	for range 4 { // each phase of the second glider
		for place := range 2 * 25 { // two distances, and every lane that comes near
			x, y := 24+place%2, place/2-14
			fromTheSide, headOn := life.Move(life.FlipX(other), x, y), life.Move(life.Rotate(other, 2), x, y+24)
			for _, second := range []life.Shape{fromTheSide, headOn} {
				result, err := analysis.Analyze(context.Background(), life.Union(patterns.Glider, second), nil)
				if err != nil {
					log.Fatal(err)
				}
				ash := fmt.Sprint(analysis.Count(result.Objects))
				if result.Lifespan > 0 && !seen[ash] { // gliders that miss have no lifespan
					seen[ash] = true
					fmt.Println(ash)
				}
			}
		}
		other.Advance(1)
	}
}
