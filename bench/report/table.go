package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A table is Markdown. Its first column is of labels, and the others of figures.
type table struct{ strings.Builder }

func newTable(columns ...any) *table {
	t := new(table)
	t.row(columns...)
	fmt.Fprintf(t, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
	return t
}

// row adds a row. A float64 is written as a figure.
func (t *table) row(cells ...any) {
	for _, cell := range cells {
		if v, ok := cell.(float64); ok {
			cell = figure(v)
		}
		fmt.Fprintf(t, "| %v ", cell)
	}
	t.WriteString("|\n")
}

// with returns the table followed by a paragraph on how it was measured.
func (t *table) with(method string) string { return t.String() + "\n" + method + "\n" }

// figure gives three significant digits, which is already more than a busy machine repeats.
func figure(v float64) string {
	if math.IsNaN(v) {
		return "–"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
