package compose

import (
	"slices"
	"unicode/utf8"

	"boringterminal/internal/font"
)

// shapeRuns fills c.shaped with the glyphs that ligatures and features give the unpacked row. A run is
// a word in one look. The cursor's cell is a run of its own, so that what is being edited shows as typed.
func (c *Composer) shapeRuns(face *font.Face, cursor int) {
	c.shaped = slices.Grow(c.shaped[:0], len(c.cells))[:len(c.cells)]
	clear(c.shaped)
	for start := 0; start < len(c.cells); {
		first, end := &c.cells[start], start+1
		if first.blank() || !c.shapeable(first) {
			start = end
			continue
		}
		for ; end < len(c.cells) && end-start < font.MaxRun && start != cursor && end != cursor; end++ {
			next := &c.cells[end]
			if next.start != c.cells[end-1].end || next.look != first.look || !c.shapeable(next) {
				break
			}
		}
		face.Shape(c.shaped[start:end], c.text[first.start:c.cells[end-1].end], c.glyphStyle(start))
		start = end
	}
}

// shapeable reports whether a cell holds one narrow code point of text.
func (c *Composer) shapeable(at *cell) bool {
	text := c.text[at.start:at.end]
	return !at.wide && (len(text) == 1 || utf8.RuneCount(text) == 1 && !isShape(text) && !font.IsIcon(text))
}
