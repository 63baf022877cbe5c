package patterns

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file turns a stream of bytes into text, within the limit on bytes.

const gzipSignature = "\x1f\x8b"

// uncompressed returns what gzip data holds, and any other data as it is.
func uncompressed(data string, limits Limits) (string, error) {
	if int64(len(data)) > limits.Bytes {
		return "", limits.pastBytes()
	}
	if !strings.HasPrefix(data, gzipSignature) {
		return data, nil
	}
	contents, err := gunzip(data, limits)
	if err != nil {
		return "", within("gzip data", err)
	}
	return contents, nil
}

// textOf undoes the encoding that a byte order mark names.
func textOf(data string) (string, error) {
	const padding = "\x00\x1a" // the second is the end-of-file mark of DOS

	if data != "" && data[0] >= utf8.RuneSelf { // spares most files a copy
		decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), data)
		if err != nil {
			return "", fmt.Errorf("patterns: %w", err)
		}
		data = decoded
	}
	return strings.TrimRight(data, padding), nil
}

// gunzip unpacks gzip data. It measures large contents before it keeps them, so that a bomb costs little memory.
func gunzip(data string, limits Limits) (string, error) {
	const (
		mostUnmeasured = 8 << 20
		sizeBytes      = 4 // gzip data ends with the size of its contents
	)
	z, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return "", err
	}
	claimed := int64(binary.LittleEndian.Uint32([]byte(data[len(data)-sizeBytes:])))
	expected := min(mostUnmeasured, limits.Bytes, claimed)
	text, err := readUpTo(z, expected, expected)
	if err != nil {
		return "", err
	}
	more, err := io.Copy(io.Discard, io.LimitReader(z, limits.Bytes+1-int64(len(text))))
	size := int64(len(text)) + more
	switch {
	case err != nil || more == 0:
		return text, err
	case size > limits.Bytes:
		return "", limits.pastBytes()
	}
	if err := z.Reset(strings.NewReader(data)); err != nil {
		return "", err
	}
	return readUpTo(z, size, size)
}

// sizeOf returns how many bytes r has, or 0 if it cannot tell.
func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(max(r.Len(), 0))
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return max(info.Size(), 0)
		}
	}
	return 0
}

// readUpTo reads at most so many bytes, into room for those expected.
func readUpTo(r io.Reader, most, expected int64) (string, error) {
	var text doublingBuilder
	text.Grow(int(expected))
	_, err := io.Copy(&text, io.LimitReader(r, most))
	return text.String(), err
}

// A doublingBuilder doubles when it is full, where a strings.Builder grows by a quarter.
type doublingBuilder struct{ strings.Builder }

func (b *doublingBuilder) Write(p []byte) (int, error) {
	b.Grow(len(p))
	return b.Builder.Write(p)
}
