package main

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/exp/stats"
)

// A build is the life command in a temporary folder, for sections that time whole processes.
type build struct {
	dir     string
	life    string // the command's path
	machine string
}

// withCommand builds the life command, and calls measure while it exists.
func withCommand(measure func(b build) (blocks, error)) (blocks, error) {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	command := filepath.Join(dir, "life.exe")
	if _, err := output(nil, "go", "build", "-o", command, "./cmd/life"); err != nil {
		return nil, err
	}
	// Any benchmark names the processor and the back end.
	r, err := suite{pkg: "./bench", pattern: "Copy/256x256"}.run(options{rounds: 1, benchtime: "1x"})
	if err != nil {
		return nil, err
	}
	return measure(build{dir: dir, life: command, machine: r.machine()})
}

// A cost is what a process took. Its megabytes are NaN if GNU time is not installed.
type cost struct{ seconds, megabytes float64 }

// timed runs a command on the given number of threads, and returns what it printed.
// It leaves memory to GNU time, since Linux counts this process in the peak of a direct child.
func timed(threads int, command ...string) (string, cost, error) {
	const label = "peak KiB: "
	if _, err := output(nil, "time", "-f", "%M", "true"); err == nil {
		command = append([]string{"time", "-f", label + "%M"}, command...)
	}
	start := time.Now()
	text, err := output([]string{"GOMAXPROCS=" + strconv.Itoa(threads)}, command...)
	spent := cost{time.Since(start).Seconds(), math.NaN()}
	text, peak, _ := strings.Cut(text, label)
	if kibibytes, err := strconv.ParseFloat(strings.TrimSpace(peak), 64); err == nil {
		spent.megabytes = kibibytes * 1024 / 1e6
	}
	return text, spent, err
}

func medianCost(costs []cost) cost {
	var seconds, megabytes []float64
	for _, c := range costs {
		seconds = append(seconds, c.seconds)
		megabytes = append(megabytes, c.megabytes)
	}
	return cost{stats.Median(seconds), stats.Median(megabytes)}
}
