package cells

import "math"

// This file is the arithmetic of when things that move in straight lines meet.

// FloorDivide returns a/b, rounded down. b must be positive.
func FloorDivide[T int | int64](a, b T) T {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// StepsWithin returns the first and last step, which may be negative, at which the distance covered at some speed is
// from low to high. If there is none, first is greater than last. If all are, they are the ends of the range of int64.
func StepsWithin(low, high, speed int64) (first, last int64) {
	if speed < 0 {
		low, high, speed = -high, -low, -speed
	}
	switch {
	case speed > 0:
		return -FloorDivide(-low, speed), FloorDivide(high, speed)
	case low <= 0 && 0 <= high:
		return math.MinInt64, math.MaxInt64
	}
	return 0, -1
}
