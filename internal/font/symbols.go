package font

// Programs use the media controls as bullets and colour them themselves, but often only an emoji font has them.

// standIns are the controls that look like a character of the embedded family.
var standIns = map[rune]rune{'⏴': '◀', '⏵': '▶', '⏶': '▲', '⏷': '▼', '⏹': '■', '⏺': '●'}

// controls are the others, as polygons in a square whose side is 1.
var controls = map[rune][][]point{
	'⏸': {bar(0, 0.34), bar(0.66, 1)},
	'⏯': {arrow(0, 0.5), bar(0.55, 0.7), bar(0.85, 1)},
	'⏭': {arrow(0, 0.45), arrow(0.45, 0.85), bar(0.85, 1)},
	'⏮': {bar(0, 0.15), arrow(0.55, 0.15), arrow(1, 0.55)},
	'⏏': {{{0, 0.6}, {0.5, 0}, {1, 0.6}}, {{0, 0.75}, {1, 0.75}, {1, 1}, {0, 1}}},
}

func bar(left, right float32) []point { return []point{{left, 0}, {right, 0}, {right, 1}, {left, 1}} }
func arrow(base, tip float32) []point { return []point{{base, 0}, {tip, 0.5}, {base, 1}} }

// controlGlyph draws a media control, or returns nil if r is none.
func (s *sized) controlGlyph(r rune, style Style) *Glyph {
	if similar, ok := standIns[r]; ok {
		return ownFamilies([]rune{similar}, s, style)
	}
	side := min(s.Cell.X-s.Cell.X/8, s.CapHeight)
	left, top := (s.Cell.X-side)/2, s.Baseline-(s.CapHeight+side)/2
	var p path
	for _, polygon := range controls[r] {
		for i, at := range polygon {
			// Corners fall between pixels, so that the bars are sharp.
			corner := point{float32(left + round(at.x*float32(side))), float32(top) + at.y*float32(side)}
			p = append(p, segment{start: i == 0, count: 1, points: [3]point{corner}})
		}
	}
	if p == nil {
		return nil
	}
	return inked(p, style)
}

// monochrome turns a colour glyph into one that takes the text's colour, as a stamp of it would print.
func monochrome(g *Glyph) *Glyph {
	ink, darkest := make([]byte, len(g.Pix)/4), 1
	for i := range ink {
		pixel := g.Pix[4*i:]
		white := int(min(pixel[0], pixel[1], pixel[2], pixel[3]))
		ink[i] = pixel[3] - byte(white*7/8) // not all of it, or a white picture would vanish
		darkest = max(darkest, int(ink[i]))
	}
	for i := range ink {
		ink[i] = byte(int(ink[i]) * 0xff / darkest)
	}
	return &Glyph{Rect: g.Rect, Pix: ink}
}
