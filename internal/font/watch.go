package font

import (
	"sync"
	"sync/atomic"
	"time"
)

// watchDelay is how long after a frame the font folders are looked at. A look costs some milliseconds.
const watchDelay = 2 * time.Second

// A watch notices that fonts have been installed while a Library lacked a family or a glyph. It looks only
// after something was drawn, so that an idle window sleeps: installing prints something, or takes the focus.
type watch struct {
	installed func() []systemFont // as the Library first saw them
	refresh   func() []systemFont
	delay     time.Duration

	lacking, stale atomic.Bool

	mu    sync.Mutex
	timer *time.Timer // nil unless a look is due
	wake  func()
}

func (w *watch) drawn() {
	if !w.lacking.Load() || w.stale.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil && w.wake != nil {
		w.timer = time.AfterFunc(w.delay, w.look)
	}
}

func (w *watch) look() {
	w.stale.Store(len(w.installed()) < len(w.refresh()))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = nil
	if w.stale.Load() && w.wake != nil {
		w.wake()
	}
}

func (w *watch) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.wake = nil
}
