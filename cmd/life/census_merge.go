package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/life/life/census"
)

func (c *censusCommand) executeMerge(ctx context.Context, paths []string) error {
	for _, name := range []string{"root", "soups", "first", "symmetry", "rule"} {
		if c.flags.Changed(name) {
			return usageErrorf("--%s does not go with --merge, which takes it from the files", name)
		}
	}
	if len(paths) == 0 {
		return usageErrorf("--merge needs the files to add up")
	}
	saved, err := c.output.load()
	if err != nil {
		return err
	}
	sum, err := unlessInterrupted(ctx, func() (*census.Result, error) { return mergeFiles(paths) })
	if err != nil {
		return err
	}
	if saved != nil {
		if err := c.output.checkPartOf(saved, sum, sum.Ranges); err != nil {
			return err
		}
	}
	saveErr := c.output.save(sum)
	if gaps := sum.Gaps(); len(gaps) > 0 {
		say("warning: there are gaps; no file has these soups: %s", rangesText(gaps))
	}
	return cmp.Or(saveErr, c.print(sum))
}

// mergeFiles reads one file at a time, so that there may be any number of them.
func mergeFiles(paths []string) (*census.Result, error) {
	var sum *census.Result
	for i, path := range paths {
		part, err := readCensus(path)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			sum = part
			continue
		}
		sum, err = census.Merge(sum, part)
		if err != nil {
			return nil, explainClash(paths[:i], path, part, err)
		}
	}
	return sum, nil
}

// explainClash names the earlier file that a part cannot be merged with.
func explainClash(earlier []string, path string, part *census.Result, failure error) error {
	for _, otherPath := range earlier {
		other, err := readCensus(otherPath)
		if err != nil {
			continue // a pipe can be read only once
		}
		if _, err := census.Merge(other, part); err != nil {
			return fmt.Errorf("cannot merge %s and %s: %w", otherPath, path, unprefixed{err})
		}
	}
	return fmt.Errorf("cannot merge %s with the files before it: %w", path, unprefixed{failure})
}

// rangesText lists the first few ranges, as in "0 to 99, 150, 200 to 299".
func rangesText(ranges []census.Range) string {
	const mostShown = 20
	var texts []string
	for _, r := range ranges[:min(len(ranges), mostShown)] {
		texts = append(texts, r.String())
	}
	if len(ranges) > mostShown {
		texts = append(texts, "and "+counted(len(ranges)-mostShown, "more range"))
	}
	return strings.Join(texts, ", ")
}
