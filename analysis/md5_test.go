package analysis

import (
	"bytes"
	"crypto/md5"
	"testing"
)

func TestMD5IsThatOfTheStandardLibrary(t *testing.T) {
	var message []byte
	for length := range 200 {
		if got, want := md5Sum(message), md5.Sum(message); !bytes.Equal(got, want[:]) {
			t.Fatalf("for %d bytes, got %x, want %x", length, got, want)
		}
		message = append(message, byte(37*length))
	}
}
