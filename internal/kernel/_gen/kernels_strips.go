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
}

// stepStack reads the rows above and below from memory, which spares the vector units the work of sliding them.
func (k *kernel) stepStack(next circuit) {
	k.repeat("generations", nil, func([]scalar) {
		k.eachGroup(1, func(window scalar) {
			for offset := 0; offset < windowBytes; offset += k.width {
				top := at(window).plus(offset)
				k.store(top, k.stepMiddle(next, k.load(top), k.load(top.plus(rowBytes)), k.load(top.plus(2*rowBytes))))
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
