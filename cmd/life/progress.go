package main

import (
	"fmt"
	"math/big"
	"os"
	"time"

	"golang.org/x/term"
)

// A progress is one line on the terminal that says how far a long run has come.
// Off a terminal, and until it is started, it shows nothing.
type progress struct {
	from, total *big.Int
	began, next time.Time
	width       int // of the text on show
}

func (p *progress) start(from, total *big.Int) {
	if term.IsTerminal(int(os.Stderr.Fd())) && total.Sign() > 0 {
		p.from, p.total, p.began = from, total, time.Now()
		p.next = p.began.Add(time.Second / 2)
	}
}

func (p *progress) show(generation *big.Int) {
	if !p.isDue() {
		return
	}
	percent := new(big.Int).Sub(generation, p.from)
	percent.Mul(percent, big.NewInt(100)).Quo(percent, p.total)
	p.print(fmt.Sprintf("generation %s (%v%%) after %v; Ctrl-C stops here", brief(generation), percent, time.Since(p.began).Round(time.Second)))
}

// isDue reports whether it is time to print the line again.
func (p *progress) isDue() bool { return p.total != nil && !time.Now().Before(p.next) }

func (p *progress) print(text string) {
	p.next = time.Now().Add(time.Second / 10)
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 0 {
		text = text[:min(len(text), columns-1)]
	}
	p.width = max(p.width, len(text))
	fmt.Fprintf(os.Stderr, "\r%-*s", p.width, text)
}

func (p *progress) stop() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width+len("^C"), "")
	}
	*p = progress{}
}
