package compose

import (
	"image"
	"strings"

	"boringterminal/internal/font"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/uni"
)

func (c *Composer) label(l scene.Label) {
	face, style := c.setting.typesetter.labelFace(l.Font)
	// What lies under a label is unknown, but nearly white text is on something darker.
	if light := luma(rgb(l.Color)); light > min(luma(rgb(c.setting.background)), 0xe0) {
		style |= font.OnDark
	}
	text := elide(l.Text, l.Rect.Dx()/face.Cell.X)

	// Capitals are centred, which the eye takes for the line's middle.
	top := min((l.Rect.Dy()+face.CapHeight+1)/2-face.Baseline, (l.Rect.Dy()-face.Cell.Y+1)/2)
	pen := l.Rect.Min.Add(image.Pt(0, top))
	switch slack := l.Rect.Dx() - uni.StringWidth(text)*face.Cell.X; l.Align {
	case scene.Center:
		pen.X += slack / 2
	case scene.Right:
		pen.X += slack
	}
	for text != "" {
		size, width := uni.FirstCluster(text)
		c.text, text = append(c.text[:0], text[:size]...), text[size:]
		if width > 0 {
			c.out.glyph(face.Glyph(c.text, style|room(width, strings.HasPrefix(text, " "))), pen, l.Color)
			pen.X += width * face.Cell.X
		}
	}
}

// room returns the style bits for a cluster's width and what follows it.
func room(width int, beforeBlank bool) font.Style {
	switch {
	case width > 1:
		return font.Wide
	case beforeBlank:
		return font.Roomy
	}
	return 0
}

// elide cuts text that is wider than so many columns, and marks the cut.
func elide(text string, columns int) string {
	kept, used := 0, 0
	for at := 0; at < len(text); {
		size, width := uni.FirstCluster(text[at:])
		if used += width; used > columns {
			if columns < 1 {
				return ""
			}
			return strings.TrimRight(text[:kept], " ") + "…"
		}
		if at += size; used < columns {
			kept = at
		}
	}
	return text
}
