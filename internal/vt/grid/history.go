package grid

import (
	"slices"
	"sort"
)

const (
	// bytesPerLine, times the limit in lines, bounds a History's memory. A row
	// of 400 cells, each in its own two true colours, just fits.
	bytesPerLine = 4 << 10
	maxBytes     = 1 << 30
	// maxSpare covers the jitter in how many pages expire while one fills.
	maxSpare = 4
)

// A History holds the lines numbered [First, End), which have scrolled off a
// screen. It keeps them end to end in pages, which it reuses as lines expire.
// Several goroutines may read it at once.
type History struct {
	tail       page   // the page being filled
	full       []page // those before it, oldest first
	spare      []page // expired, and kept for reuse
	first, end int64
	limit      int64
	size       int // of the full pages, as if none were compressed
}

// NewHistory returns an empty History of at most limit lines, numbered from first.
func NewHistory(first int64, limit int) History {
	return History{tail: page{first: first}, first: first, end: first, limit: int64(limit)}
}

// First returns the number of the oldest line.
func (h *History) First() int64 { return h.first }

// End returns the number that the next line will get.
func (h *History) End() int64 { return h.end }

// Limit returns how many lines h keeps.
func (h *History) Limit() int { return int(h.limit) }

// SetLimit changes how many lines h keeps, and drops any excess at once.
func (h *History) SetLimit(limit int) {
	if int64(limit) != h.limit {
		h.limit = int64(limit)
		h.first = max(h.first, h.end-h.limit)
		h.expire()
	}
}

// Clear drops every line. Numbering goes on.
func (h *History) Clear() { *h = NewHistory(h.end, int(h.limit)) }

// Push adds a copy of row, and lets the oldest line go if h is full. An excess
// that Restore left drains away a line at a time.
func (h *History) Push(row *Row) {
	// Copying a fixed size, whatever the line's, spares a mispredicted branch.
	const short, block = 16, 128
	b, p := &row.packed, &h.tail
	if at := len(p.data); !row.unpacked && !row.layered() && len(b.buf) <= block && block <= min(cap(b.buf), cap(p.data)-at) {
		line, from := (*[block]byte)(p.data[at:at+block]), (*[block]byte)(b.buf[:block])
		if len(b.buf) <= short {
			*(*[short]byte)(line[:]) = *(*[short]byte)(from[:])
		} else {
			*line = *from
		}
		b.putHeader(line[:], row.Flags)
		p.data = p.data[:at+len(b.buf)]
		p.ends = append(p.ends, uint32(len(p.data)))
		h.end++
	} else {
		h.Restore(row.Line())
	}
	h.first += min(max(h.end-h.first-h.limit, 0), 2)
}

// Restore adds a copy of line regardless of the limit in lines. It is for text
// that has been in a History before, and may now take more lines than it did.
func (h *History) Restore(line Line) {
	p := &h.tail
	if len(p.data)+len(line) > cap(p.data) {
		h.turnPage(len(line))
	}
	p.data = append(p.data, line...)
	p.ends = append(p.ends, uint32(len(p.data)))
	h.end++
}

func (h *History) turnPage(need int) {
	if len(h.tail.ends) > 0 {
		h.full = append(h.full, h.tail)
		h.size += cap(h.tail.data)
	}
	h.expire()
	var next page
	if last := len(h.spare) - 1; last >= 0 && need <= pageSize {
		next, h.spare[last], h.spare = h.spare[last], page{}, h.spare[:last]
	} else {
		next.data = make([]byte, 0, max(pageSize, need))
	}
	h.tail = page{first: h.end, data: next.data[:0], ends: next.ends[:0]}
}

// expire drops the pages that are too old or too many.
func (h *History) expire() {
	budget := int(min(h.limit*bytesPerLine+1<<20, maxBytes))
	n := 0
	for ; n < len(h.full); n++ {
		p := h.full[n]
		end := p.first + int64(len(p.ends))
		if end > h.first && h.size <= budget {
			break
		}
		h.first, h.size = max(h.first, end), h.size-p.size()
		if len(h.spare) < maxSpare && cap(p.data) == pageSize {
			h.spare = append(h.spare, p)
		}
	}
	h.full = slices.Delete(h.full, 0, n)
}

// Line returns line n, or nil if h does not hold it. It is valid until h changes.
func (h *History) Line(n int64) Line {
	if n < h.first || n >= h.end {
		return nil
	}
	p := &h.tail
	if n < p.first {
		p = &h.full[sort.Search(len(h.full), func(i int) bool { return h.full[i].first > n })-1]
	}
	i, start := n-p.first, uint32(0)
	if i > 0 {
		start = p.ends[i-1]
	}
	return p.bytes()[start:p.ends[i]:p.ends[i]]
}

// Truncate drops the lines from end on, which must not be before First.
func (h *History) Truncate(end int64) {
	for h.tail.first > end {
		h.turnBack()
	}
	p, size := &h.tail, uint32(0)
	p.ends = p.ends[:end-p.first]
	if len(p.ends) > 0 {
		size = p.ends[len(p.ends)-1]
	}
	p.data, h.end = p.data[:size], end
}

// turnBack drops the tail, and makes the newest full page the one that can change.
func (h *History) turnBack() {
	last := len(h.full) - 1
	p := h.full[last]
	h.tail = page{first: p.first, data: p.bytes(), ends: p.ends}
	h.full = slices.Delete(h.full, last, last+1)
	h.size -= p.size()
}

// EndLine makes h's newest line the last of its paragraph.
func (h *History) EndLine() {
	if len(h.tail.ends) == 0 && len(h.full) > 0 {
		h.turnBack()
	}
	h.Line(h.end - 1).End()
}

// Compress makes a few milliseconds' worth of full pages smaller, and reports whether there may be more.
// It is for when output has paused: a flood would only expire them again.
func (h *History) Compress() (more bool) {
	const pagesAtOnce = 16
	h.spare = nil
	done := 0
	for i := 0; i < len(h.full) && done < pagesAtOnce; i++ {
		if p := &h.full[i]; cap(p.data) == pageSize {
			p.compress()
			done++
		}
	}
	return done == pagesAtOnce
}

// AppendLines appends the lines from first on, each as AppendLine does.
func (h *History) AppendLines(dst []byte, first int64) []byte {
	first = max(first, h.first)
	for _, p := range append(h.full[:len(h.full):len(h.full)], h.tail) {
		start := uint32(0)
		for i, end := range p.ends {
			if p.first+int64(i) >= first {
				dst = AppendLine(dst, p.bytes()[start:end])
			}
			start = end
		}
	}
	return dst
}
