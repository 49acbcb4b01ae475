package overlay

import (
	"image"
	"slices"
	"strings"

	"boringterminal/internal/kit"
	"boringterminal/internal/render/scene"
)

const (
	// maxSuggestions show at once; the rest scroll.
	maxSuggestions = 8
	// suggestionHeight and suggestionsGap, above the first, are in points.
	suggestionHeight = 24
	suggestionsGap   = 6
)

// suggestions is the list under a dialog's field.
type suggestions struct {
	// typed is the text that filters the list, and filled what the list itself last put in the field.
	typed, filled string
	shown         []string
	scroll        kit.Scroll
	height        int // of a line
}

func suggestionsHeight(style *kit.Style, all []string) int {
	if len(all) == 0 {
		return 0
	}
	return style.Px(suggestionsGap) + min(len(all), maxSuggestions)*style.Px(suggestionHeight)
}

func (s *suggestions) filter(all []string, field *kit.Field) {
	if text := field.Text(); text != s.filled || text == "" {
		s.typed, s.filled = strings.ToLower(text), ""
	}
	s.shown = slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !strings.Contains(strings.ToLower(name), s.typed) })
}

func (s *suggestions) step(all []string, field *kit.Field, direction int) {
	s.filter(all, field)
	if len(s.shown) > 0 {
		i := min(max(slices.Index(s.shown, s.filled)+direction, 0), len(s.shown)-1)
		s.filled = s.shown[i]
		field.Set(s.filled)
		s.scroll.Reveal(i*s.height, (i+1)*s.height)
	}
}

// click fills in the suggestion at a point, and reports whether there is one.
func (s *suggestions) click(field *kit.Field, at image.Point) bool {
	for i, name := range s.shown {
		if at.In(s.scroll.View) && at.In(s.scroll.Place(i*s.height, (i+1)*s.height)) {
			field.Set(name)
			return true
		}
	}
	return false
}

func (s *suggestions) draw(c kit.Canvas, room image.Rectangle, all []string, field *kit.Field) {
	s.filter(all, field)
	kit.CutTop(&room, c.Px(suggestionsGap))
	s.height = c.Px(suggestionHeight)
	s.scroll.Fit(room, len(s.shown)*s.height)
	if room.Empty() {
		return
	}
	c = c.Clipped(room)
	for i, name := range s.shown {
		r := s.scroll.Place(i*s.height, (i+1)*s.height)
		if name == field.Text() {
			c.Fill(r, c.Selected, 5)
		}
		c.Label(c.Pad(r, 8, 0), kit.Safe(name), scene.Body, c.Text, scene.Left)
	}
	s.scroll.Draw(c)
}
