package main

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"strconv"
	"strings"

	"github.com/life/life"
)

// maxCountBits makes 2^1000 the largest number of generations.
const maxCountBits = 1000

var (
	errMalformedCount = errors.New("want a whole number such as 1000, 1e9 or 2^40")
	errHugeCount      = fmt.Errorf("the limit is 2^%d", maxCountBits)
)

// A count is a flag such as 1000, 1,000, 1e9, 2.5e6, 2^40 or 2**40.
type count struct{ big.Int }

func (*count) Type() string { return "count" }

func (c *count) Set(text string) error {
	if len(text) > maxCountBits {
		return errHugeCount
	}
	factor, base, exponent := splitCount(text)
	if !allDigits(strings.Replace(factor, ".", "", 1)) || !allDigits(base) || !allDigits(exponent) {
		return errMalformedCount
	}
	scale, ok := power(base, exponent)
	if !ok {
		return errHugeCount
	}
	n, _ := new(big.Rat).SetString(factor)
	n.Mul(n, new(big.Rat).SetInt(scale))
	if !n.IsInt() {
		return errMalformedCount
	}
	if limit := new(big.Int).Lsh(big.NewInt(1), maxCountBits); n.Num().Cmp(limit) > 0 {
		return errHugeCount
	}
	c.Int.Set(n.Num())
	return nil
}

// splitCount returns the parts of a count, which is factor × base^exponent.
func splitCount(text string) (factor, base, exponent string) {
	text = strings.ToLower(ungrouped(text))
	text = strings.Replace(text, "**", "^", 1) // cmd.exe swallows a ^ that is not quoted
	if before, after, ok := strings.Cut(text, "e"); ok {
		return before, "10", strings.TrimPrefix(after, "+")
	}
	if before, after, ok := strings.Cut(text, "^"); ok {
		return "1", before, after
	}
	return text, "1", "0"
}

// power returns base^exponent, which are digits. It does not work out one that is sure to be too large.
func power(base, exponent string) (n *big.Int, ok bool) {
	b, _ := new(big.Int).SetString(base, 10)
	e, err := strconv.ParseInt(exponent, 10, 16)
	if err != nil || e*int64(b.BitLen()-1) > maxCountBits {
		return nil, false
	}
	return b.Exp(b, big.NewInt(e), nil), true
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// ungrouped takes the separators out of 1,000,000 or 1_000_000, and leaves a decimal comma to be refused.
func ungrouped(text string) string {
	bare := strings.NewReplacer(",", "", "_", "").Replace(text)
	if grouped(bare) == strings.ReplaceAll(text, "_", ",") {
		return bare
	}
	return text
}

// A size is a flag such as 80x50, or 64 for a square.
type size image.Point

func (*size) Type() string   { return "size" }
func (*size) String() string { return "" }

func (s size) torus() life.Surface { return life.Surface{Width: s.X, Height: s.Y} }

func (s *size) Set(text string) error {
	text = strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(text)
	width, height, ok := strings.Cut(text, "x")
	if !ok {
		height = width
	}
	w, widthErr := strconv.ParseInt(width, 10, 32)
	h, heightErr := strconv.ParseInt(height, 10, 32)
	err := errors.Join(widthErr, heightErr)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || w < 1 || h < 1:
		return errors.New("want a width and a height of at least 1, such as 80x50")
	case err != nil:
		return fmt.Errorf("a grid can have at most %s", counted(maxGridCells, "cell"))
	}
	s.X, s.Y = int(w), int(h)
	return nil
}

// A bounded is an integer flag with limits.
type bounded struct{ value, least, most int }

func (*bounded) Type() string     { return "int" }
func (b *bounded) String() string { return strconv.Itoa(b.value) }

func (b *bounded) Set(text string) error {
	var n count
	err := n.Set(text)
	if err != nil || !n.IsInt64() || n.Int64() < int64(b.least) || n.Int64() > int64(b.most) {
		return fmt.Errorf("want a whole number from %s to %s", grouped(b.least), grouped(b.most))
	}
	b.value = int(n.Int64())
	return nil
}
