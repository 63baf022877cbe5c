package main

import (
	"context"
	"encoding/csv"
	"errors"
	"os"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// An impatient context is cancelled once it has been asked often enough.
type impatient struct {
	context.Context
	cancel    context.CancelFunc
	asksUntil int
}

func (c *impatient) Err() error {
	c.asksUntil--
	if c.asksUntil < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func cancelledAfter(t *testing.T, asks int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return &impatient{ctx, cancel, asks}
}

func TestAnInterruptedCSVKeepsItsRows(t *testing.T) {
	t.Chdir(t.TempDir())
	for asks := 30; asks < 34; asks++ {
		c, w := prepared(t, "soup", "--size", "40", "--rule", "B34/S34", "--gens", "1e30", "--step", "3", "-o", "out.csv")
		stopped, err := c.output.saveCSV(cancelledAfter(t, asks), w, &c.gens.Int, &c.progress)
		must(t, err)
		file, err := os.Open("out.csv")
		must(t, err)
		rows, err := csv.NewReader(file).ReadAll()
		must(t, errors.Join(err, file.Close()))
		if !errors.Is(stopped, context.Canceled) || len(rows) < 4 {
			t.Fatalf("%v after %d rows", stopped, len(rows))
		}
		last := len(rows) - 1
		for i, row := range rows[1:last] {
			if row[0] != strconv.Itoa(3*i) || row[0] == rows[last][0] {
				t.Errorf("row %d is %v", i, row)
			}
		}
		if diff := cmp.Diff(csvRow(w), rows[last]); diff != "" {
			t.Errorf("the last row is not of the generation reached: %s", diff)
		}
	}
}
