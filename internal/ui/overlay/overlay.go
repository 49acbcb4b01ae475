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
	Pointer(style *kit.Style, p kit.Pointer) (done bool)
	Draw(c kit.Canvas, bounds image.Rectangle)
	// Field returns the text field that has the keyboard, or nil.
	Field() *kit.Field
}

// Sizes in points.
const (
	cardRadius = 10
	lineHeight = 18

	captionMargin = 8
	captionPadX   = 10
	captionPadY   = 3
)

func captionLines(style *kit.Style, bounds image.Rectangle, text string) []string {
	return style.Wrap(text, scene.Small, bounds.Dx()-2*style.Px(captionMargin)-2*style.Px(captionPadX))
}

// CaptionHeight returns how much of the bottom of bounds a Caption takes.
func CaptionHeight(style *kit.Style, bounds image.Rectangle, text string) int {
	return len(captionLines(style, bounds, text))*style.Px(lineHeight) + 2*style.Px(captionPadY) + 2*style.Px(captionMargin)
}

// Caption draws text, wrapped if need be, on a small card in a bottom corner of bounds.
func Caption(c kit.Canvas, bounds image.Rectangle, text string, side scene.Align) {
	lines, width := captionLines(c.Style, bounds, text), 0
	bounds = c.Pad(bounds, captionMargin, captionMargin)
	for _, line := range lines {
		width = max(width, c.TextWidth(line, scene.Small)+2*c.Px(captionPadX))
	}
	card := kit.CutBottom(&bounds, len(lines)*c.Px(lineHeight)+2*c.Px(captionPadY))
	if side == scene.Left {
		card = kit.CutLeft(&card, width)
	} else {
		card = kit.CutRight(&card, width)
	}
	c.Card(card, 6)
	card = c.Pad(card, captionPadX, captionPadY)
	for _, line := range lines {
		c.Label(kit.CutTop(&card, c.Px(lineHeight)), line, scene.Small, c.Dim, scene.Left)
	}
}
