package vt

import "boringterminal/internal/vt/graphics"

// Images and the selection are tied to line numbers. A scroll of the whole
// primary screen changes none; any other has to be followed.

// A Shift says that the text of the lines [From, To) has moved down by By
// lines, or up if that is negative. What left those lines is gone.
type Shift struct{ From, To, By int64 }

// OnShift sets the one function that hears of each Shift, or with nil, none.
// It must not use the Terminal. Output is a little slower while one is set.
func (t *Terminal) OnShift(follow func(Shift)) { t.onShift = follow }

// followed reports whether anything has to hear of scrolling.
func (t *Terminal) followed() bool { return t.onShift != nil || t.images.Bytes() > 0 }

// followShift follows text that moved down by n rows within area.
func (t *Terminal) followShift(area rect, n int) {
	screen, top := t.imageScreen()
	region := graphics.Region{Top: top + int64(area.Top), Bottom: top + int64(area.Bottom), Left: area.Left, Right: area.Right}
	t.images.Scroll(screen, region, n)
	if t.onShift != nil && area.Right-area.Left == t.cols {
		t.onShift(Shift{t.Top() + int64(area.Top), t.Top() + int64(area.Bottom), int64(n)})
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
		if t.onShift != nil {
			t.onShift(Shift{under, t.End(), int64(n)})
		}
	}
	t.images.DropAbove(graphics.Main, t.First())
}
