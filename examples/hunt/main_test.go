package main

func Example() {
	main()
	// Output:
	// seed 0: lifespan 16, objects 1
	// seed 1: lifespan 157, objects 6
	// seed 8: lifespan 159, objects 6
	// seed 20: lifespan 610, objects 43
	// seed 24: lifespan 1053, objects 42
	// seed 56: lifespan 1104, objects 44
	// seed 91: lifespan 4254, objects 132
}
