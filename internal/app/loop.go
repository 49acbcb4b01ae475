package app

import (
	"slices"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/app/window"
	"boringterminal/internal/kit"
)

// echoWait is longer than an echo takes, and shorter than the gap between a held key's repeats.
const echoWait = 8 * time.Millisecond

// loop sleeps until there is an event or a deadline. With neither, it sets no timer.
func (a *app) loop() {
	for {
		next := a.step()
		a.releaseClosed()
		if a.quit {
			return
		}
		if next.IsZero() {
			glfw.WaitEvents()
		} else if wait := time.Until(next); wait > 0 { // a negative time-out aborts the process
			glfw.WaitEventsTimeout(wait.Seconds())
		} else {
			glfw.PollEvents()
		}
	}
}

// step handles what has arrived, draws what the pacers allow, and returns when to step again.
func (a *app) step() time.Time {
	a.stepping = true
	defer func() { a.stepping = false }()
	a.queue.run() // first: a wake-up that comes after it makes another step
	for _, w := range a.open() {
		w.SetOptionAsAlt(a.config.OptionAsAlt.Left, a.config.OptionAsAlt.Right)
		w.Flush()
	}
	a.desktop.Dispatch()
	a.checkFonts()
	return kit.Sooner(a.ui.Update(), a.draw())
}

// stepNow is for a callback that the event pump will not return from.
func (a *app) stepNow() {
	if !a.stepping {
		a.step()
	}
}

// draw starts with the window that was last typed in. The others leave the thread free for a key's echo.
func (a *app) draw() (next time.Time) {
	windows := a.open()
	slices.SortStableFunc(windows, func(x, y *window.Window) int { return y.TypedAt().Compare(x.TypedAt()) })
	for i, w := range windows {
		if free := windows[0].TypedAt().Add(echoWait); i > 0 && time.Now().Before(free) {
			return kit.Sooner(next, free)
		}
		next = kit.Sooner(next, w.Draw())
	}
	return next
}

func (a *app) open() []*window.Window {
	return slices.DeleteFunc(slices.Clone(a.windows), (*window.Window).Closed)
}

func (a *app) releaseClosed() {
	for _, w := range a.windows {
		if w.Closed() {
			w.Release()
		}
	}
	a.windows = a.open()
}

// A queue carries work from any goroutine to the main one.
type queue struct {
	mu    sync.Mutex
	work  []func()
	awake bool // GLFW may be woken: it has a window, and has not been terminated
	woken bool // since the last run
}

func (q *queue) post(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.work = append(q.work, f)
	q.wakeLocked()
}

// wake makes the loop take a step.
func (q *queue) wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.wakeLocked()
}

func (q *queue) wakeLocked() {
	if q.awake && !q.woken {
		q.woken = true
		window.PostEmptyEvent()
	}
}

func (q *queue) run() {
	q.mu.Lock()
	work := q.work
	q.work, q.woken = nil, false
	q.mu.Unlock()
	for _, f := range work {
		f()
	}
}

func (q *queue) open()  { q.setAwake(true) }
func (q *queue) close() { q.setAwake(false) }

func (q *queue) setAwake(awake bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.awake = awake
}
