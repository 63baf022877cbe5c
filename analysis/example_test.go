package analysis_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life/analysis"
	"github.com/life/life/patterns"
	"github.com/life/life/universe"
)

func ExampleAnalyze() {
	result, err := analysis.Analyze(context.Background(), patterns.RPentomino, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Kind, result.Lifespan, len(result.Objects))
	// Output: methuselah 1103 25
}

func ExampleAnalyze_gun() {
	result, err := analysis.Analyze(context.Background(), patterns.GosperGun, nil)
	if err != nil {
		log.Fatal(err)
	}
	ship := result.Emitters[0].Output[0]
	fmt.Println(result.Kind, result.Period, analysis.CommonName(ship.Code), ship.Displacement)
	// Output: gun 30 glider (1,1)
}

func ExampleStats() {
	result, err := analysis.Analyze(context.Background(), patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Stats.Heat, result.Stats.MinRule, result.Stats.MaxRule)
	// Output: 4 B3/S23 B3678/S0235678
}

func ExampleOptions() {
	result, err := analysis.Analyze(context.Background(), patterns.Rabbits, &analysis.Options{MaxWork: 1e6})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Kind)
	// Output: unknown
}

func ExampleCount() {
	result, err := analysis.Analyze(context.Background(), patterns.BHeptomino, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(analysis.Count(result.Objects))
	// Output: map[xq4_153:2 xs4_33:3 xs6_356:1]
}

func ExampleCommonName() {
	fmt.Println(analysis.CommonName("xs7_2596"))
	// Output: loaf
}

func ExampleFind() {
	ctx := context.Background()
	plane, err := universe.From(patterns.GosperGun, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := plane.Advance(ctx, 90); err != nil {
		log.Fatal(err)
	}
	matches, err := analysis.Find(ctx, plane, patterns.Glider, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, match := range matches {
		fmt.Println(match.Cells.Bounds())
	}
	// Output:
	// (23,9)-(26,12)
	// (30,17)-(33,20)
	// (38,24)-(41,27)
}
