package main

// Kernels for soups, whose cells are in strips. Pieces of those are stacked, stepped together and put back.
// The layouts are in strips.go.

const (
	bandShift  = 4
	bandBytes  = 1 << bandShift
	pieceBands = windowBytes / bandBytes
	stripBands = 5 * 64
	maskShift  = 7 // a mask is a window

	// The size of a Piece, and the offsets of its fields.
	pieceBytes  = 12
	pieceBand   = 0
	piecePlace  = 4
	pieceLength = 8
)

func init() {
	add := func(name, params, doc string, body func(k *kernel)) {
		register(spec{file: "strips", name: name, params: params, doc: doc, body: body})
	}
	const stepParams = "windows *Band, count, generations int"
	add("StepStackLife", stepParams,
		"runs Life on a stack as high as count ≥ 1 windows. Each generation spoils a cell on\n"+
			"every side, and moves the rest up a row.",
		func(k *kernel) { k.stepStack(k.life) })
	add("StepStackCounts", stepParams+", rule *Polynomial", "is StepStackLife for any B/S rule.",
		func(k *kernel) { k.stepStack(k.residentCounts(k.param("rule"))) })
	add("StepStackTable", stepParams+", code *uint32, size int, planes *Plane",
		"is StepWindowsTable for a stack. generations must be 1.",
		func(k *kernel) { k.stepWindowsTable(true) })
	add("GatherPieces", "stack *Band, count int, pieces *Piece, strips *Band",
		"copies count ≥ 1 pieces to the stack in their order, with their margins, as if each had the most bands.",
		(*kernel).gatherPieces)
	add("StorePieces", "stack *Band, count int, pieces *Piece, strips *Band, masks *Window, changes *Changes",
		"is the inverse of GatherPieces for a stack that has moved up a band. Mask n has the cells of a piece of n bands.",
		(*kernel).storePieces)
	add("FlagChangedBands", "changes *Changes, count int, west, own, east *byte",
		"makes three bytes for each of count ≥ 1 pieces, rounded up to a multiple of 8. They have a bit for each band\n"+
			"with a change: in its first four columns, anywhere, and in its last four.", (*kernel).flagChangedBands)
	add("AddCells", "dst, src *byte, length int",
		"sets the bits in dst that are set in src, for length ≥ 1 bytes rounded up to whole vectors.", (*kernel).addCells)
}

// stepStack reads the rows above and below from memory, which spares the vector units the work of sliding them.
func (k *kernel) stepStack(next circuit) {
	// With registers to spare, two vectors take turns, so that neither's gates wait for each other.
	together := 1
	if k.target == avx512 {
		together = 2
	}
	k.repeat("generations", nil, func([]scalar) {
		k.eachGroup(1, func(window scalar) {
			for offset := 0; offset < windowBytes; offset += together * k.width {
				k.interleave(together, func(i int) {
					top := at(window).plus(offset + i*k.width)
					k.store(top, k.stepMiddle(next, k.load(top), k.load(top.plus(rowBytes)), k.load(top.plus(2*rowBytes))))
				})
			}
		})
	})
}

func (k *kernel) gatherPieces() {
	k.narrow()
	stack, pieces, strips := k.param("stack"), k.param("pieces"), k.param("strips")
	k.repeat("count", []int{pieceBytes}, func(cursors []scalar) {
		piece := at(pieces, cursors[0])
		from, to := k.loadOffset(piece.plus(pieceBand), bandShift), k.loadOffset(piece.plus(piecePlace), bandShift)
		for offset := 0; offset < windowBytes+2*bandBytes; offset += k.width {
			rows := func(strip int) vec { return k.load(at(strips, from).plus((strip*stripBands-1)*bandBytes + offset)) }
			k.store(at(stack, to).plus(offset), k.joinColumns(rows(-1), rows(0), rows(1)))
		}
	})
}

func (k *kernel) storePieces() {
	stack, pieces, strips, masks := k.param("stack"), k.param("pieces"), k.param("strips"), k.param("masks")
	changes, storeFlags := k.param("changes"), k.flagStorer()
	k.repeat("count", []int{pieceBytes, windowBytes / 8}, func(cursors []scalar) {
		piece := at(pieces, cursors[0])
		to, from := k.loadOffset(piece.plus(pieceBand), bandShift), k.loadOffset(piece.plus(piecePlace), bandShift)
		mask := k.loadOffset(piece.plus(pieceLength), maskShift)
		for offset := 0; offset < windowBytes; offset += k.width {
			changed := k.replace(at(strips, to).plus(offset), at(stack, from).plus(offset), k.load(at(masks, mask).plus(offset)))
			storeFlags(at(changes, cursors[1]).plus(offset/8), changed)
		}
	})
}

// flagChangedBands folds the 16 bits that a Changes has for a band into a byte, which has four for each pair of rows.
func (k *kernel) flagChangedBands() {
	changes, storeFlags, pack := k.param("changes"), k.flagStorer(), k.wordPacker()
	west, own, east := k.param("west"), k.param("own"), k.param("east")
	lowBytes, first, last := k.repeated(0x00ff00ff00ff00ff), k.repeatedByte(0x11), k.repeatedByte(0x88)
	offset := k.number(0)
	k.loop(k.number(0), k.param("count"), k.width/8, func(piece scalar) {
		folded := func(a address) vec {
			flags := k.load(a)
			return k.and(lowBytes, k.or(flags, k.shiftRight(flags, 8)))
		}
		bands := pack(folded(at(changes, offset)), folded(at(changes, offset).plus(k.width)))
		storeFlags(at(west, piece), k.and(bands, first))
		storeFlags(at(own, piece), bands)
		storeFlags(at(east, piece), k.and(bands, last))
		k.increase(offset, 2*k.width)
	})
}

func (k *kernel) addCells() {
	dst, src := k.param("dst"), k.param("src")
	k.eachVector("length", func(x scalar) { k.store(at(dst, x), k.or(k.load(at(dst, x)), k.load(at(src, x)))) })
}
