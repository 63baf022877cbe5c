package main

// Kernels that move rectangles of bytes to and from a stepper: see package bytetiles.

func init() {
	register(spec{
		file: "copy", name: "CopyRect", params: "dst, src *byte, width, height, dstStride, srcStride int",
		doc:  "copies a rectangle that is not empty. The width is rounded up to whole vectors.",
		body: (*kernel).copyRect,
	})
	register(spec{
		file: "copy", name: "ReplaceColumn", params: "dst, src, mask *byte, height, dstStride, srcStride int, rows *uint64, columns *byte",
		doc: "copies the bytes of height ≥ 1 rows, each MaxWidth long, for which mask has all ones. A row's word is\n" +
			"0 unless that changed it, and columns gets a bit for each of the bytes that changed in any row.",
		body: (*kernel).replaceColumn,
	})
}

func (k *kernel) copyRect() {
	dstStride, srcStride := k.param("dstStride"), k.param("srcStride")
	k.eachVector("width", func(x scalar) {
		dst, src := k.param("dst"), k.param("src")
		to, from := k.variable(x), k.variable(x)
		k.repeat("height", nil, func([]scalar) {
			k.store(at(dst, to), k.load(at(src, from)))
			k.increase(to, dstStride)
			k.increase(from, srcStride)
		})
	})
}

func (k *kernel) replaceColumn() {
	const columnBytes, wordBytes = 64, 8
	dst, src, rows := k.param("dst"), k.param("src"), k.param("rows")
	storeFlags := k.flagStorer()
	for x := 0; x < columnBytes; x += k.width {
		mask, all := k.load(at(k.param("mask")).plus(x)), k.variable(k.repeated(0))
		to, from := k.number(x), k.number(x)
		k.repeat("height", []int{wordBytes}, func(cursors []scalar) {
			old := k.load(at(dst, to))
			changed := k.andXor(mask, k.load(at(src, from)), old)
			k.store(at(dst, to), k.xor(old, changed))
			storeFlags(at(rows, cursors[0]).plus(x/8), changed)
			k.assign(all, k.or(all, changed))
			k.increase(to, k.param("dstStride"))
			k.increase(from, k.param("srcStride"))
		})
		storeFlags(at(k.param("columns")).plus(x/8), all)
	}
}
