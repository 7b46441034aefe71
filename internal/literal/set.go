// Package literal finds many literals in text at once, in any ASCII case.
//
// It looks at only one short word in every stride of the text. A literal of length n covers such a
// word at any offset if stride <= n - word + 1, so a table of the literals' words rules out
// nearly all text at a cost that does not grow with the number of literals.
package literal

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

const (
	// longLiteral is the minimum length at which 8-byte words still allow a stride of 8.
	longLiteral = 15
	maxStride   = 24
	tableBits   = 15
	lowerCase   = 0x2020202020202020
)

// Set is a compiled list of literals, safe for concurrent use.
type Set struct {
	literals [][]byte
	filters  []*filter
}

type filter struct {
	stride int
	mask   uint64
	// known is 1 in the slot of each word.
	known [1 << tableBits]uint8
	// last leads from the bucket of a word to its chain of positions. The first position is unused, and ends each chain.
	last      []int32
	positions []position
}

// position is the offset of a word in a literal.
type position struct {
	word                      uint64
	literal, offset, previous int32
}

// NewSet compiles literals of at least 4 bytes each. Shorter ones are never found.
func NewSet(literals []string) *Set {
	set := &Set{}
	var short, long []int
	for i, literal := range literals {
		set.literals = append(set.literals, []byte(literal))
		if len(literal) >= longLiteral {
			long = append(long, i)
		} else if len(literal) >= 4 {
			short = append(short, i)
		}
	}
	set.addFilter(long, 8)
	set.addFilter(short, 4)
	return set
}

func (s *Set) addFilter(members []int, width int) {
	if len(members) == 0 {
		return
	}
	v := &filter{stride: maxStride, mask: ^uint64(0) >> (64 - 8*width)}
	for _, i := range members {
		v.stride = min(v.stride, len(s.literals[i])-width+1)
	}
	words := len(members) * v.stride
	v.last, v.positions = make([]int32, 2<<bits.Len(uint(words))), make([]position, 1, 1+words)
	for _, i := range members {
		for offset := range v.stride {
			word := (paddedWord(s.literals[i][offset:]) | lowerCase) & v.mask
			v.known[slot(word)] = 1
			v.positions = append(v.positions, position{word, int32(i), int32(offset), *v.chain(word)})
			*v.chain(word) = int32(len(v.positions) - 1)
		}
	}
	s.filters = append(s.filters, v)
}

// Hit is one occurrence of a literal.
type Hit struct{ Literal, Offset int }

// AppendHits appends every occurrence in text to hits, in no particular order.
func (s *Set) AppendHits(hits []Hit, text []byte) []Hit {
	for _, v := range s.filters {
		for at := v.next(text, 0); at < len(text); at = v.next(text, at+v.stride) {
			word := (paddedWord(text[at:]) | lowerCase) & v.mask
			for i := *v.chain(word); i > 0; i = v.positions[i].previous {
				p := &v.positions[i]
				if p.word != word {
					continue
				}
				literal, start := s.literals[p.literal], at-int(p.offset)
				// Literals that share a word usually differ at one end.
				if end := start + len(literal); start < 0 || end > len(text) || (text[start]^literal[0]|text[end-1]^literal[len(literal)-1])&^0x20 != 0 {
					continue
				}
				if found := text[start : start+len(literal)]; bytes.Equal(found, literal) || bytes.EqualFold(found, literal) {
					hits = append(hits, Hit{int(p.literal), start})
				}
			}
		}
	}
	return hits
}

// next returns the first sampled position from at whose word may belong to a literal.
func (v *filter) next(text []byte, at int) int {
	stride, mask := v.stride, v.mask
	known := func(word uint64) uint8 { return v.known[slot((word|lowerCase)&mask)] }
	// Short words overlap, so that several come from one load and share one branch.
	switch stride {
	case 1:
		for ; at+8 <= len(text); at += 4 {
			if w := binary.LittleEndian.Uint64(text[at : at+8]); known(w)|known(w>>8)|known(w>>16)|known(w>>24) != 0 {
				break
			}
		}
	case 2:
		for ; at+8 <= len(text); at += 6 {
			if w := binary.LittleEndian.Uint64(text[at : at+8]); known(w)|known(w>>16)|known(w>>32) != 0 {
				break
			}
		}
	}
	for at+8 <= len(text) && known(binary.LittleEndian.Uint64(text[at:at+8])) == 0 {
		at += stride
	}
	return at
}

// chain returns the start of the chain that holds the positions of a word, among others.
func (v *filter) chain(word uint64) *int32 { return &v.last[slot(word)&uint64(len(v.last)-1)] }

func slot(word uint64) uint64 { return word * 0x9E3779B97F4A7C15 >> (64 - tableBits) }

func paddedWord(text []byte) uint64 {
	if len(text) >= 8 {
		return binary.LittleEndian.Uint64(text)
	}
	var word [8]byte
	copy(word[:], text)
	return binary.LittleEndian.Uint64(word[:])
}
