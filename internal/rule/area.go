package rule

// A Shape is a Larger than Life neighbourhood, named by the letter that Golly gives it.
type Shape byte

// The shapes that code needs to tell from the rest. [NamedShapes] has the others.
const (
	Square              Shape = 'M'
	Checkerboard        Shape = 'B'
	AlignedCheckerboard Shape = 'D'
	Triangular          Shape = 'L'
	Weighted            Shape = 'W' // the cells are given one by one
)

// NamedShapes lists the shapes that a radius alone defines.
// Where two have the same cells, as N and 2 do at radius 2, the earlier is the canonical one.
const NamedShapes = "MNC2BD+X*#HA3L"

// contains reports whether a named shape has the cell (x, y), which is within its reach.
func (s Shape) contains(radius, x, y int) bool {
	switch s {
	case Square:
		return true
	case 'N': // von Neumann
		return abs(x)+abs(y) <= radius
	case 'C': // circular
		return x*x+y*y <= radius*radius+radius
	case '2': // Euclidean
		return x*x+y*y <= radius*radius
	case Checkerboard:
		return (x+y)%2 != 0
	case AlignedCheckerboard:
		return (x+y)%2 == 0
	case '+': // cross
		return x == 0 || y == 0
	case 'X': // saltire
		return abs(x) == abs(y)
	case '*': // star
		return x == 0 || y == 0 || abs(x) == abs(y)
	case '#': // hash
		return abs(x) == 1 || abs(y) == 1
	case 'H': // hexagonal
		return abs(x-y) <= radius
	case 'A': // asterisk
		return x == 0 || y == 0 || x == y
	case '3': // tripod
		return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0
	case Triangular:
		if y < 0 {
			return abs(x) <= 2*radius+1+y
		}
		return abs(x) <= 2*radius-y
	}
	panic("rule: no shape has the letter " + string(s))
}

func abs(n int) int { return max(n, -n) }

// An Area says which cells around a cell are counted, and how much each counts.
type Area struct {
	Radius  int
	Shape   Shape
	Weights string // for Weighted alone: an int8 for each cell of the square, row by row
}

// Reach returns how far from a cell its neighbours can be, in x or in y.
func (a Area) Reach() int {
	if a.Shape == Triangular {
		return 2 * a.Radius
	}
	return a.Radius
}

// Weight returns how much a live cell at (dx, dy) adds to the count. The cell itself adds nothing.
// A triangular area is that of a cell whose x+y is even; for the others it is upside down.
func (a Area) Weight(dx, dy int) int {
	switch {
	case abs(dx) > a.Reach() || abs(dy) > a.Radius || dx == 0 && dy == 0:
		return 0
	case a.Shape == Weighted:
		side := 2*a.Radius + 1
		return int(int8(a.Weights[(dy+a.Radius)*side+dx+a.Radius]))
	case a.Shape.contains(a.Radius, dx, dy):
		return 1
	}
	return 0
}

// each calls visit for every cell that has a weight.
func (a Area) each(visit func(dx, dy, weight int)) {
	for dy := -a.Radius; dy <= a.Radius; dy++ {
		for dx := -a.Reach(); dx <= a.Reach(); dx++ {
			if weight := a.Weight(dx, dy); weight != 0 {
				visit(dx, dy, weight)
			}
		}
	}
}

// Span returns the lowest and the highest count that a cell can have.
func (a Area) Span() Interval {
	if a.Shape == Square { // which saves visiting up to a million cells
		side := 2*a.Radius + 1
		return Interval{Min: 0, Max: side*side - 1}
	}
	var span Interval
	a.each(func(_, _, weight int) {
		span.Min += min(weight, 0)
		span.Max += max(weight, 0)
	})
	return span
}

// simplest returns the canonical form of the area, and the factor by which it has divided the weights.
func (a Area) simplest() (simple Area, factor int) {
	factor = 1
	if a.Shape == Weighted {
		a, factor = a.reduced()
	}
	for _, shape := range []byte(NamedShapes) {
		named := Area{Radius: a.Radius, Shape: Shape(shape)}
		if named == a || named.sameCells(a) {
			return named, factor
		}
	}
	return a, factor
}

// reduced drops the empty rings around a weighted area, and divides its weights by their common factor.
func (a Area) reduced() (reduced Area, factor int) {
	radius := 1
	a.each(func(dx, dy, weight int) {
		radius = max(radius, abs(dx), abs(dy))
		factor = greatestCommonDivisor(factor, abs(weight))
	})
	factor = max(factor, 1)
	var weights []byte
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			weights = append(weights, byte(a.Weight(dx, dy)/factor))
		}
	}
	return Area{Radius: radius, Shape: Weighted, Weights: string(weights)}, factor
}

func greatestCommonDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// sameCells reports whether two areas of one radius give every cell the same weight.
func (a Area) sameCells(other Area) bool {
	reach := max(a.Reach(), other.Reach())
	for dy := -a.Radius; dy <= a.Radius; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if a.Weight(dx, dy) != other.Weight(dx, dy) {
				return false
			}
		}
	}
	return true
}
