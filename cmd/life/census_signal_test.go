//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestACensusGoesOnAfterASignal(t *testing.T) {
	const killed = -1
	for s, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129, syscall.SIGKILL: killed} {
		t.Run(s.String(), func(t *testing.T) {
			if s == syscall.SIGHUP && signal.Ignored(s) {
				t.Skip("the tests are running under nohup")
			}
			folder := t.TempDir()
			censusOf := func(soups int64, path string) string {
				return fmt.Sprint("census --root k --soups ", soups, " -o ", path)
			}
			must(t, lifeIn(t, folder, censusOf(2, "out.csv")).Run())

			endless := lifeIn(t, folder, censusOf(1e12, "out.csv"))
			stderr, err := endless.StderrPipe()
			must(t, err)
			must(t, endless.Start())
			_, err = bufio.NewReader(stderr).ReadString('\n') // says that it has read the file
			must(t, err)
			time.Sleep(20 * time.Millisecond) // any moment will do, and one with soups under way shows most
			must(t, endless.Process.Signal(s))
			if status := exitStatus(endless.Wait()); status != want {
				t.Errorf("exit status %d, want %d", status, want)
			}

			saved, err := readCensus(filepath.Join(folder, "out.csv.json"))
			must(t, err)
			last := saved.Ranges[len(saved.Ranges)-1]
			soups := last.First + last.Soups + 1
			must(t, lifeIn(t, folder, censusOf(soups, "out.csv")).Run())
			must(t, lifeIn(t, folder, censusOf(soups, "fresh.csv")).Run())
			files := contents(t, folder)
			if diff := cmp.Diff(files["fresh.csv"]+files["fresh.csv.json"], files["out.csv"]+files["out.csv.json"]); diff != "" {
				t.Errorf("(-one run +continued):\n%s", diff)
			}
		})
	}
}
