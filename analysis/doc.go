// Package analysis says what a pattern becomes, and what it is made of, under any two-state rule
// on the unbounded plane.
//
//	result, err := analysis.Analyze(ctx, patterns.RPentomino, nil)
//	…
//	fmt.Println(result.Kind, result.Lifespan) // methuselah 1103
//
// Every answer is proved from the cells, never guessed from the population. What cannot be proved
// within the limit of work is [patterns.Unknown]. The limit does not count time, so a pattern gets
// the same answer on every machine.
//
// Under a rule with B0, the cells are those that differ from the background, as in package universe.
package analysis
