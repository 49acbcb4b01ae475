package vt

import (
	"slices"

	"boringterminal/internal/vt/graphics"
)

// Images and the selection are tied to line numbers. A scroll of the whole
// primary screen changes none; any other has to be followed.

// A Shift says that the text of the lines [From, To) has moved down by By
// lines, or up if that is negative. What left those lines is gone.
type Shift struct{ From, To, By int64 }

// hooks are the functions that hear of one kind of event.
type hooks[F any] []*F

func (h *hooks[F]) add(f F) (remove func()) {
	*h = append(*h, &f)
	return func() { *h = slices.DeleteFunc(*h, func(other *F) bool { return other == &f }) }
}

// OnShift has follow hear of each Shift until stop is called. It must
// not use the Terminal. Output is a little slower while any is set.
func (t *Terminal) OnShift(follow func(Shift)) (stop func()) { return t.onShift.add(follow) }

func (t *Terminal) shifted(shift Shift) {
	for _, follow := range t.onShift {
		(*follow)(shift)
	}
}

// followed reports whether anything has to hear of scrolling.
func (t *Terminal) followed() bool { return len(t.onShift) > 0 || t.images.Bytes() > 0 }

// followShift follows text that moved down by n rows within area.
func (t *Terminal) followShift(area rect, n int) {
	screen, top := t.imageScreen()
	region := graphics.Region{Top: top + int64(area.Top), Bottom: top + int64(area.Bottom), Left: area.Left, Right: area.Right}
	t.images.Scroll(screen, region, n)
	if area.Right-area.Left == t.cols {
		t.shifted(Shift{t.Top() + int64(area.Top), t.Top() + int64(area.Bottom), int64(n)})
	}
}

// followScroll follows scrollUp. Lines that went to the history kept their
// numbers, but those under the region were given new ones.
func (t *Terminal) followScroll(n int) {
	if t.regionHistory() == nil {
		t.followShift(t.margins, -n)
		return
	}
	if under := t.Top() + int64(t.margins.Bottom-n); t.margins.Bottom < t.rows {
		t.images.Shift(graphics.Main, under, n)
		t.shifted(Shift{under, t.End(), int64(n)})
	}
	t.images.DropAbove(graphics.Main, t.First())
}
