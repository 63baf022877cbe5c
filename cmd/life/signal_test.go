//go:build unix

package main

import (
	"bufio"
	"bytes"
	"image/gif"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// lifeIn prepares the command, which TestMain has put on the PATH.
func lifeIn(t *testing.T, folder, args string) *exec.Cmd {
	return programIn(t, folder, "life", strings.Fields(args)...)
}

func programIn(t *testing.T, folder, program string, args ...string) *exec.Cmd {
	if testing.Short() {
		t.Skip("starts processes, which an emulator may not be able to")
	}
	c := exec.CommandContext(t.Context(), program, args...)
	c.Dir = folder
	return c
}

// endlessRun never repeats. Its rule has B0, and the warning about that shows that it is under way.
const endlessRun = "run soup --size 201x200 --rule B034/S34 --gens 1e18 --json -o out.rle"

// stop sends signals to an endlessRun, and returns its report and its exit status.
func stop(t *testing.T, c *exec.Cmd, signals ...os.Signal) (report string, status int) {
	t.Helper()
	var stdout bytes.Buffer
	c.Stdout = &stdout
	pipe, err := c.StderrPipe()
	must(t, err)
	must(t, c.Start())
	stderr := bufio.NewReader(pipe)
	_, err = stderr.ReadString('\n')
	must(t, err)
	for _, s := range signals {
		must(t, c.Process.Signal(s))
	}
	message, err := io.ReadAll(stderr)
	must(t, err)
	if !bytes.HasPrefix(message, []byte("life: interrupted at generation ")) {
		t.Errorf("after %v it says %q", signals, message)
	}
	status = exitStatus(c.Wait())
	return stdout.String(), status
}

func TestASignalSavesTheGenerationReached(t *testing.T) {
	for s, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129} {
		t.Run(s.String(), func(t *testing.T) {
			if s == syscall.SIGHUP && signal.Ignored(s) {
				t.Skip("the tests are running under nohup")
			}
			folder := t.TempDir()
			report, status := stop(t, lifeIn(t, folder, endlessRun), s)
			saved, err := lifeIn(t, folder, "run out.rle --json").Output()
			must(t, err)
			if diff := cmp.Diff(report, string(saved)); diff != "" {
				t.Errorf("(-reported +saved):\n%s", diff)
			}
			if files := len(contents(t, folder)); status != want || files != 1 {
				t.Errorf("exit status %d and %d files, want %d and 1", status, files, want)
			}
		})
	}
}

func TestAnIgnoredHangUpStaysIgnored(t *testing.T) {
	c := programIn(t, t.TempDir(), "sh", "-c", "trap '' HUP; exec life "+endlessRun)
	if _, status := stop(t, c, syscall.SIGHUP, syscall.SIGTERM); status != 143 {
		t.Errorf("exit status %d, want that of SIGTERM", status)
	}
}

func TestWhatCountsAsASecondSignal(t *testing.T) {
	signals := make(chan os.Signal, 5)
	for _, s := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT} {
		signals <- s
	}
	close(signals)
	var now time.Time
	awaitSecondSignal(signals, func() time.Time {
		now = now.Add(repeatTime / 2)
		return now
	})
	if next := <-signals; next != syscall.SIGQUIT {
		t.Errorf("it gave up just before %v, and not at the SIGINT", next)
	}
}

// writingGIF returns a command that has begun to write an endless out.gif.
func writingGIF(t *testing.T, folder string) *exec.Cmd {
	t.Helper()
	c := lifeIn(t, folder, "run soup --size 300x300 --rule B34/S34 --gens 100000 -o out.gif")
	must(t, c.Start())
	for !draftBegun(folder) {
		time.Sleep(time.Millisecond)
	}
	return c
}

func draftBegun(folder string) bool {
	drafts, _ := filepath.Glob(filepath.Join(folder, ".life-*"))
	if len(drafts) == 0 {
		return false
	}
	info, err := os.Stat(drafts[0])
	return err == nil && info.Size() > 0
}

func TestCtrlCFinishesTheGIF(t *testing.T) {
	folder := t.TempDir()
	c := writingGIF(t, folder)
	must(t, c.Process.Signal(os.Interrupt))
	if status := exitStatus(c.Wait()); status != 130 {
		t.Errorf("exit status %d", status)
	}
	if _, err := gif.DecodeAll(strings.NewReader(contents(t, folder)["out.gif"])); err != nil {
		t.Error(err)
	}
}

func TestKillWhileWritingLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "out.gif"), []byte("old"), 0o600))
	c := writingGIF(t, folder)
	must(t, c.Process.Kill())
	if status := exitStatus(c.Wait()); status == 0 || contents(t, folder)["out.gif"] != "old" {
		t.Errorf("the old file is gone, or the run was not cut short: exit status %d", status)
	}
}
