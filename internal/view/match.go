package view

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
)

// maxQuery is the longest query in bytes. A longer one matches nothing.
const maxQuery = 1024

// A matcher finds a query in a terminal's lines. A match belongs to the line that
// it starts in, and may run on across wraps, so each line can be searched alone
// however long its paragraph.
type matcher struct {
	query []byte
	// Beyond ASCII, lowering a letter costs a pass over the text. So only the query's first such
	// letter is lowered, and lead, which ends before any other, is looked for.
	lead       []byte
	foldsASCII bool
	small      []byte
	capitals   [][]byte

	text    []byte
	offsets []int
}

// IgnoresCase reports whether a search for query does, which is when it has no capitals.
func IgnoresCase(query string) bool { return !strings.ContainsFunc(query, unicode.IsUpper) }

func newMatcher(query string) *matcher {
	if len(query) > maxQuery {
		return &matcher{}
	}
	m := &matcher{query: []byte(query), lead: []byte(query)}
	if !IgnoresCase(query) {
		return m
	}
	for i, r := range query {
		m.foldsASCII = m.foldsASCII || 'a' <= r && r <= 'z'
		if r < utf8.RuneSelf || unicode.SimpleFold(r) == r || string(r) == string(m.small) {
			continue
		}
		if m.small != nil {
			m.lead = m.query[:i]
			break
		}
		m.small = []byte(string(r))
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if lowersTo(other, r) {
				m.capitals = append(m.capitals, []byte(string(other)))
			}
		}
	}
	return m
}

// lowersTo leaves out the handful of capitals of another length, since offsets must not move.
func lowersTo(capital, small rune) bool {
	return utf8.RuneLen(capital) == utf8.RuneLen(small) && unicode.ToLower(capital) == small
}

// fold lowers text in place, as far as the lead needs.
func (m *matcher) fold(text []byte) {
	if m.foldsASCII {
		lowerASCII(text)
	}
	for _, capital := range m.capitals {
		for at := index(text, capital, 0); at >= 0; at = index(text, capital, at+1) {
			copy(text[at:], m.small)
		}
	}
}

// next returns where the first match at or after from starts in folded text, or -1.
func (m *matcher) next(text []byte, from int) int {
	for at := index(text, m.lead, from); at >= 0; at = index(text, m.lead, at+1) {
		if startsWith(text[at+len(m.lead):], m.query[len(m.lead):]) {
			return at
		}
	}
	return -1
}

// startsWith reports whether text starts with small, in any case.
func startsWith(text, small []byte) bool {
	if bytes.HasPrefix(text, small) {
		return true
	}
	for len(small) > 0 {
		want, size := utf8.DecodeRune(small)
		if char, n := utf8.DecodeRune(text); n != size || char != want && !lowersTo(char, want) {
			return false
		}
		text, small = text[size:], small[size:]
	}
	return true
}

// index returns where word first occurs in text at or after from, or -1. Beyond ASCII it looks
// for the last byte, since the first is the same for much of a script.
func index(text, word []byte, from int) int {
	last := len(word) - 1
	if word[0] < utf8.RuneSelf {
		if i := bytes.Index(text[from:], word); i >= 0 {
			return from + i
		}
		return -1
	}
	for at := from; at+last < len(text); at++ {
		i := bytes.IndexByte(text[at+last:], word[last])
		at += i
		if i < 0 {
			break
		}
		if bytes.HasPrefix(text[at:], word) {
			return at
		}
	}
	return -1
}

// lowerASCII works on eight bytes at a time.
func lowerASCII(text []byte) {
	const ones = 0x0101010101010101
	for ; len(text) >= 8; text = text[8:] {
		w := binary.LittleEndian.Uint64(text)
		low := w & (0x7F * ones)
		capitals := (low + (0x80-'A')*ones) &^ (low + (0x7F-'Z')*ones) &^ w & (0x80 * ones)
		binary.LittleEndian.PutUint64(text, w|capitals>>2)
	}
	for i, b := range text {
		if 'A' <= b && b <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
}

// find returns the offsets in line n's text at which matches start. They are
// valid until the next call.
func (m *matcher) find(t *vt.Terminal, n int64) []int {
	if len(m.query) == 0 {
		return nil
	}
	line := t.Line(n)
	m.text = line.AppendText(m.text[:0], 0, vt.MaxCols)
	own := len(m.text)
	for line.Wrapped() && t.Continues(n) && len(m.text) < own+len(m.query) && line.Cols() > 0 {
		n++
		line = t.Line(n)
		m.text = line.AppendText(m.text, 0, 2*len(m.query))
	}
	m.fold(m.text)
	m.offsets = m.offsets[:0]
	for at := m.next(m.text, 0); 0 <= at && at < own; at = m.next(m.text, at+len(m.query)) {
		m.offsets = append(m.offsets, at)
	}
	return m.offsets
}

func (m *matcher) clone() finder { return newMatcher(string(m.query)) }

func (m *matcher) count(t *vt.Terminal, n int64) int { return len(m.find(t, n)) }

func (m *matcher) spans(t *vt.Terminal, n int64) (spans []span) {
	w := newWalker(t, n)
	for _, offset := range m.find(t, n) {
		spans = append(spans, w.span(offset, offset+len(m.query)))
	}
	return spans
}

func (m *matcher) reach(t *vt.Terminal, n int64) int64 {
	first := n
	for n-first < int64(len(m.query)) && t.Continues(first-1) {
		first--
	}
	return first
}

// A walker turns offsets in a paragraph's text, in rising order, into cells.
type walker struct {
	term *vt.Terminal
	line int64
	cell grid.Reader
	end  int // the offset after the current cell
}

func newWalker(t *vt.Terminal, n int64) walker {
	return walker{term: t, line: n, cell: t.Line(n).Reader()}
}

// span returns the cells that hold the bytes [start, end).
func (w *walker) span(start, end int) span {
	s := span{w.seek(start), w.seek(end - 1)}
	s.to.Col += w.cell.Width
	return s
}

func (w *walker) seek(offset int) grid.Pos {
	for w.end <= offset && w.line < w.term.End() {
		if w.cell.Next() {
			w.end += max(len(w.cell.Text()), 1)
		} else {
			w.line++
			w.cell = w.term.Line(w.line).Reader()
		}
	}
	return grid.Pos{Line: w.line, Col: w.cell.Col}
}
