package patterns

import "image"

// The cells, discoverers and figures are those recorded by the Life community on LifeWiki (conwaylife.com).

// Still lifes never change.
var (
	// Block is the 2×2 square, the commonest still life.
	Block = classic(entry{
		name:  "Block",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "The smallest square, and the commonest thing left in any ash.",
		rle:   "2o$2o!",
	})

	// Beehive is a still life of six cells around a gap of two.
	Beehive = classic(entry{
		name: "Beehive", by: "John Conway",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "Six cells around a gap of two; often found in groups of four.",
		rle:   "b2o$o2bo$b2o!",
	})

	// Loaf is a lopsided ring of seven cells that never changes.
	Loaf = classic(entry{
		name:  "Loaf",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "A lopsided ring of seven cells.",
		rle:   "b2o$o2bo$bobo$2bo!",
	})

	// Boat is the only still life with five cells.
	Boat = classic(entry{
		name:  "Boat",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "The only still life with five cells.",
		rle:   "2o$obo$bo!",
	})

	// Ship is a still life of six cells: a boat with both ends filled in.
	Ship = classic(entry{
		name:  "Ship",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "A boat with both ends filled in. Despite its name, it goes nowhere.",
		rle:   "2o$obo$b2o!",
	})

	// Tub is a still life of four cells around an empty one.
	Tub = classic(entry{
		name:  "Tub",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "Four cells around an empty one.",
		rle:   "bo$obo$bo!",
	})

	// Pond is a still life of eight cells in a ring.
	Pond = classic(entry{
		name:  "Pond",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "A round bank of eight cells around four empty ones.",
		rle:   "b2o$o2bo$o2bo$b2o!",
	})

	// Eater is eater 1, or the fishhook: a still life that swallows gliders.
	Eater = classic(entry{
		name: "Eater 1", aliases: []string{"Eater", "Fishhook"}, by: "Bill Gosper",
		facts: Facts{Kind: StillLife, Period: 1},
		about: "Swallows a glider that hits it just right, and mends itself.",
		rle:   "2o$obo$2bo$2b2o!",
	})
)

// Oscillators come back in the same place.
var (
	// Blinker is the smallest oscillator: three cells in a line, with period 2.
	Blinker = classic(entry{
		name: "Blinker", by: "John Conway",
		facts: Facts{Kind: Oscillator, Period: 2},
		about: "Three cells in a line that flips between lying and standing.",
		rle:   "3o!",
	})

	// Toad is two offset rows of three, with period 2.
	Toad = classic(entry{
		name: "Toad", by: "Simon Norton",
		facts: Facts{Kind: Oscillator, Period: 2},
		about: "Two offset rows of three that puff out and draw in again.",
		rle:   "b3o$3o!",
	})

	// Beacon is two blocks that touch at a corner, with period 2.
	Beacon = classic(entry{
		name: "Beacon", by: "John Conway",
		facts: Facts{Kind: Oscillator, Period: 2},
		about: "Two blocks whose touching corners flash on and off.",
		rle:   "2o$2o$2b2o$2b2o!",
	})

	// Clock is an oscillator of six cells, with period 2.
	Clock = classic(entry{
		name: "Clock", by: "Simon Norton",
		facts: Facts{Kind: Oscillator, Period: 2},
		about: "Six cells that seem to tick back and forth around their middle.",
		rle:   "2bo$obo$bobo$bo!",
	})

	// Pulsar is a symmetric oscillator of 48 cells, with period 3.
	Pulsar = classic(entry{
		name: "Pulsar", by: "John Conway",
		facts: Facts{Kind: Oscillator, Period: 3},
		about: "Large and fully symmetric, yet it often forms by chance.",
		rle:   "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
	})

	// Octagon is octagon 2, an eight-sided ring with period 5.
	Octagon = classic(entry{
		name: "Octagon 2", aliases: []string{"Octagon"}, by: "Sol Goodman and Arthur Taber",
		facts: Facts{Kind: Oscillator, Period: 5},
		about: "An eight-sided ring that folds inward and opens again.",
		rle:   "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
	})

	// FigureEight is two 3×3 squares corner to corner, with period 8.
	FigureEight = classic(entry{
		name: "Figure eight", aliases: []string{"Figure 8"}, by: "Simon Norton",
		facts: Facts{Kind: Oscillator, Period: 8},
		about: "Two 3×3 squares, corner to corner, that burst and form again.",
		rle:   "3o$3o$3o$3b3o$3b3o$3b3o!",
	})

	// KoksGalaxy is Kok's galaxy, four bars that unwind, with period 8.
	KoksGalaxy = classic(entry{
		name: "Kok's galaxy", aliases: []string{"Galaxy"}, by: "Jan Kok",
		facts: Facts{Kind: Oscillator, Period: 8},
		about: "Four bars that unwind into spiral arms.",
		rle:   "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
	})

	// Tumbler is an oscillator that turns upside down and back, with period 14.
	Tumbler = classic(entry{
		name: "Tumbler", by: "George Collins",
		facts: Facts{Kind: Oscillator, Period: 14},
		about: "Turns itself upside down every seven generations.",
		rle:   "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
	})

	// Pentadecathlon is what a row of ten cells becomes, with period 15.
	Pentadecathlon = classic(entry{
		name: "Pentadecathlon", by: "John Conway",
		facts: Facts{Kind: Oscillator, Period: 15},
		about: "What a row of ten cells turns into.",
		rle:   "2bo4bo$2ob4ob2o$2bo4bo!",
	})

	// QueenBeeShuttle is an oscillator that flies between two blocks, with period 30.
	QueenBeeShuttle = classic(entry{
		name: "Queen bee shuttle", by: "Bill Gosper",
		facts: Facts{Kind: Oscillator, Period: 30},
		about: "Flies to and fro, laying beehives that two blocks clear away.",
		rle:   "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
	})

	// TwinBeesShuttle is a mirrored pair that flies between blocks, with period 46.
	TwinBeesShuttle = classic(entry{
		name: "Twin bees shuttle", by: "Bill Gosper",
		facts: Facts{Kind: Oscillator, Period: 46},
		about: "A mirrored pair that shuttles between blocks.",
		rle:   "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",
	})
)

// Spaceships come back in another place.
var (
	// Glider is the smallest spaceship. It moves a cell right and down in 4 generations.
	Glider = classic(entry{
		name: "Glider", by: "Richard K. Guy",
		facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(1, 1)},
		about: "The smallest spaceship: five cells that walk diagonally.",
		rle:   "bo$2bo$3o!",
	})

	// LWSS is the lightweight spaceship. It moves 2 cells left in 4 generations.
	LWSS = classic(entry{
		name: "LWSS", aliases: []string{"Lightweight spaceship"}, by: "John Conway",
		facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(-2, 0)},
		about: "The lightweight spaceship, the smallest that flies along a row.",
		rle:   "bo2bo$o$o3bo$4o!",
	})

	// MWSS is the middleweight spaceship. It moves 2 cells left in 4 generations.
	MWSS = classic(entry{
		name: "MWSS", aliases: []string{"Middleweight spaceship"}, by: "John Conway",
		facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(-2, 0)},
		about: "The middleweight spaceship, one cell longer than the LWSS.",
		rle:   "3bo$bo3bo$o$o4bo$5o!",
	})

	// HWSS is the heavyweight spaceship. It moves 2 cells left in 4 generations.
	HWSS = classic(entry{
		name: "HWSS", aliases: []string{"Heavyweight spaceship"}, by: "John Conway",
		facts: Facts{Kind: Spaceship, Period: 4, Displacement: image.Pt(-2, 0)},
		about: "The heavyweight spaceship. Any longer, and it would need an escort.",
		rle:   "3b2o$bo4bo$o$o5bo$6o!",
	})

	// Loafer is a slow spaceship. It moves a cell left in 7 generations.
	Loafer = classic(entry{
		name: "Loafer", by: "Josh Ball",
		facts: Facts{Kind: Spaceship, Period: 7, Displacement: image.Pt(-1, 0)},
		about: "A slow ship that seems to push a loaf ahead of it.",
		rle:   "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
	})

	// Copperhead is a slow spaceship. It moves a cell up in 10 generations.
	Copperhead = classic(entry{
		name: "Copperhead", by: "zdr",
		facts: Facts{Kind: Spaceship, Period: 10, Displacement: image.Pt(0, -1)},
		about: "Small and slow, and yet unnoticed until 2016.",
		rle:   "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
	})

	// Weekender is a spaceship that moves 2 cells up in 7 generations.
	Weekender = classic(entry{
		name: "Weekender", by: "David Eppstein",
		facts: Facts{Kind: Spaceship, Period: 7, Displacement: image.Pt(0, -2)},
		about: "Moves on two days out of seven.",
		rle:   "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
	})
)

// Guns stay in place and send out spaceships.
var (
	// GosperGun is the first gun found. It sends out a glider every 30 generations.
	GosperGun = classic(entry{
		name: "Gosper glider gun", aliases: []string{"Gosper gun", "Glider gun"}, by: "Bill Gosper",
		facts: Facts{Kind: Gun, Period: 30},
		about: "The first pattern shown to grow for ever, one glider at a time.",
		rle:   "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
	})

	// SimkinGun is a gun with period 120.
	SimkinGun = classic(entry{
		name: "Simkin glider gun", aliases: []string{"Simkin gun"}, by: "Michael Simkin",
		facts: Facts{Kind: Gun, Period: 120},
		about: "Passes a burst of activity between blocks, shedding gliders.",
		rle:   "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
	})
)

// Puffers move and leave a trail.
var (
	// Puffer1 is the first puffer found. It moves 64 cells up in 128 generations.
	Puffer1 = classic(entry{
		name: "Puffer 1", by: "Bill Gosper",
		facts: Facts{Kind: Puffer, Period: 128, Displacement: image.Pt(0, -64)},
		about: "The first puffer found; it lays a symmetric track of debris.",
		rle:   "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!",
	})

	// BlinkerPuffer is blinker puffer 1, which moves left and leaves a row of blinkers.
	BlinkerPuffer = classic(entry{
		name: "Blinker puffer 1", aliases: []string{"Blinker puffer"}, by: "Robert Wainwright",
		facts: Facts{Kind: Puffer, Period: 8, Displacement: image.Pt(-4, 0)},
		about: "Leaves a neat row of blinkers behind it.",
		rle:   "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
	})

	// SpaceRake is a puffer that moves right and leaves only gliders, with period 20.
	SpaceRake = classic(entry{
		name:  "Space rake",
		facts: Facts{Kind: Puffer, Period: 20, Displacement: image.Pt(10, 0)},
		about: "A convoy whose only exhaust is gliders.",
		rle:   "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
	})
)

// Methuselahs are small, and take long to settle.
var (
	// RPentomino is five cells that take 1,103 generations to settle.
	RPentomino = classic(entry{
		name:  "R-pentomino",
		facts: Facts{Kind: Methuselah, Lifespan: 1103},
		about: "Five cells that end as 116, six gliders among them.",
		rle:   "b2o$2o$bo!",
	})

	// Acorn is seven cells that take 5,206 generations to settle.
	Acorn = classic(entry{
		name: "Acorn", by: "Charles Corderman",
		facts: Facts{Kind: Methuselah, Lifespan: 5206},
		about: "Seven cells that grow into 633, thirteen gliders among them.",
		rle:   "bo$3bo$2o2b3o!",
	})

	// Diehard is seven cells that vanish after 130 generations.
	Diehard = classic(entry{
		name:  "Diehard",
		facts: Facts{Kind: Methuselah, Lifespan: 130},
		about: "Seven cells that struggle on, then vanish without a trace.",
		rle:   "6bo$2o$bo3b3o!",
	})

	// BHeptomino is seven cells that take 148 generations to settle.
	BHeptomino = classic(entry{
		name:  "B-heptomino",
		facts: Facts{Kind: Methuselah, Lifespan: 148},
		about: "Surges forward as it burns, which makes it the engine of many puffers.",
		rle:   "ob2o$3o$bo!",
	})

	// PiHeptomino is an arch of seven cells that takes 173 generations to settle.
	PiHeptomino = classic(entry{
		name:  "Pi-heptomino",
		facts: Facts{Kind: Methuselah, Lifespan: 173},
		about: "An arch that blooms into mirrored halves.",
		rle:   "3o$obo$obo!",
	})

	// Thunderbird is six cells that take 243 generations to settle.
	Thunderbird = classic(entry{
		name:  "Thunderbird",
		facts: Facts{Kind: Methuselah, Lifespan: 243},
		about: "Two bars of three that spread out like wings.",
		rle:   "3o2$bo$bo$bo!",
	})

	// Rabbits is nine cells that take 17,331 generations to settle.
	Rabbits = classic(entry{
		name: "Rabbits", by: "Andrew Trevorrow",
		facts: Facts{Kind: Methuselah, Lifespan: 17331},
		about: "Nine cells that multiply into 1,744.",
		rle:   "o3b3o$3o2bo$bo!",
	})
)

// Patterns for other rules. Each carries its rule, which [life.Grid.Stamp] does not copy.
var (
	// SeedsMoon is a spaceship under Seeds (B2/S). It moves a cell left in each generation.
	SeedsMoon = classic(entry{
		name: "Moon", aliases: []string{"Seeds moon"},
		facts: Facts{Kind: Spaceship, Period: 1, Displacement: image.Pt(-1, 0)},
		about: "In Seeds, four cells that fly at one cell a generation, the top speed.",
		rle:   "#r Seeds\nbo$o$o$bo!",
	})

	// HighLifeBomber is a diagonal spaceship under HighLife (B36/S23), with period 48.
	HighLifeBomber = classic(entry{
		name: "Bomber", aliases: []string{"HighLife bomber"},
		facts: Facts{Kind: Spaceship, Period: 48, Displacement: image.Pt(-8, -8)},
		about: "In HighLife, a replicator that a blinker turns into a spaceship.",
		rle:   "#r HighLife\nb3o$o5b2o$o4bo$o8bo$9bo$2bo6bo$bo$bo4$5bobo$5b3o$5b2o!",
	})

	// HighLifeReplicator is a pattern under HighLife (B36/S23) that becomes two of itself in 12 generations.
	HighLifeReplicator = classic(entry{
		name: "Replicator", aliases: []string{"HighLife replicator"}, by: "Nathan Thompson",
		facts: Facts{Kind: Replicator, Period: 12},
		about: "In HighLife, it copies itself along a diagonal, again and again.",
		rle:   "#r HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!",
	})
)
