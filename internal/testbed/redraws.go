package testbed

import (
	"image"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"
)

// WatchRedraws returns a function that lists the parts of the window that have been drawn since
// it was last called. The X server reports them, so a part drawn with the same pixels counts too.
// The function must be called before 5,000 have gathered, which is all that xgb queues.
func (w *Window) WatchRedraws() func() []image.Rectangle {
	w.t.Helper()
	conn, err := xgb.NewConnDisplay(w.Name)
	check(w.t, err)
	w.t.Cleanup(conn.Close)
	check(w.t, damage.Init(conn))
	_, err = damage.QueryVersion(conn, 1, 1).Reply()
	check(w.t, err)
	id, err := damage.NewDamageId(conn)
	check(w.t, err)
	check(w.t, damage.CreateChecked(conn, id, xproto.Drawable(w.window), damage.ReportLevelRawRectangles).Check())
	since := func() (parts []image.Rectangle) {
		conn.Sync()
		for event, _ := conn.PollForEvent(); event != nil; event, _ = conn.PollForEvent() {
			if e, ok := event.(damage.NotifyEvent); ok {
				parts = append(parts, image.Rect(0, 0, int(e.Area.Width), int(e.Area.Height)).Add(image.Pt(int(e.Area.X), int(e.Area.Y))))
			}
		}
		return parts
	}
	since() // a new watch reports the whole window
	return since
}
