package soup

import (
	"testing"

	"github.com/life/life/internal/rule"
)

func BenchmarkRun(b *testing.B) {
	r := NewRunner(rule.Conway, "benchmark", C1)
	unsettled, visits := 0, 0
	err := r.Run(0, int64(b.N), func() error { visits += visitsPerPoll; return nil }, func(o *Outcome) error {
		if !o.Settled {
			unsettled++
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(unsettled), "unsettled")
	b.ReportMetric(float64(visits)/float64(b.N), "visits/soup")
}
