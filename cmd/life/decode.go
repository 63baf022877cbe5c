package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/life/life/patterns"
)

const maxFileBytes = 64 << 20

// decode lets a large --max-memory admit a large file, so that whatever was saved can be resumed.
func (s *source) decode(name string, r io.Reader) (*patterns.Pattern, error) {
	p, err := patterns.Decoder{Limits: patterns.Limits{Bytes: max(maxFileBytes, int64(s.maxMemory)/4)}}.Decode(r)
	if limit, ok := errors.AsType[*patterns.LimitError](err); ok && limit.Limit == "Bytes" {
		return nil, fmt.Errorf("%s: %w; a file can be up to a quarter of --max-memory", name, unprefixed{err})
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, unprefixed{err})
	}
	return p, nil
}
