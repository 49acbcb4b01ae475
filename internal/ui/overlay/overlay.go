// Package overlay has the small surfaces that float above the terminal:
// dialogs, the context menu, the list of shortcuts and notices.
//
// Each remembers where it last drew its parts, and hit-tests against that.
package overlay

import (
	"image"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

// A Modal takes every key and pointer event until one of them says that it is done.
type Modal interface {
	Key(k input.Key) (done bool)
	Pointer(l *kit.Look, p kit.Pointer) (done bool)
	Draw(c kit.Canvas, bounds image.Rectangle)
	// Field returns the text field that has the keyboard, or nil.
	Field() *kit.Field
}

// Sizes in points.
const (
	cardRadius = 10
	lineHeight = 18
)

// Caption draws a line of text on a small card in a bottom corner of bounds.
func Caption(c kit.Canvas, bounds image.Rectangle, text string, side scene.Align) {
	bounds = c.Pad(bounds, 8, 8)
	card, width := kit.CutBottom(&bounds, c.Px(24)), c.TextWidth(text, scene.Small)+2*c.Px(10)
	if side == scene.Left {
		card = kit.CutLeft(&card, width)
	} else {
		card = kit.CutRight(&card, width)
	}
	c.Card(card, 6)
	c.Label(c.Pad(card, 10, 0), text, scene.Small, c.Dim, scene.Left)
}
