package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
)

// A playCommand only refuses in WebAssembly, which has no terminal.
type playCommand struct{}

func (*playCommand) declare(flags *pflag.FlagSet) helpText {
	flags.ParseErrorsAllowlist.UnknownFlags = true
	return helpText{before: "life play needs a terminal, which WebAssembly does not have.\n"}
}

func (*playCommand) execute(context.Context, []string) error {
	return errors.New("play needs a terminal, which WebAssembly does not have")
}
