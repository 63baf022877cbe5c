package universe

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/life/life/internal/picture"
)

// String returns a line with the rule, generation, population and box, and then a picture of the cells.
// Of a large pattern it shows one screen, and it rounds numbers of over 20 digits. It is for people: use JSON to save.
func (u *Universe) String() string {
	if u == nil || u.engine == nil {
		return "no universe"
	}
	text := fmt.Sprintf("%v, generation %s, population %s", u.rule, brief(&u.run.Generation), brief(u.population()))
	if u.box().Empty() {
		return text + "\n"
	}
	x, y, width, height := u.BoundsBig()
	text += fmt.Sprintf(", %s×%s at (%s, %s)\n", brief(width), brief(height), brief(x), brief(y))
	return text + picture.Text(u)
}

// brief spells a number in a few characters, such as 1.268e+30.
func brief(n *big.Int) string {
	const mostDigits = 20
	exact := n.String()
	if len(strings.TrimPrefix(exact, "-")) <= mostDigits {
		return exact
	}
	return fmt.Sprintf("%.3e", new(big.Float).SetInt(n))
}
