package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/life/life"
)

func TestSVGText(t *testing.T) {
	var got strings.Builder
	palette := letters
	palette.Dead, palette.Line = color.Transparent, color.NRGBA{R: 255, A: 51}
	if err := WriteSVG(&got, board("11.", ".w2"), &Options{CellSize: 4, GridLines: true, Palette: palette}); err != nil {
		t.Fatal(err)
	}
	want := `<svg xmlns="http://www.w3.org/2000/svg" width="12" height="8" viewBox="0 0 12 8">
<rect width="12" height="8" fill="#000000" fill-opacity="0"/>
<g transform="translate(0 0)" shape-rendering="crispEdges">
<g transform="scale(4 4)">
<path fill="#414141" d="M0 0h2v1h-2z"/>
<path fill="#424242" d="M2 1h1v1h-1z"/>
<path fill="#787878" d="M1 1h1v1h-1z"/>
</g>
<path fill="none" stroke="#ff0000" stroke-opacity="0.2" d="M0 3.5h12M3.5 0v8M7.5 0v8M11.5 0v8"/>
<path fill="none" stroke="#ff0000" stroke-opacity="0.2" d="M0 7.5h12"/>
</g>
</svg>
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}

type svgGroup struct {
	Transform string    `xml:"transform,attr"`
	Inner     *svgGroup `xml:"g"`
	Paths     []struct {
		Fill string `xml:"fill,attr"`
		D    string `xml:"d,attr"`
	} `xml:"path"`
}

// The middle of each cell of the drawing has the same colour in Image, and no cell is missing.
func TestSVGMatchesImage(t *testing.T) {
	for _, o := range []Options{{}, {Tiling: Hexagons}, {Size: image.Pt(333, 200), Fill: true}, {Size: image.Pt(333, 200), Fill: true, Tiling: Hexagons}} {
		g := soup(30, 20, 0)
		g.Rule = withStates(4)
		forSVG, forImage := o, o
		forSVG.Trails, forImage.Trails = new(Trails), new(Trails)
		var file bytes.Buffer
		var img image.Image
		everLive := map[image.Point]bool{}
		for range 5 {
			g.Advance(1)
			for p := range g.Live(g.Bounds()) {
				everLive[p] = true
			}
			file.Reset()
			if err := WriteSVG(&file, g, &forSVG); err != nil {
				t.Fatal(err)
			}
			img = Image(g, &forImage)
		}
		var root svgGroup
		if err := xml.Unmarshal(file.Bytes(), &root); err != nil {
			t.Fatal(err)
		}
		var left, top, unitX, unitY float64
		must(fmt.Sscanf(root.Inner.Transform+root.Inner.Inner.Transform, "translate(%g %g)scale(%g %g)", &left, &top, &unitX, &unitY))
		for _, path := range root.Inner.Inner.Paths {
			for run := range strings.SplitSeq(path.D[1:], "M") {
				x, y, n := 0.0, 0.0, 1
				if o.Tiling == nil {
					must(fmt.Sscanf(run, "%g %gh%d", &x, &y, &n))
					x, y = x+0.5, y+0.5
				} else {
					must(fmt.Sscanf(run, "%g %gl", &x, &y))
					y += 2
				}
				for i := range n {
					px, py := int(left+(x+float64(i))*unitX), int(top+y*unitY)
					if c := toRGBA(img.At(px, py)); fmt.Sprintf("#%x", c[:3]) != path.Fill {
						t.Fatalf("%+v: %s is %s, and %v in the image", o, run, path.Fill, c)
					}
					cell, _ := CellAt(img.Bounds(), g, px, py, &o)
					delete(everLive, cell)
				}
			}
		}
		if len(everLive) > 0 {
			t.Errorf("%+v: missing %v", o, everLive)
		}
	}
}

func TestSVGReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := WriteSVG(writer, life.Points{}, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
