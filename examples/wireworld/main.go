// Wireworld runs a circuit under a rule with four states, written in Go.
package main

import (
	"fmt"
	"log"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

const empty, head, tail, wire = 0, 1, 2, 3

// wireWorld moves electrons, which have a head and a tail, along wires.
func wireWorld(n life.StateNeighborhood) uint8 {
	heads := n.Count(head)
	if n.Center() == wire && (heads == 1 || heads == 2) {
		return head
	}
	return []uint8{empty: empty, head: tail, tail: wire, wire: wire}[n.Center()]
}

func main() {
	rule, err := life.NewStateRule(4, wireWorld)
	if err != nil {
		log.Fatal(err)
	}
	clock, err := patterns.Lookup("WireWorld clock")
	if err != nil {
		log.Fatal(err)
	}
	g := life.NewGrid(16, 5)
	g.Rule = rule
	g.Stamp(clock, 1, 1)

	for range 3 {
		draw(g)
		g.Advance(2)
	}
}

func draw(g *life.Grid) {
	symbols := []string{empty: ".", head: "@", tail: "o", wire: "#"}
	for y := range g.Height {
		for x := range g.Width {
			fmt.Print(symbols[g.Get(x, y)])
		}
		fmt.Println()
	}
}
