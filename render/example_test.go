package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"log"
	"os"
	"time"

	"github.com/life/life"
	"github.com/life/life/patterns"
	"github.com/life/life/render"
)

func ExampleImage() {
	img := render.Image(patterns.Pulsar, &render.Options{CellSize: 10, Palette: render.Paper})
	fmt.Println(img.Bounds()) // ready for png.Encode or gif.Encode
	// Output: (0,0)-(130,130)
}

func ExampleDraw() {
	grid := life.NewGrid(80, 60)
	grid.Stamp(patterns.Block, 0, 0)
	frame := image.NewRGBA(image.Rect(0, 0, 640, 480))
	for range 3 {
		render.Draw(frame, grid, nil)
		fmt.Println("age", grid.Age[0], "is", frame.RGBAAt(0, 0))
		grid.Advance(7)
	}
	// Output:
	// age 1 is {140 255 26 255}
	// age 8 is {26 201 187 255}
	// age 15 is {47 98 255 255}
}

func ExampleCellAt() {
	grid := life.NewGrid(80, 60)
	window := image.Rect(0, 0, 640, 480)
	if cell, ok := render.CellAt(window, grid, 100, 50, nil); ok {
		fmt.Println("a click on", cell)
	}
	// Output: a click on (12,6)
}

func ExampleGradient() {
	fire := render.Palette{Alive: render.Gradient(3, color.White, color.RGBA{R: 255, A: 255})}
	fmt.Println(fire.Alive)
	// Output: [{255 255 255 255} {255 128 128 255} {255 0 0 255}]
}

func ExampleGIFWriter() {
	grid := life.NewGrid(8, 8)
	grid.Stamp(patterns.Glider, 0, 0)

	var file bytes.Buffer
	movie := render.NewGIFWriter(&file, nil)
	for range 32 { // one lap of the torus
		if err := movie.WriteFrame(grid, 100*time.Millisecond); err != nil {
			log.Fatal(err)
		}
		grid.Advance(1)
	}
	if err := movie.Close(); err != nil {
		log.Fatal(err)
	}

	decoded, err := gif.DecodeAll(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(decoded.Image), "frames")
	// Output: 32 frames
}

func ExamplePalette_states() {
	g := life.NewGrid(2, 1)
	g.Rule = life.MustParseRule("B2/S/C256")
	g.Set(0, 0, 51)
	g.Set(1, 0, 255)
	greys := render.Palette{States: render.Gradient(256, color.Black, color.White)}
	img := render.Image(g, &render.Options{CellSize: 1, Palette: greys})
	fmt.Println(img.At(0, 0), img.At(1, 0))
	// Output: {51 51 51 255} {255 255 255 255}
}

func ExampleOptions_wrap() {
	torus := life.NewGrid(30, 20)
	window := image.Rect(0, 0, 1000, 500)
	// The view has been dragged past the top left corner, and has 12½ pixels a cell.
	view := &render.Options{Viewport: image.Rect(-5, -5, 75, 35), Wrap: true, Fill: true}
	render.Draw(image.NewRGBA(window), torus, view)
	fmt.Println(render.CellAt(window, torus, 0, 0, view))
	// Output: (25,15) true
}

func ExampleOptions_size() {
	img := render.Image(patterns.Pulsar, &render.Options{Size: image.Pt(1200, 630), Fill: true})
	fmt.Println(img.Bounds())
	// Output: (0,0)-(1200,630)
}

func ExampleTiling() {
	grid := life.NewGrid(9, 9)
	grid.Rule = life.MustParseRule("B1/S0123456H")
	grid.Set(4, 4, 1)
	grid.Advance(3) // a snowflake
	img := render.Image(grid, &render.Options{Tiling: render.Hexagons, CellSize: 10, GridLines: true})
	fmt.Println(img.Bounds())
	// Output: (0,0)-(130,81)
}

func ExampleTrails() {
	grid := life.NewGrid(5, 5)
	grid.Stamp(patterns.Blinker, 1, 2)
	options := &render.Options{CellSize: 1, Palette: render.Paper, Trails: &render.Trails{Frames: 2}}
	for range 4 {
		fmt.Println(render.Image(grid, options).At(1, 2))
		grid.Clear()
	}
	// Output:
	// {0 0 0 255}
	// {102 102 102 255}
	// {172 172 172 255}
	// {255 255 255 255}
}

func ExampleWriteSVG() {
	if err := render.WriteSVG(os.Stdout, patterns.Glider, &render.Options{Palette: render.Paper}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <svg xmlns="http://www.w3.org/2000/svg" width="48" height="48" viewBox="0 0 48 48">
	// <rect width="48" height="48" fill="#ffffff"/>
	// <g transform="translate(0 0)" shape-rendering="crispEdges">
	// <g transform="scale(16 16)">
	// <path fill="#000000" d="M1 0h1v1h-1zM2 1h1v1h-1zM0 2h3v1h-3z"/>
	// </g>
	// </g>
	// </svg>
}
