package steppers

import (
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/rule"
)

// CellsPerCall returns how many cells the rule's stepper can be given at once, if a call is to take a few milliseconds at most.
func CellsPerCall(spec rule.Spec) int {
	const mostCells, mostVectors = 1 << 18, 1 << 19
	mostTerms := mostVectors * kernel.Active.Width()
	return min(max(mostTerms/termsPerCell(spec), 1), mostCells)
}

// termsPerCell returns about how many numbers a stepper may have to add up for each cell.
func termsPerCell(spec rule.Spec) int {
	r, isRange := spec.Range()
	if !isRange || r.Shape == rule.Square {
		return 1
	}
	side := 2*r.Radius + 1
	if r.Shape == rule.Weighted {
		return side * side
	}
	return side
}
