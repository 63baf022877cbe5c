// Package census runs many random patterns, called soups, and counts the objects that they leave.
//
//	result, err := census.Run(ctx, "k_abc", 1_000_000, nil)
//	…
//	fmt.Println(result.Objects["xs4_33"], "blocks")
//
// The soups are those of apgsearch, and objects are split and named as in Catagolue, so a soup from
// there can be run here, and the reverse. Any two-state rule will do. Nothing is ever uploaded.
//
// Counts are exact. A [Result] depends only on which soups it covers: not on the machine, the number
// of threads, or how the soups were cut into runs. So a census can be stopped and continued with
// [Options.Resume], or shared among machines and added up with [Merge].
package census
