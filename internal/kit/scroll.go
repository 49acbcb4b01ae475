package kit

import (
	"image"

	"boringterminal/internal/render/scene"
)

// A Scroll is the position of content that may be taller than its view.
type Scroll struct {
	View    image.Rectangle
	content int
	offset  float64
}

// Fit sets the view and the content's height, and keeps the position within them.
func (s *Scroll) Fit(view image.Rectangle, content int) {
	s.View, s.content = view, content
	s.By(0)
}

// By scrolls down by some pixels, or up if they are negative.
func (s *Scroll) By(pixels float64) {
	s.offset = max(min(s.offset+pixels, float64(s.content-s.View.Dy())), 0)
}

// Wheel scrolls as far as p's wheel says.
func (s *Scroll) Wheel(style *Style, p Pointer) { s.By(-p.WheelY * float64(style.Px(44))) }

// Reveal scrolls the least that shows the content from top to bottom, or else its top.
func (s *Scroll) Reveal(top, bottom int) {
	s.offset = min(max(s.offset, float64(bottom-s.View.Dy())), float64(top))
	s.By(0)
}

// Place returns where in the window the content from top to bottom is.
func (s *Scroll) Place(top, bottom int) image.Rectangle {
	y := s.View.Min.Y - int(s.offset)
	return image.Rect(s.View.Min.X, y+top, s.View.Max.X, y+bottom)
}

// Overflows reports whether some of the content is out of view.
func (s *Scroll) Overflows() bool { return s.content > s.View.Dy() }

// Draw adds the position indicator, if there is anything to scroll.
func (s *Scroll) Draw(c Canvas) { c.Thumb(s.View, int(s.offset), s.View.Dy(), s.content) }

// Thumb adds a thin bar on the right edge of track that shows which part of
// total units the shown ones, starting at first, are.
func (c Canvas) Thumb(track image.Rectangle, first, shown, total int) {
	if total > shown {
		_, thumb := c.ThumbOf(track, first, shown, total)
		c.Box(thumb, scene.Translucent(c.Text, 70), 2, 0)
	}
}

// ThumbOf returns where Thumb's bar can be, and where it is.
func (s *Style) ThumbOf(r image.Rectangle, first, shown, total int) (track, thumb image.Rectangle) {
	r = s.Pad(r, 2, 4)
	track = CutRight(&r, s.Px(3))
	length := min(max(track.Dy()*shown/max(total, 1), s.Px(20)), track.Dy())
	rest := track
	CutTop(&rest, (track.Dy()-length)*first/max(total-shown, 1))
	return track, CutTop(&rest, length)
}
