package patterns

import (
	"errors"
	"fmt"
	"image"
	"math/big"
	"slices"
)

// ImageOptions say how [FromImage] turns pixels into cells. Nil or zero means a cell for each pixel, and dark is alive.
type ImageOptions struct {
	Scale        int  // the side of a cell in pixels
	LightIsAlive bool // light pixels are alive, as in a picture with a dark background
}

// FromImage returns the cells that an image shows, with the image's top left at (0, 0).
//
// A cell is alive if its pixels are, on average, nearer in brightness to the darkest cell than to the
// lightest, or the reverse with options.LightIsAlive. What is transparent counts as the background.
// Where the scale does not divide a side, the last cells have the pixels that are left.
// The image may have as many pixels as the default [Limits] allow a grid.
func FromImage(img image.Image, options *ImageOptions) (*Pattern, error) {
	if isNil(img) {
		return nil, errors.New("patterns: the image is nil")
	}
	cells := imageCells{img: img, bounds: img.Bounds()}
	if options != nil {
		cells.ImageOptions = *options
	}
	if cells.Scale < 0 {
		return nil, fmt.Errorf("patterns: an image's scale cannot be %d", cells.Scale)
	}
	p := &Pattern{Generation: new(big.Int), floating: true}
	if cells.bounds.Empty() {
		return p, nil
	}
	size := cells.bounds.Size()
	if limits := p.Limits.withDefaults(); size.X <= 0 || size.Y <= 0 || !fits(size.X, size.Y, limits.GridCells) {
		return nil, limits.pastGridCells()
	}
	cells.Scale = min(max(cells.Scale, 1), max(size.X, size.Y))
	p.frame = image.Pt((size.X-1)/cells.Scale+1, (size.Y-1)/cells.Scale+1)

	inks := make([]uint8, 0, p.frame.X*p.frame.Y)
	for y := range p.frame.Y {
		for x := range p.frame.X {
			inks = append(inks, cells.ink(x, y))
		}
	}
	threshold := thresholdOf(inks)
	for i, ink := range inks {
		if ink > threshold {
			p.flat.add(i%p.frame.X, i/p.frame.X, 1, 1)
		}
	}
	p.flat.measure()
	return p, nil
}

type imageCells struct {
	ImageOptions
	img    image.Image
	bounds image.Rectangle
}

// ink returns how far a cell's pixels are from the background: 0 for none, up to 255.
func (c *imageCells) ink(x, y int) uint8 {
	// The shares of red, green and blue in brightness, in thousandths (ITU-R BT.601).
	const redShare, greenShare, blueShare, allShares = 299, 587, 114, 1000
	pixels := image.Rect(x*c.Scale, y*c.Scale, (x+1)*c.Scale, (y+1)*c.Scale).Add(c.bounds.Min).Intersect(c.bounds)
	var total, count int64
	for py := pixels.Min.Y; py < pixels.Max.Y; py++ {
		for px := pixels.Min.X; px < pixels.Max.X; px++ {
			red, green, blue, alpha := c.img.At(px, py).RGBA() // 16 bits each, and scaled by alpha
			brightness := int64(redShare*red+greenShare*green+blueShare*blue) / allShares
			if c.LightIsAlive {
				total += brightness
			} else {
				total += max(int64(alpha)-brightness, 0)
			}
			count++
		}
	}
	return uint8(total / max(count, 1) >> 8)
}

// thresholdOf returns the ink above which a cell is alive.
func thresholdOf(inks []uint8) uint8 {
	const leastContrast, midGray = 16, 127 // with less contrast an image is all of one colour, and some noise
	least, most := slices.Min(inks), slices.Max(inks)
	if most-least < leastContrast {
		return midGray
	}
	return least + (most-least)/2
}
