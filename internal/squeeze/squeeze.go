// Package squeeze compresses text that is kept for later, fast enough not to slow a load down.
package squeeze

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/minio/minlz"
)

const lengthBytes = 4

// Compress returns text compressed in the scratch buffer, which it grows for the next call.
func Compress(text []byte, scratch *[]byte) []byte {
	packed := (*scratch)[:0]
	for block := range slices.Chunk(text, minlz.MaxBlockSize) {
		start := len(packed) + lengthBytes
		packed = slices.Grow(packed, lengthBytes+minlz.MaxEncodedLen(len(block)))
		// Only a block larger than the maximum size can fail.
		encoded, _ := minlz.Encode(packed[start:cap(packed)], block, minlz.LevelSuperFast)
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(encoded))), encoded...)
	}
	*scratch = packed
	return packed
}

// Expand undoes Compress, and appends the result to text.
func Expand(text, packed []byte) ([]byte, error) {
	for len(packed) > lengthBytes {
		end := lengthBytes + int(binary.LittleEndian.Uint32(packed))
		if end > len(packed) {
			return nil, errors.New("the compressed text is truncated")
		}
		size, err := minlz.DecodedLen(packed[lengthBytes:end])
		if err != nil {
			return nil, err
		}
		start := len(text)
		text = slices.Grow(text, size)[:start+size]
		if _, err := minlz.Decode(text[start:start+size:start+size], packed[lengthBytes:end]); err != nil {
			return nil, err
		}
		packed = packed[end:]
	}
	return text, nil
}
