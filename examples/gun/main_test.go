package main

import (
	"bytes"
	"image/gif"
	"os"
	"testing"
)

func TestGunIsThePictureInTheDocs(t *testing.T) {
	want, err := os.ReadFile("../../docs/images/gun.gif")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	main()
	got, err := os.ReadFile("gun.gif")
	if err != nil {
		t.Fatal(err)
	}
	movie, err := gif.DecodeAll(bytes.NewReader(got))
	if err != nil {
		t.Fatal(err)
	}
	if len(movie.Image) != period || bytes.Equal(movie.Image[0].Pix, movie.Image[1].Pix) {
		t.Errorf("got %d frames, want %d that move", len(movie.Image), period)
	}
	if !bytes.Equal(want, got) {
		t.Error("the picture in docs/rendering.md is out of date: go run ./examples/gun docs/images/gun.gif")
	}
}
