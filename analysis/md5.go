package analysis

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// md5Sum returns the digest of RFC 1321, which the census uses in the names of guns and puffers. Package crypto/md5
// would bring all of Go's ciphers into every program that analyses a pattern, and so into the web page's download.
func md5Sum(message []byte) (digest []byte) {
	const blockBytes, lengthBytes = 64, 8
	padded := append(slices.Clone(message), 0x80)
	padded = append(padded, make([]byte, -(len(padded)+lengthBytes)&(blockBytes-1))...)
	padded = binary.LittleEndian.AppendUint64(padded, 8*uint64(len(message)))

	state := [4]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}
	for block := range slices.Chunk(padded, blockBytes) {
		for i, word := range md5Rounds(state, block) {
			state[i] += word
		}
	}
	for _, word := range state {
		digest = binary.LittleEndian.AppendUint32(digest, word)
	}
	return digest
}

// md5Rounds mixes a block into the state, in four rounds of 16 steps.
func md5Rounds(state [4]uint32, block []byte) [4]uint32 {
	rotations := [4][4]int{{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}
	a, b, c, d := state[0], state[1], state[2], state[3]
	for step := range 64 {
		round := step / 16
		mixed := [4]uint32{b&c | ^b&d, b&d | c&^d, b ^ c ^ d, c ^ (b | ^d)}[round]
		word := [4]int{step, 5*step + 1, 3*step + 5, 7 * step}[round] % 16
		sine := uint32(math.Abs(math.Sin(float64(step+1))) * (1 << 32))
		sum := a + mixed + sine + binary.LittleEndian.Uint32(block[4*word:])
		a, b, c, d = d, b+bits.RotateLeft32(sum, rotations[round][step%4]), b, c
	}
	return [4]uint32{a, b, c, d}
}
