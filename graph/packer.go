package graph

import (
	"bytes"
	"hash/maphash"
	"sync"
	"sync/atomic"

	"mgtriage/internal/squeeze"
)

// Packer packs the texts of objects, and stores the long values that repeat among them only once. It is safe for concurrent use.
type Packer struct {
	seed    maphash.Seed
	buffers sync.Pool
	caches  *sync.Pool
	count   atomic.Uint32

	mu sync.Mutex
	// seen holds nil for a value that has occurred only once. It stays in its text, where it compresses better.
	seen map[valueKey][]byte
}

// valueKey identifies a value. The hash has a random seed, so no input can be made to collide.
type valueKey struct {
	hash   uint64
	length int
}

// NewPacker returns a Packer that has seen no value.
func NewPacker() *Packer {
	return &Packer{
		seed: maphash.MakeSeed(), seen: map[valueKey][]byte{},
		buffers: sync.Pool{New: func() any { return new(bytes.Buffer) }}, caches: &sync.Pool{New: func() any { return new(textCache) }},
	}
}

// Pack is like the function Pack. The values are the parts of the text that may repeat, in order.
func (p *Packer) Pack(text []byte, values []Range, scratch *[]byte) *Packed {
	var repeats []repeat
	own := p.buffers.Get().(*bytes.Buffer)
	defer p.buffers.Put(own)
	own.Reset()
	copied, size := 0, len(text)
	for _, value := range values {
		if stored := p.stored(text[value.Start:value.End], scratch); stored != nil {
			own.Write(text[copied:value.Start])
			repeats, copied = append(repeats, repeat{value, stored}), value.End
		}
	}
	if len(repeats) > 0 {
		own.Write(text[copied:])
		text = own.Bytes()
	}
	packed := Pack(text, scratch)
	if packed.repeats = repeats; size <= smallSlotBytes {
		packed.caches, packed.slot = p.caches, p.count.Add(1)%smallSlots
	} else if size <= largeSlotBytes {
		packed.caches, packed.slot = p.caches, smallSlots
	}
	return packed
}

// stored returns the one compressed copy of a value, or nil if this is its first occurrence.
func (p *Packer) stored(value []byte, scratch *[]byte) []byte {
	key := valueKey{maphash.Bytes(p.seed, value), len(value)}
	p.mu.Lock()
	defer p.mu.Unlock()
	stored, seen := p.seen[key]
	if seen && stored == nil {
		stored = bytes.Clone(squeeze.Compress(value, scratch))
	}
	p.seen[key] = stored
	return stored
}
