package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// stillTable is a pattern under a table that changes nothing, with a colour for each state.
const stillTable = `x = 2, y = 1, rule = Still
AB!
@RULE Still
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
@COLORS
0 250 250 250
1 10 20 30
2 200 0 0
`

var stillColors = map[color.Color]bool{color.RGBA{250, 250, 250, 255}: true, color.RGBA{10, 20, 30, 255}: true, color.RGBA{200, 0, 0, 255}: true}

func colorsIn(img image.Image) map[color.Color]bool {
	seen := map[color.Color]bool{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			seen[color.RGBAModel.Convert(img.At(x, y))] = true
		}
	}
	return seen
}

func TestATableIsDrawnInItsColors(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("still.rle", []byte(stillTable), 0o644))
	for _, surface := range []string{"", ":T6,6", ":P0,6"} {
		for _, extension := range []string{".png", ".gif"} {
			path := filepath.Join(t.TempDir(), "out"+extension)
			c, w := prepared(t, "still.rle", "--rule", "Still"+surface, "-o", path)
			must(t, c.run(t.Context(), w))
			file, err := os.Open(path)
			must(t, err)
			img, _, err := image.Decode(file)
			must(t, err)
			must(t, file.Close())
			if diff := cmp.Diff(stillColors, colorsIn(img)); diff != "" {
				t.Errorf("%s of Still%s (-want +got):\n%s", extension, surface, diff)
			}
		}
	}
}
