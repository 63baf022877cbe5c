package render

import "image"

// A Tiling is a shape for cells other than the square. [Hexagons] is the only one.
type Tiling interface {
	// It is an interface so that a program that draws only squares is linked without the rest.

	// snapshotSize returns the size of a picture that suits w, within the limits.
	snapshotSize(w window, cellSize int) image.Point
	// fit returns l with its blocks, their pitches and their extent chosen to suit its bounds.
	fit(l layout, cellSize int, fill bool) layout
	// blockAt returns the block that covers a pixel, which is counted from the layout's corner.
	blockAt(l layout, pixel image.Point) (block image.Point, covered bool)
	// pixelInks returns the ink of each pixel of the layout's extent, given that of each block.
	pixelInks(l layout, blocks []ink, line ink) []ink
	// outlines returns the way to draw the layout's blocks in SVG.
	outlines(l layout) outlines
}

// Hexagons is the tiling for hexagonal rules, such as B2/S34H. Each row lies half a cell to the left
// of the one above, so a cell touches its six neighbours: all but the north-east and south-west ones.
// A rectangle of cells is then a parallelogram, and the corners of the picture are margin.
//
// [Options.CellSize] is a hexagon's width, which is at least 2 pixels. Grid lines need 6.
var Hexagons Tiling = hexagons{}

// hexagons are measured in halves of their width across, and in thirds of a row's pitch down.
// Two columns and two rows take 5 halves and 7 thirds:
//
//	0 1 2 3 4 5
//	   / \ / \     third 0
//	  |0,0|1,0|    1 and 2
//	 / \ / \ /     3, which both rows share
//	|0,1|1,1|      4 and 5
//	 \ / \ /       6
type hexagons struct{}

const (
	minHexagon      = 2 // pixels wide; a narrower one could miss the middle of every pixel
	minLinedHexagon = 6

	// The rows of regular hexagons are √3/2 of their width apart.
	rowPitchShare = 56756
	rowPitchBits  = 16
)

func halvesAcross(blocks image.Point) pitch { return pitch(2*blocks.X + blocks.Y - 1) }
func thirdsDown(blocks image.Point) pitch   { return pitch(3*blocks.Y + 1) }
func rowPitch(across pitch) pitch           { return across >> rowPitchBits * rowPitchShare }

// hexagonExtent returns the pixels that blocks take at a pitch.
func hexagonExtent(blocks image.Point, across pitch) image.Point {
	roundUp := func(p pitch) int { return int((p + onePixel - 1) / onePixel) }
	return image.Pt(roundUp(halvesAcross(blocks)*across/2), roundUp(thirdsDown(blocks)*rowPitch(across)/3))
}

// zoomOutHexagons is zoomOut for the smallest hexagons. fits is given the pixels that they take.
func zoomOutHexagons(w window, fits func(extent image.Point) bool) (level int, blocks image.Point) {
	const mostBlocks = 1 << 24 // more than a side of any picture, and too few to overflow
	return w.zoomOut(func(columns, rows uint) bool {
		return max(columns, rows) < mostBlocks && fits(hexagonExtent(image.Pt(int(columns), int(rows)), minHexagon*onePixel))
	})
}

func (hexagons) snapshotSize(w window, cellSize int) image.Point {
	allowed := func(extent image.Point) bool { return withinLimits(uint(extent.X), uint(extent.Y)) }
	level, blocks := zoomOutHexagons(w, allowed)
	extentAt := func(size int) image.Point { return hexagonExtent(blocks, pitch(size)*onePixel) }
	longest := max(extentAt(1).X, extentAt(1).Y)
	size := min(cellSize, maxSide/longest)
	if cellSize == 0 {
		size = min(defaultSide/longest, defaultCellSize)
	}
	if level > 0 || size < minHexagon {
		size = minHexagon
	}
	for !allowed(extentAt(size)) {
		size--
	}
	return extentAt(size)
}

func (hexagons) fit(l layout, cellSize int, fill bool) layout {
	room := l.bounds.Size()
	l.level, l.blocks = zoomOutHexagons(l.window, func(extent image.Point) bool { return extent.X <= room.X && extent.Y <= room.Y })
	widest := 2 * pitch(room.X) * onePixel / halvesAcross(l.blocks)
	highestRow := 3 * pitch(room.Y) * onePixel / thirdsDown(l.blocks)
	l.across = min(widest, highestRow/rowPitchShare<<rowPitchBits)
	if !fill {
		l.across -= l.across % onePixel
	}
	if cellSize > 0 && cellSize <= int(l.across/onePixel) {
		l.across = pitch(cellSize) * onePixel
	}
	l.across = max(l.across, minHexagon*onePixel)
	l.down = rowPitch(l.across)
	l.size = int(l.across / onePixel)
	l.lines = l.lines && l.size >= minLinedHexagon
	extent := hexagonExtent(l.blocks, l.across)
	l.extent = image.Pt(min(extent.X, room.X), min(extent.Y, room.Y)) // a tiny picture has no room for one
	return l
}

// A scanLine is a row of pixels, as it crosses the hexagons.
type scanLine struct {
	row    int   // the lowest row of hexagons that it meets
	left   int64 // where that row begins, in the units of a pitch
	across int64
	// inset is how much of each side of those hexagons belongs to the row above. It is 0 below their tips.
	inset int64
}

func scanLineAt(l *layout, y int) scanLine {
	middle := pitch(y)*onePixel + onePixel/2
	s := scanLine{row: int(middle / l.down), across: int64(l.across)}
	s.left = int64(l.blocks.Y-1-s.row) * s.across / 2
	if belowTip := 3 * (middle % l.down); belowTip < l.down {
		s.inset = int64((l.down - belowTip) / rowPitchShare << rowPitchBits / 2)
	}
	return s
}

// blockAt returns the hexagon that holds the middle of a pixel. It may be outside the layout.
func (s *scanLine) blockAt(x int) image.Point {
	// Counting from two columns before the first keeps the division from rounding a negative number.
	const spareColumns = 2
	at := max(int64(x)*int64(onePixel)+int64(onePixel/2)-s.left+spareColumns*s.across, 0)
	column, within := int(at/s.across)-spareColumns, at%s.across
	switch {
	case within < s.inset:
		return image.Pt(column-1, s.row-1)
	case within >= s.across-s.inset:
		return image.Pt(column, s.row-1)
	}
	return image.Pt(column, s.row)
}

func (hexagons) blockAt(l layout, pixel image.Point) (block image.Point, covered bool) {
	s := scanLineAt(&l, pixel.Y)
	block = s.blockAt(pixel.X)
	return block, block.In(image.Rectangle{Max: l.blocks})
}

// inMargin stands for the index of a block where there is none.
const inMargin = -1

// scan gives dst the index of the block under each pixel of a row.
func scan(dst []int, l *layout, y int) {
	s, all := scanLineAt(l, y), image.Rectangle{Max: l.blocks}
	for x := range dst {
		dst[x] = inMargin
		if block := s.blockAt(x); block.In(all) {
			dst[x] = block.Y*l.blocks.X + block.X
		}
	}
}

// pixelInks puts a grid line on each pixel that has another block to its right or below it.
func (hexagons) pixelInks(l layout, blocks []ink, line ink) []ink {
	pixels := make([]ink, l.extent.X*l.extent.Y)
	here, below := make([]int, l.extent.X+1), make([]int, l.extent.X+1)
	scan(below, &l, 0)
	for y := range l.extent.Y {
		here, below = below, here
		scan(below, &l, y+1)
		row := pixels[y*l.extent.X:][:l.extent.X]
		for x := range row {
			switch block := here[x]; {
			case l.lines && (block != here[x+1] || block != below[x]):
				row[x] = line
			case block != inMargin:
				row[x] = blocks[block]
			}
		}
	}
	return pixels
}
