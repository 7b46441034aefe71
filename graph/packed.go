package graph

import (
	"bytes"
	"slices"
	"sync"
	"weak"

	"mgtriage/internal/squeeze"
)

// Packed is Text that is compressed in memory.
type Packed struct {
	// compressed holds the text without its repeats.
	compressed []byte
	repeats    []repeat
	// caches is set for a text that is small enough to be borrowed. It is then expanded into the given slot of a cache.
	caches *sync.Pool
	slot   uint32

	// mu keeps readers of the same text from each expanding it.
	mu sync.Mutex
	// recent keeps the result of Bytes until the next garbage collection.
	recent weak.Pointer[[]byte]
}

// repeat is a part of a text that is stored once for all the texts that hold it.
type repeat struct {
	Range
	compressed []byte
}

// Range is the part of a text from Start up to End.
type Range struct{ Start, End int }

// Pack compresses a copy of text. The scratch buffer is grown as needed, for use in the next call.
func Pack(text []byte, scratch *[]byte) *Packed {
	return &Packed{compressed: bytes.Clone(squeeze.Compress(text, scratch))}
}

// Bytes implements Text.
func (p *Packed) Bytes() ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if text := p.recent.Value(); text != nil {
		return *text, nil
	}
	text, err := p.expand(nil)
	if err == nil {
		p.recent = weak.Make(&text)
	}
	return text, err
}

// expand returns the text, in the buffer if it fits.
func (p *Packed) expand(buffer []byte) ([]byte, error) {
	text, err := squeeze.Expand(buffer[:0], p.compressed)
	if err != nil {
		return nil, err
	}
	ownEnd, size := len(text), len(text)
	for _, r := range p.repeats {
		size += r.End - r.Start
	}
	text = slices.Grow(text, size-ownEnd)[:size]
	// From the end backwards, the text's own parts move to their places, and the repeats fill the gaps.
	for _, r := range slices.Backward(p.repeats) {
		ownStart := ownEnd - (size - r.End)
		copy(text[r.End:], text[ownStart:ownEnd])
		if _, err := squeeze.Expand(text[r.Start:r.Start:r.End], r.compressed); err != nil {
			return nil, err
		}
		ownEnd, size = ownStart, r.Start
	}
	return text, nil
}

const (
	// A cache has many slots for small texts, and a last one for large texts. Each core has a cache of its own.
	smallSlots     = 12
	smallSlotBytes = 64 << 10
	largeSlotBytes = 1 << 20
)

// textCache holds the texts that were last expanded, because neighboring objects are read together.
// Its buffers are reused, so that reading every object many times leaves nothing for the garbage collector.
type textCache [smallSlots + 1]struct {
	of   *Packed
	text []byte
}

// loan is the right to read a borrowed text.
type loan struct {
	cache *textCache
	from  *sync.Pool
}

func (l loan) end() {
	if l.cache != nil {
		l.from.Put(l.cache)
	}
}

// keep returns a part of the borrowed text in a form that outlasts the loan.
func (l loan) keep(text []byte) []byte {
	if l.cache == nil {
		return text
	}
	return bytes.Clone(text)
}

// borrow is Bytes for a reader that keeps no part of the text after the end of the loan.
func borrow(text Text) ([]byte, loan, error) {
	p, packed := text.(*Packed)
	if !packed || p.caches == nil {
		data, err := text.Bytes()
		return data, loan{}, err
	}
	cache := p.caches.Get().(*textCache)
	slot := &cache[p.slot]
	if slot.text == nil && p.slot < smallSlots {
		slot.text = make([]byte, smallSlotBytes)
	}
	if slot.of != p {
		expanded, err := p.expand(slot.text)
		if slot.of, slot.text = nil, expanded; err != nil {
			return nil, loan{cache, p.caches}, err
		}
		slot.of = p
	}
	return slot.text, loan{cache, p.caches}, nil
}
