package font

import (
	"image"

	"boringterminal/internal/font/boxes"
)

// fittedGlyph draws text from a font that knows nothing of our cells: centred in
// them, on the baseline, and shrunk or moved as far as it must be to fit.
func (s *sized) fittedGlyph(text outline, style Style) *Glyph {
	ink := text.path.bounds()
	if ink.empty() {
		return blank
	}
	cell, height := float32(s.Cell.X), float32(s.Cell.Y)
	own := cell * float32(style.cells())
	room := own + cell/4 // letters leave this much free at their sides
	if style&Roomy != 0 {
		room = 2*cell - 1
	} else if style&confined != 0 {
		room = own
	}
	// Ideographs are an em wide and two cells are more; use some of the slack.
	scale := float32(1)
	if style&Wide != 0 && text.advance > 0 {
		scale = min(max(0.9*own/text.advance, 1), 1.06)
	}
	scale = min(scale, room/ink.width(), height/ink.height())

	left := (own - text.advance*scale) / 2
	switch width := ink.width() * scale; {
	case width > own && style&Roomy != 0:
		left = -ink.min.x * scale
	case left+ink.min.x*scale < 0 || left+ink.max.x*scale > own:
		left = (own-width)/2 - ink.min.x*scale
	}
	baseline := float32(s.Baseline)
	if scale < 1 { // shrink about its middle, or a symbol would sink
		baseline += (ink.min.y + ink.max.y) / 2 * (1 - scale)
	}
	baseline = min(max(baseline, -ink.min.y*scale), height-ink.max.y*scale)
	text.path.transform(matrix{xx: scale, yy: scale, dx: left, dy: baseline})
	return inked(text.path, style)
}

// confine keeps a path within so many pixels above and below its baseline. Rows
// are drawn alone, so an underscore or an accent outside its own would be lost.
func (p path) confine(above, below float32) {
	ink := p.bounds()
	for at := range p.points {
		switch {
		case ink.max.y > below && ink.min.y > 0: // detached, so it can move whole
			at.y -= ink.max.y - below
		case ink.max.y > below && at.y > 0:
			at.y *= below / ink.max.y
		case ink.min.y < -above && at.y < 0:
			at.y *= above / -ink.min.y
		}
	}
}

// pictureRect places a colour picture of the given proportions in its cells.
func (s *sized) pictureRect(width, height float32, style Style) image.Rectangle {
	room := image.Pt(s.Cell.X*style.cells(), s.Cell.Y)
	if style&Roomy != 0 {
		room.X *= 2
	}
	scale := min(float32(room.X)/width, float32(room.Y)/height)
	size := image.Pt(max(round(width*scale), 1), max(round(height*scale), 1))
	return image.Rectangle{Max: size}.Add(room.Sub(size).Div(2))
}

// missingGlyph is the empty box that stands for what no font has.
func (s *sized) missingGlyph(style Style) *Glyph {
	margin := max(s.Cell.X/8, 1)
	rect := image.Rect(margin, s.Baseline-s.CapHeight, s.Cell.X*style.cells()-margin, s.Baseline)
	mask := boxes.Rounded(rect.Size(), 0, float32(s.Thickness))
	mask.Rect = rect
	return FromMask(mask)
}
