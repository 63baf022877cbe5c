//go:build js && wasm

// Wasm offers package board to the page's JavaScript. ../static/engine.js describes the calls.
package main

import (
	"syscall/js"
	"unsafe"

	"github.com/life/life/examples/web/internal/board"
	"github.com/life/life/patterns"
)

type (
	args   = []js.Value
	object = map[string]any
)

func main() {
	offered := object{}
	for name, call := range calls(board.New()) {
		offered[name] = js.FuncOf(func(_ js.Value, a args) any {
			result := call(a)
			if err, failed := result.(error); failed {
				return js.Global().Get("Error").New(err.Error())
			}
			return result
		})
	}
	js.Global().Set("lifeCalls", offered)
	select {} // the calls work only while the program runs
}

// calls returns what JavaScript may call, by name. Each returns a value or an error.
func calls(b *board.Board) map[string]func(args) any {
	return map[string]func(a args) any{
		"catalogue": func(args) any { return catalogue() },
		"status":    func(args) any { return status(b) },
		"draw":      func(a args) any { return draw(b, a[0].Bool()) },
		"resize":    func(a args) any { return b.Resize(a[0].Int(), a[1].Int(), a[2].Int(), a[3].Int()) },

		"choose":       func(a args) any { return b.Choose(a[0].String()) },
		"open":         func(a args) any { return b.Open(bytesOf(a[0]), a[1].String()) },
		"openLink":     func(a args) any { return b.OpenLink(linkOf(a[0])) },
		"save":         func(a args) any { return either(b.Save(a[0].String())) },
		"link":         func(args) any { return link(b) },
		"setRule":      func(a args) any { return b.SetRule(a[0].String()) },
		"setUnbounded": func(a args) any { return b.SetUnbounded(a[0].Bool()) },

		"reset":      func(args) any { return b.Reset() },
		"clear":      func(args) any { return b.Clear() },
		"remember":   func(args) any { b.Remember(); return nil },
		"undo":       func(args) any { return b.Undo() },
		"step":       func(args) any { return b.Step() },
		"run":        func(a args) any { return b.Run(int64(a[0].Float())) },
		"leap":       func(a args) any { return b.Leap(int64(a[0].Float())) },
		"generation": func(args) any { return b.Generation().String() },

		"beginStroke":    func(a args) any { return either(b.BeginStroke(a[0].Float(), a[1].Float())) },
		"continueStroke": func(a args) any { return b.ContinueStroke(a[0].Float(), a[1].Float()) },
		"pan":            func(a args) any { b.Pan(a[0].Float(), a[1].Float()); return nil },
		"zoom":           func(a args) any { b.Zoom(a[0].Float(), a[1].Float(), a[2].Float()); return nil },
		"fit":            func(args) any { b.Follow(); return nil },
	}
}

// either returns the error if there is one, and otherwise the result.
func either[T any](result T, err error) any {
	if err != nil {
		return err
	}
	return result
}

func bytesOf(array js.Value) []byte {
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}

func linkOf(pairs js.Value) board.Link {
	link := board.Link{}
	for i := range pairs.Length() {
		pair := pairs.Index(i)
		name, value := pair.Index(0).String(), pair.Index(1).String()
		link[name] = value
	}
	return link
}

func link(b *board.Board) any {
	link, err := b.Link()
	fields := object{}
	for name, value := range link {
		fields[name] = value
	}
	return either(fields, err)
}

func catalogue() (entries []any) {
	for _, p := range patterns.All() {
		facts, _ := patterns.FactsOf(p.Name)
		entries = append(entries, object{"name": p.Name, "kind": string(facts.Kind)})
	}
	return entries
}

func status(b *board.Board) object {
	s := b.Status()
	return object{
		"generation": s.Generation.String(), "population": s.Population.String(),
		"rule": s.Rule, "name": s.Name, "about": s.About, "choice": s.Choice, "extent": s.Extent,
		"unbounded": s.Unbounded, "canUndo": s.CanUndo, "notice": s.Notice,
	}
}

// draw tells JavaScript where the frame lies in the wasm's memory, which spares copying it out.
func draw(b *board.Board, gridLines bool) object {
	frame := b.Draw(gridLines)
	return object{
		"address": unsafe.Pointer(&frame.Pix[0]),
		"left":    frame.Rect.Min.X, "top": frame.Rect.Min.Y, "width": frame.Rect.Dx(), "height": frame.Rect.Dy(),
	}
}
