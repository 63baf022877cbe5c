package census_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/life/life/census"
)

func ExampleRun() {
	result, err := census.Run(context.Background(), "k_abc", 5, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Objects["xs4_33"], "blocks, from the soups", result.Samples["xs4_33"])
	fmt.Printf("%+v\n", result.LongestLived[0])
	// Output:
	// 28 blocks, from the soups [1 2 3 4]
	// {Soup:3 Lifespan:944}
}

// A result is saved as JSON, and a later run goes on from it.
func ExampleRun_resume() {
	ctx := context.Background()
	start, err := census.Run(ctx, "k_abc", 2, nil)
	if err != nil {
		log.Fatal(err)
	}
	file, err := json.Marshal(start)
	if err != nil {
		log.Fatal(err)
	}

	var saved census.Result
	if err := json.Unmarshal(file, &saved); err != nil {
		log.Fatal(err)
	}
	result, err := census.Run(ctx, "k_abc", 3, &census.Options{Resume: &saved}) // runs only soup 2
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ranges)
	// Output: [0 to 2]
}

func ExampleMerge() {
	var parts []*census.Result
	for _, first := range []int64{0, 10} {
		part, err := census.Run(context.Background(), "k_abc", 2, &census.Options{First: first})
		if err != nil {
			log.Fatal(err)
		}
		parts = append(parts, part)
	}
	sum, err := census.Merge(parts...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sum.Soups(), "soups, without", sum.Gaps())
	// Output: 4 soups, without [2 to 9]
}

func ExampleSoup() {
	soup, err := census.Soup("k_abc", 123, "D2_+1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(soup.Population(), "cells in", soup.Bounds())
	// Output: 203 cells in (0,-15)-(16,16)
}
