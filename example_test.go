package life_test

import (
	"fmt"
	"image"
	"log"

	"github.com/life/life"
	"github.com/life/life/patterns"
)

func Example() {
	g := life.NewGrid(6, 5)
	g.Stamp(patterns.Glider, 0, 0)
	g.Advance(8)
	fmt.Print(g)
	// Output:
	// ......
	// ......
	// ...O..
	// ....O.
	// ..OOO.
}

func ExampleNewGrid() {
	g := life.NewGrid(4, 2)
	g.Topology = life.DeadEdges
	g.Age = nil // faster, if ages are not needed
	g.Cells[1*g.Width+2] = 1
	fmt.Print(g)
	// Output:
	// ....
	// ..O.
}

func ExampleStep() {
	before := life.NewGrid(5, 5)
	before.Stamp(patterns.Blinker, 1, 2)
	after := life.Step(before)
	fmt.Println(life.TightBounds(before), life.TightBounds(after))
	// Output: (1,2)-(4,3) (2,1)-(3,4)
}

func ExampleStepInto() {
	g, previous := life.NewGrid(8, 8), new(life.Grid)
	g.Stamp(patterns.Beacon, 1, 1)
	for range 3 {
		g, previous = previous, g
		life.StepInto(g, previous)
		fmt.Println(previous.Population(), "→", g.Population())
	}
	// Output:
	// 8 → 6
	// 6 → 8
	// 8 → 6
}

func ExampleGrid_Advance() {
	g := life.NewGrid(200, 200)
	g.Stamp(patterns.GosperGun, 0, 0)
	g.Advance(300)
	fmt.Println("cells:", g.Population(), "age of the left block:", g.Age[4*g.Width])
	// Output: cells: 86 age of the left block: 301
}

func ExampleGrid_Stamp() {
	g := life.NewGrid(8, 3)
	g.Stamp(patterns.Glider, 0, 0)
	g.Stamp(life.Points{{0, 0}, {0, 1}}, -1, 0) // wraps round to the right side
	fmt.Print(g)
	// Output:
	// .O.....O
	// ..O....O
	// OOO.....
}

func ExampleGrid_Set() {
	g := life.NewGrid(4, 4)
	g.Set(-1, -1, 1)
	fmt.Println(g.Get(3, 3), g.Neighbors(0, 0))
	// Output: 1 1
}

func ExampleGrid_Randomize() {
	a, b := life.NewGrid(80, 50), life.NewGrid(80, 50)
	a.Randomize(42, 0.3)
	b.Randomize(42, 0.3)
	fmt.Println(a.Equal(b))
	// Output: true
}

func ExampleGrid_Live() {
	g := life.NewGrid(5, 5)
	g.Stamp(patterns.Blinker, 1, 2)
	for p := range g.Live(g.Bounds()) {
		fmt.Print(p)
	}
	// Output: (1,2)(2,2)(3,2)
}

func ExampleCenter() {
	g := life.NewGrid(7, 3)
	g.Stamp(life.Center(patterns.Blinker, g.Bounds()), 0, 0)
	fmt.Print(g)
	// Output:
	// .......
	// ..OOO..
	// .......
}

func ExampleRotate() {
	g := life.NewGrid(15, 3)
	for i, s := range []life.Shape{patterns.Glider, life.Rotate(patterns.Glider, 1), life.FlipX(patterns.Glider), life.FlipY(patterns.Glider)} {
		g.Stamp(s, 4*i, 0)
	}
	fmt.Print(g)
	// Output:
	// .O..O....O..OOO
	// ..O.O.O.O.....O
	// OOO.OO..OOO..O.
}

func ExampleCrop() {
	bottom := life.Crop(patterns.Glider, image.Rect(0, 2, 9, 9))
	fmt.Println(life.TightBounds(life.Move(bottom, 10, 0)))
	// Output: (10,2)-(13,3)
}

func ExampleShiftedTorus() {
	g := life.NewGrid(5, 2)
	g.Topology = life.ShiftedTorus(2, 0)
	g.Set(0, 2, 1) // below the bottom
	fmt.Print(g)
	// Output:
	// ..O..
	// .....
}

func ExampleWatcher() {
	g := life.NewGrid(80, 50)
	g.Stamp(patterns.Glider, 0, 0)
	var watcher life.Watcher
	for {
		if period, ok := watcher.Settled(g); ok {
			fmt.Println("repeats every", period)
			break
		}
		g.Advance(1)
	}
	// Output: repeats every 1600
}

func ExampleOrientations() {
	g := life.NewGrid(31, 3)
	for i, s := range life.Orientations(patterns.Glider) {
		g.Stamp(s, 4*i, 0)
	}
	fmt.Print(g)
	// Output:
	// .O..O...OOO..OO..O....O.OOO.OO.
	// ..O.O.O.O...O.O.O...O.O...O.O.O
	// OOO.OO...O....O.OOO..OO..O..O..
}

func ExampleUnion() {
	fmt.Print(life.Union(patterns.Glider, life.Move(patterns.Block, 5, 0)))
	// Output:
	// .O...OO
	// ..O..OO
	// OOO....
}

func ExampleIntersection() {
	g := life.NewGrid(6, 6)
	g.Stamp(patterns.Beacon, 1, 1)
	fmt.Print(life.Intersection(g, life.Step(g))) // the cells that never change
	// Output:
	// OO..
	// O...
	// ...O
	// ..OO
}

func ExampleDifference() {
	g := life.NewGrid(5, 5)
	g.Stamp(patterns.Blinker, 1, 2)
	fmt.Print(life.Difference(g, life.Step(g))) // the cells that are about to die
	// Output: O.O
}

func ExampleXor() {
	g := life.NewGrid(5, 5)
	g.Stamp(patterns.Blinker, 1, 2)
	fmt.Print(life.Xor(g, life.Step(g))) // the cells that change
	// Output:
	// .O.
	// O.O
	// .O.
}

func ExampleGrid_Erase() {
	g := life.NewGrid(4, 3)
	g.Randomize(0, 1)
	g.Erase(patterns.Block, 1, 0)
	fmt.Print(g)
	// Output:
	// O..O
	// O..O
	// OOOO
}

func ExampleRule_Next() {
	cells := [3][3]uint8{
		{1, 1, 1},
		{0, 0, 0},
		{1, 1, 1},
	}
	neighborhood := func(dx, dy int) uint8 { return cells[1+dy][1+dx] }
	fmt.Println(life.Conway.Next(neighborhood), life.MustParseRule("HighLife").Next(neighborhood))
	// Output: 0 1
}

func ExampleNeighborhood_State() {
	immortal := life.NewRule(func(n life.Neighborhood) bool {
		return n.Alive() || life.Conway.Next(n.State) == 1
	})
	fmt.Println(immortal)
	// Output: B3/S012345678
}

func ExampleGrid_MarshalBinary() {
	g := life.NewGrid(80, 50)
	g.Stamp(patterns.GosperGun, 1, 1)
	g.Advance(100)
	data, err := g.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	loaded := new(life.Grid)
	if err := loaded.UnmarshalBinary(data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(data), "bytes; equal:", loaded.Equal(g))
	// Output: 584 bytes; equal: true
}
