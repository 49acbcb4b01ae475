package grid

import (
	"bytes"
	"slices"
	"sync"
	"weak"

	"github.com/klauspost/compress/s2"
)

// pageSize is small enough to expand between two frames, and large enough to compress well.
const pageSize = 32 << 10

// A page holds consecutive lines of a History. Only one with a single huge line is over pageSize.
type page struct {
	first int64 // the number of its first line
	ends  []uint32
	// It has one of these two.
	data       []byte
	compressed *compressed
}

// A compressed is a page's data in the S2 format, which expands at about the speed of memory.
type compressed struct {
	block []byte

	mu sync.Mutex
	// expanded is weak, so what a search or a scroll has read goes with the next collection.
	expanded weak.Pointer[[pageSize]byte]
}

func (p *page) size() int { return max(cap(p.data), pageSize) }

func (p *page) compress() {
	p.compressed = &compressed{block: bytes.Clone(s2.EncodeBetter(nil, p.data))}
	p.data, p.ends = nil, slices.Clone(p.ends)
}

// bytes returns the lines, end to end.
func (p *page) bytes() []byte {
	if p.compressed == nil {
		return p.data
	}
	return p.compressed.expand()[:p.ends[len(p.ends)-1]]
}

func (c *compressed) expand() *[pageSize]byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	data := c.expanded.Value()
	if data == nil {
		data = new([pageSize]byte)
		if _, err := s2.Decode(data[:], c.block); err != nil {
			panic(err) // it is what compress wrote
		}
		c.expanded = weak.Make(data)
	}
	return data
}
