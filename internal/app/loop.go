package app

import (
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/ui/kit"
)

// loop sleeps until there is an event or a deadline. With neither, it sets no timer.
func (a *app) loop() {
	for {
		next := a.step()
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

// step handles what has arrived, draws if the pacer allows, and returns when to step again.
// The renderer skips a picture that looks like the last, so nothing here tracks what changed.
func (a *app) step() time.Time {
	a.stepping = true
	defer func() { a.stepping = false }()
	a.queue.run() // first: a wake-up that comes after it makes another step
	a.keyboard.Flush()
	a.desktop.Dispatch()
	a.checkFonts()
	next := a.ui.Update()
	if !a.ui.Drawable() || !a.visible() {
		return next
	}
	start := time.Now()
	if due := a.pacer.Due(); start.Before(due) {
		return kit.Sooner(next, due)
	}
	a.ui.Credit(a.pacer.Flooding(start))
	if a.renderer.Draw(a.ui.Draw(), a.typesetter) {
		a.pacer.Drew(start, time.Now())
	}
	return next
}

func (a *app) visible() bool { return !a.hidden && !a.iconified && a.frame.Visible() }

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
		postEmptyEvent()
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

// postEmptyEvent survives finding another thread's error in the binding's one global queue.
func postEmptyEvent() {
	defer func() { _ = recover() }()
	glfw.PostEmptyEvent()
}
