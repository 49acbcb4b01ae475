package vt

import (
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// The VT420's operations on rectangles.

// area reads top, left, bottom and right, from parameter i on. They count
// from the page's corner and are confined to it. The result may be empty.
func (t *Terminal) area(s *parser.Sequence, i int) rect {
	page := t.page()
	return rect{
		Top:    min(page.Top+s.Param(i, 1), page.Bottom) - 1,
		Left:   min(page.Left+s.Param(i+1, 1), page.Right) - 1,
		Bottom: min(page.Top+s.Param(i+2, t.rows), page.Bottom),
		Right:  min(page.Left+s.Param(i+3, t.cols), page.Right),
	}
}

func (t *Terminal) rowsOf(area rect) []*grid.Row {
	if area.empty() {
		return nil
	}
	return t.screen.rows[area.Top:area.Bottom]
}

// fillArea is DECFRA, which takes only Latin-1's printable characters.
func (t *Terminal) fillArea(char rune, area rect, style grid.Style) {
	if char < ' ' || 0x7F <= char && char < 0xA0 || char > 0xFF {
		return
	}
	pen := grid.Pen{Style: style}
	for _, row := range t.rowsOf(area) {
		for x := area.Left; x < area.Right; x++ {
			row.Put(x, char, 1, &pen)
		}
	}
}

// eraseArea is DECERA and DECSERA.
func (t *Terminal) eraseArea(area rect, spared grid.Attrs) {
	for _, row := range t.rowsOf(area) {
		t.erase(row, area.Left, area.Right, spared)
	}
}

// copyArea is DECCRA. There is only one page, so page numbers are ignored.
func (t *Terminal) copyArea(s *parser.Sequence) {
	from, to, page := t.area(s, 0), t.area(s, 5), t.page()
	height := min(from.Bottom-from.Top, page.Bottom-to.Top)
	width := min(from.Right-from.Left, page.Right-to.Left)
	for i := range height {
		if to.Top > from.Top { // go upward, so as not to copy over rows still to be read
			i = height - 1 - i
		}
		t.screen.rows[to.Top+i].Copy(to.Left, t.screen.rows[from.Top+i], from.Left, width)
	}
}

var singleUnderline = grid.Attrs(0).WithUnderline(grid.SingleUnderline)

// areaAttrs are the attributes that DECCARA and DECRARA know, by SGR number.
var areaAttrs = [...]grid.Attrs{
	0: grid.Bold | singleUnderline | grid.Blink | grid.Inverse,
	1: grid.Bold, 4: singleUnderline, 5: grid.Blink, 7: grid.Inverse, 8: grid.Invisible,
}

// restyleArea is DECCARA and, with toggle, DECRARA.
func (t *Terminal) restyleArea(s *parser.Sequence, toggle bool) {
	var off, flip grid.Attrs // a cell's attributes become attrs&^off ^ flip
	for i := 4; i < max(len(s.Params()), 5); i++ {
		n := s.Param(i, 0)
		switch {
		case toggle && n < len(areaAttrs):
			flip ^= areaAttrs[n]
		case toggle:
		case n == 22:
			off, flip = off|grid.Bold, flip&^grid.Bold
		case n == 0, 24 <= n && n <= 28:
			off, flip = off|areaAttrs[n%20], flip&^areaAttrs[n%20]
		case n < len(areaAttrs):
			off, flip = off|areaAttrs[n], flip|areaAttrs[n]
		}
	}
	change := func(attrs grid.Attrs) grid.Attrs {
		if (off|flip)&singleUnderline != 0 && attrs.Underline() != grid.NoUnderline {
			attrs = attrs.WithUnderline(grid.SingleUnderline)
		}
		return attrs&^off ^ flip
	}
	area, page := t.area(s, 0), t.page()
	for y := area.Top; y < area.Bottom; y++ {
		from, to := area.Left, area.Right
		if !t.boxExtent && y > area.Top {
			from = page.Left
		}
		if !t.boxExtent && y < area.Bottom-1 {
			to = page.Right
		}
		t.screen.rows[y].Restyle(from, to, change)
	}
}

// reportChecksum is DECRQCRA: the negated sum of the characters and their attributes.
func (t *Terminal) reportChecksum(s *parser.Sequence) {
	if !t.opts.Checksums {
		return
	}
	weights := map[grid.Attrs]int{singleUnderline: 0x10, grid.Inverse: 0x20, grid.Blink: 0x40, grid.Bold: 0x80}
	area, sum := t.area(s, 2), 0
	for _, row := range t.rowsOf(area) {
		sum += ' ' * (area.Right - area.Left)
		for r := row.Line().Reader(); r.Next() && r.Col < area.Right; {
			if r.Col < area.Left || r.Rune == 0 {
				continue
			}
			sum += int(min(r.Rune, utf8.RuneError)) - ' '
			for attr, weight := range weights {
				if r.Attrs&attr != 0 {
					sum += weight
				}
			}
		}
	}
	t.reply("\x1bP%d!~%04X\x1b\\", s.Param(0, 0), uint16(-sum))
}

// alignmentTest is DECALN, which fills the screen with E.
func (t *Terminal) alignmentTest() {
	t.margins = t.bounds()
	t.moveTo(0, 0)
	for _, row := range t.screen.rows {
		row.Clear()
	}
	t.fillArea('E', t.bounds(), grid.Style{})
}
