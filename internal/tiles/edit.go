package tiles

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/life/life/internal/cells"
	"github.com/life/life/internal/kernel"
	"github.com/life/life/internal/plane"
)

// Put edits the cells of some blocks. That is too quick to need a poll.
func (f *Field) Put(blocks []cells.Block, edit plane.Edit, _ plane.Poll) error {
	if err := f.landAll(); err != nil {
		return err
	}
	hasRoom := f.count+len(blocks) < f.limit // even if each block needs a tile
	if !hasRoom {
		return f.PutAll(slices.Values(blocks), edit)
	}
	for _, b := range blocks {
		f.put(b, edit)
	}
	return nil
}

// PutAll edits the cells of any number of blocks. It makes their tiles first, so that failure changes no cell.
func (f *Field) PutAll(blocks iter.Seq[cells.Block], edit plane.Edit) error {
	if err := f.landAll(); err != nil {
		return err
	}
	if edit == plane.Add {
		for b := range blocks {
			at, _ := locate(b.X, b.Y)
			i := f.obtain(at)
			if i == 0 {
				f.forgetHistory()
				f.sweep()
				return plane.ErrFull
			}
		}
	}
	for b := range blocks {
		f.put(b, edit)
	}
	return nil
}

func (f *Field) put(b cells.Block, edit plane.Edit) {
	changed := f.write(b, edit)
	if changed != 0 {
		f.wakeEdited(changed)
	}
}

// write edits a block for which there is room, and wakes nothing. It returns the tile that changed, or 0 if none did.
func (f *Field) write(b cells.Block, edit plane.Edit) id {
	at, s := locate(b.X, b.Y)
	i := f.find(at)
	if i == 0 && edit == plane.Add {
		i = f.obtain(at)
	}
	var occupied uint64
	if edit == plane.Add {
		occupied = b.Bits
	}
	changed := writeBits(f.tiles[i].Cells(f.present), s, b.Bits, occupied)
	if f.dyingPlanes > 0 && f.writeStates(i, s, b, edit) {
		changed = true
	}
	if !changed {
		return 0
	}
	return i
}

// writeBits gives the cells of a block that are in mask their bits from value, and reports whether any changed.
func writeBits(rows *kernel.TileRows, s slot, mask, value uint64) bool {
	flips := mask & (blockBits(rows, s) ^ value)
	if flips == 0 {
		return false
	}
	for y := range cells.BlockSide {
		word := rows[rowBytes*(cells.BlockSide*s.y+y):]
		line := uint32(uint8(flips >> (cells.BlockSide * y)))
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)^line<<(margin+cells.BlockSide*s.x))
	}
	return true
}
