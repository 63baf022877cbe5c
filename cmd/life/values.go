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

// A count is a flag such as 1000, 1,000, 1e9, 2.5e6 or 2^40.
type count struct{ big.Int }

func (*count) Type() string { return "count" }

func (c *count) Set(text string) error {
	malformed := errors.New("want a whole number such as 1000, 1e9 or 2^40")
	tooLarge := fmt.Errorf("the limit is 2^%d", maxCountBits)
	if len(text) > maxCountBits {
		return tooLarge
	}
	factor, base, exponent := ungrouped(text), "1", "0"
	if before, after, ok := strings.Cut(strings.ToLower(factor), "e"); ok {
		factor, base, exponent = before, "10", strings.TrimPrefix(after, "+")
	} else if before, after, ok := strings.Cut(factor, "^"); ok {
		factor, base, exponent = "1", before, after
	}
	if !allDigits(strings.Replace(factor, ".", "", 1)) || !allDigits(base) || !allDigits(exponent) {
		return malformed
	}
	b, _ := new(big.Int).SetString(base, 10)
	e, err := strconv.ParseUint(exponent, 10, 16)
	if err != nil || int64(e)*int64(b.BitLen()-1) > maxCountBits {
		return tooLarge
	}
	n, _ := new(big.Rat).SetString(factor)
	switch n.Mul(n, new(big.Rat).SetInt(b.Exp(b, new(big.Int).SetUint64(e), nil))); {
	case !n.IsInt():
		return malformed
	case n.Num().Cmp(new(big.Int).Lsh(big.NewInt(1), maxCountBits)) > 0:
		return tooLarge
	}
	c.Int.Set(n.Num())
	return nil
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// ungrouped takes the separators out of 1,000,000 or 1_000_000, and leaves a decimal comma to be refused.
func ungrouped(text string) string {
	bare := strings.NewReplacer(",", "", "_", "").Replace(text)
	if groupDigits(bare) == strings.ReplaceAll(text, "_", ",") {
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
	width, height, ok := strings.Cut(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(text), "x")
	if !ok {
		height = width
	}
	w, widthErr := strconv.ParseInt(width, 10, 32)
	h, heightErr := strconv.ParseInt(height, 10, 32)
	switch err := errors.Join(widthErr, heightErr); {
	case errors.Is(err, strconv.ErrSyntax) || w < 1 || h < 1:
		return errors.New("want a width and a height of at least 1, such as 80x50")
	case err != nil:
		return fmt.Errorf("a grid can have at most %s", counted(maxGridCells, "cell"))
	}
	s.X, s.Y = int(w), int(h)
	return nil
}

const mebibyte = 1 << 20

// A memory is a flag such as 512M or 1.5GB. Its units are powers of 1024.
type memory int64

func (*memory) Type() string   { return "memory" }
func (*memory) String() string { return "" }

func (m *memory) Set(text string) error {
	const units = "KMGT"
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I")
	unit := 1.0
	if i := strings.IndexAny(number, units); i >= 0 && i == len(number)-1 {
		number, unit = number[:i], float64(int64(1024)<<(10*strings.IndexByte(units, number[i])))
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if n *= unit; err != nil || !(n >= 1<<20 && n <= 1<<60) {
		return errors.New("want an amount of at least 1M, such as 512M or 4G")
	}
	*m = memory(n)
	return nil
}

// A bounded is an integer flag with limits.
type bounded struct{ value, least, most int }

func (*bounded) Type() string     { return "int" }
func (b *bounded) String() string { return strconv.Itoa(b.value) }

func (b *bounded) Set(text string) error {
	var n count
	if n.Set(text) != nil || !n.IsInt64() || n.Int64() < int64(b.least) || n.Int64() > int64(b.most) {
		return fmt.Errorf("want a whole number from %s to %s", grouped(b.least), grouped(b.most))
	}
	b.value = int(n.Int64())
	return nil
}
