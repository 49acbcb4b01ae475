// Package kittest lets tests draw a surface without fonts, and read the result.
package kittest

import (
	"image"
	"strings"

	"boringterminal/internal/action"
	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/theme"
	"boringterminal/internal/vt/uni"
)

// Mono measures every font as 8 by 16 pixels a column.
type Mono struct{}

// TextWidth implements scene.Measurer.
func (Mono) TextWidth(text string, _ scene.Font) int { return 8 * uni.StringWidth(text) }

// LineHeight implements scene.Measurer.
func (Mono) LineHeight(scene.Font) int { return 16 }

// Canvas returns an empty canvas: dark, at scale 1, with Linux's shortcuts.
func Canvas(width, height int) kit.Canvas {
	style := &kit.Style{Theme: theme.Dark(), Measurer: Mono{}, Scale: 1, Padding: image.Pt(10, 8), Keys: action.NewKeymap(action.Linux)}
	return kit.Canvas{Style: style, Scene: &scene.Scene{Size: image.Pt(width, height)}}
}

// Text returns a scene's labels, back to front, each between bars: "|one|two|".
func Text(s *scene.Scene) string {
	var text strings.Builder
	for _, item := range s.Items {
		if label, ok := item.(scene.Label); ok {
			text.WriteString("|" + label.Text)
		}
	}
	return text.String() + "|"
}

// Find returns the place of the frontmost label with that text, which is empty if there is none.
func Find(s *scene.Scene, text string) (r image.Rectangle) {
	for _, item := range s.Items {
		if label, ok := item.(scene.Label); ok && label.Text == text {
			r = label.Rect
		}
	}
	return r
}

// Marks returns the dots and rings in a scene.
func Marks(s *scene.Scene) (marks []kit.Mark) {
	for _, item := range s.Items {
		switch box, ok := item.(scene.Box); {
		case !ok || box.Color != scene.Solid(theme.Dark().Attention):
		case box.Stroke > 0:
			marks = append(marks, kit.Ring)
		default:
			marks = append(marks, kit.Dot)
		}
	}
	return marks
}

// Middle returns the centre of r.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
