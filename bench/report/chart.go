package main

import (
	"fmt"
	"html"
	"math"
)

// chart draws the ways of stepping as bars on a logarithmic scale.
func chart(ways []way) string {
	const (
		left, top = 290, 44 // where the first bar starts, in pixels
		barWidth  = 400     // of the longest possible bar
		pitch     = 28      // from one bar to the next
	)
	lowest, highest := math.Inf(1), math.Inf(-1)
	for _, r := range ways {
		lowest = min(lowest, math.Floor(math.Log10(r.speed)))
		highest = max(highest, math.Ceil(math.Log10(r.speed)))
	}
	x := func(power float64) float64 { return left + barWidth*(power-lowest)/(highest-lowest) }
	bottom := top + pitch*len(ways)
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d" font-family="sans-serif" font-size="13" fill="#dde3ee">
<rect width="100%%" height="100%%" rx="6" fill="#10141f"/>
<text x="16" y="26" font-weight="bold">10⁹ cell updates a second, 1024×1024 torus, one thread (log scale)</text>
`, bottom+32)
	for power := lowest; power <= highest; power++ {
		svg = fmt.Appendf(svg, "<path d=\"M%.0f %dV%d\" stroke=\"#2a3247\"/><text x=\"%.0[1]f\" y=\"%[4]d\" text-anchor=\"middle\">%s</text>\n",
			x(power), top, bottom, bottom+18, figure(math.Pow(10, power)))
	}
	for i, r := range ways {
		y, end := top+pitch*i, x(math.Log10(r.speed))
		fill := "#5b7bd5"
		if r.ours {
			fill = "#9be33b"
		}
		svg = fmt.Appendf(svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>", left-10, y+18, html.EscapeString(r.label))
		svg = fmt.Appendf(svg, "<rect x=\"%d\" y=\"%d\" width=\"%.0f\" height=\"18\" fill=%q/>", left, y+5, end-left, fill)
		svg = fmt.Appendf(svg, "<text x=\"%.0f\" y=\"%d\">%s</text>\n", end+6, y+18, figure(r.speed))
	}
	return string(svg) + "</svg>\n"
}
