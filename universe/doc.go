// Package universe runs Life, and rules of every other family, on the unbounded plane.
//
//	u, err := universe.From(patterns.Acorn, nil)
//	…
//	err = u.Advance(ctx, 5206)
//	fmt.Println(u.Population()) // 633
//
// There is no algorithm to choose. A [Universe] has two engines, one for chaos and one for regular
// patterns and huge jumps, and changes between them by itself. The cells never depend on the
// engine, or on how a run is cut into calls.
//
// Input that is wrong gives an error. Misuse, such as a nil shape or a zero Universe, panics with a message.
//
// # Rules with B0
//
// Under such a rule the endless background comes alive: for good if the rule keeps a full
// neighbourhood alive (S8), and otherwise in every odd generation. As in Golly, the cells that a
// Universe calls alive are then those that differ from the background.
//
// Any other rule under which empty space does not stay empty is refused.
package universe
