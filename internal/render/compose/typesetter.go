package compose

import (
	"image"

	"boringterminal/internal/font"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/vt/uni"
)

// The sizes of interface text, in points.
const (
	bodyPoints  = 13
	smallPoints = 11.5
)

// A Typesetter is the faces of a window at one font size and display scale.
// It is a scene.Measurer.
type Typesetter struct {
	fonts             *font.Library
	grid, body, small *font.Face
}

// NewTypesetter takes the terminal's font size in points, and the pixels to a point.
func NewTypesetter(fonts *font.Library, points, scale float64) *Typesetter {
	return &Typesetter{
		fonts: fonts,
		grid:  fonts.Face(points * scale),
		body:  fonts.EmbeddedFace(bodyPoints * scale),
		small: fonts.EmbeddedFace(smallPoints * scale),
	}
}

// Cell returns the size of a grid's cells.
func (t *Typesetter) Cell() image.Point { return t.grid.Cell }

// TextWidth returns the width of the narrowest label that shows all of text.
func (t *Typesetter) TextWidth(text string, f scene.Font) int {
	face, _ := t.labelFace(f)
	return uni.StringWidth(text) * face.Cell.X
}

// LineHeight returns the height that a label needs.
func (t *Typesetter) LineHeight(f scene.Font) int {
	face, _ := t.labelFace(f)
	return face.Cell.Y
}

func (t *Typesetter) labelFace(f scene.Font) (*font.Face, font.Style) {
	switch f {
	case scene.BodyBold:
		return t.body, font.Bold
	case scene.Small:
		return t.small, 0
	case scene.SmallBold:
		return t.small, font.Bold
	}
	return t.body, 0
}
