package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// A pseudoTerminal has "life play" on one side, and the test as its user on the other.
type pseudoTerminal struct {
	t          *testing.T
	user       *os.File
	usualModes unix.Termios
	life       *exec.Cmd
}

func openPseudoTerminal(t *testing.T, life *exec.Cmd) *pseudoTerminal {
	user, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { user.Close() })
	must(t, unix.IoctlSetPointerInt(int(user.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(user.Fd()), unix.TIOCGPTN)
	must(t, err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer tty.Close() // so that reading ends if the command does
	p := &pseudoTerminal{t: t, user: user, life: life}
	p.usualModes = p.modes()
	life.Stdout, life.Stderr = tty, tty
	if life.Stdin == nil {
		life.Stdin = tty
	}
	must(t, life.Start())
	return p
}

func (p *pseudoTerminal) modes() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(p.user.Fd()), unix.TCGETS)
	must(p.t, err)
	return *modes
}

// await types some keys, and reads until the text comes.
func (p *pseudoTerminal) await(keys, text string) {
	p.t.Helper()
	_, err := p.user.WriteString(keys)
	must(p.t, err)
	var output bytes.Buffer
	for !bytes.HasSuffix(output.Bytes(), []byte(text)) {
		if _, err := io.CopyN(&output, p.user, 1); err != nil {
			p.t.Fatalf("%q never came: %v, after %q", text, err, &output)
		}
	}
}

func (p *pseudoTerminal) wantExit(want int) {
	p.t.Helper()
	if status := exitStatus(p.life.Wait()); status != want || p.modes() != p.usualModes {
		p.t.Errorf("exit status %d, want %d; the modes are %v, and were %v", status, want, p.modes(), p.usualModes)
	}
}

const leaveScreen = "\x1b[?1049l"

func TestPlayInAnyTerminal(t *testing.T) {
	for _, c := range []struct {
		environment string
		controlling bool
	}{{"TERM=xterm LC_ALL=C", true}, {"TERM= LANG=de_DE.ISO-8859-1", true}, {"TERM=xterm-256color", false}} {
		life := lifeIn(t, t.TempDir(), "play - --paused")
		life.Env = strings.Fields(c.environment + " GORACE=atexit_sleep_ms=0")
		life.Stdin = strings.NewReader("2o$2o!")
		life.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: c.controlling, Ctty: 1}
		p := openPseudoTerminal(t, life)
		p.await("", "\x1b[38;5;")
		p.await("i", "█")
		p.await("q", leaveScreen)
		p.wantExit(0)
	}
}

func TestASignalGivesTheTerminalBackAndKeepsTheDrawing(t *testing.T) {
	life := lifeIn(t, t.TempDir(), "play block --paused")
	life.Env = []string{"TERM=xterm-256color", "NO_COLOR=1", "GORACE=atexit_sleep_ms=0"}
	life.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	p := openPseudoTerminal(t, life)
	p.await("", "gen")
	p.await("\x1a", leaveScreen) // Ctrl-Z, which with no shell comes straight back
	p.await("", "gen")
	p.await("dxq", "drawing?")
	must(t, life.Process.Signal(syscall.SIGTERM))
	p.await("", leaveScreen)
	p.await("", "your drawing is kept in drawing-kept.mc")
	p.wantExit(143)
}
