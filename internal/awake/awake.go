// Package awake keeps the machine from going to sleep for being idle. The display may still sleep,
// and the user may still suspend the machine.
package awake

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
)

// The system shows these in its list of what keeps it awake.
const (
	who = "Boring Terminal"
	why = "A program in a session is working"
)

// A Holder keeps the machine awake while it is set. The system lets go when the process ends.
type Holder struct {
	inhibit func(context.Context) (release func(), err error)
	report  func(error)
	wanted  atomic.Bool
	changed chan struct{}
	pausing chan struct{} // ends a question that the system has not answered

	mu       sync.Mutex // held while the system is being asked, and during a pause
	release  func()     // nil unless the machine is being kept awake
	reported bool       // since the last success
}

// New returns a Holder that is not set. It calls report, from another goroutine, with the first of a run of failures.
func New(report func(error)) *Holder { return newHolder(inhibit, report) }

func newHolder(inhibit func(context.Context) (func(), error), report func(error)) *Holder {
	h := &Holder{inhibit: inhibit, report: report, changed: make(chan struct{}, 1), pausing: make(chan struct{}, 1)}
	go func() {
		for range h.changed {
			h.apply()
		}
	}()
	return h
}

// Set says whether to keep the machine awake. It never blocks, and repeating a value costs nothing.
func (h *Holder) Set(on bool) {
	if h.wanted.Swap(on) != on {
		h.notify()
	}
}

// Pause lets go until resume is called. Call it before an exec: macOS ties an assertion to
// the process id, so the next program would hold it for good without knowing.
func (h *Holder) Pause() (resume func()) {
	h.pausing <- struct{}{}
	h.mu.Lock()
	select {
	case <-h.pausing:
	default:
	}
	h.letGo()
	return func() {
		h.mu.Unlock()
		h.notify()
	}
}

func (h *Holder) notify() {
	select {
	case h.changed <- struct{}{}:
	default:
	}
}

func (h *Holder) apply() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.wanted.Load() {
		h.letGo()
		return
	}
	if h.release != nil {
		return
	}
	release, err := h.ask()
	if err != nil && !h.reported {
		h.report(fmt.Errorf("cannot keep the machine awake: %w", err))
	}
	h.release, h.reported = release, err != nil
}

// ask gives up when a pause begins, since an upgrade holds every key until it is over.
func (h *Holder) ask() (release func(), err error) {
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()
	watching.Go(func() {
		select {
		case <-h.pausing:
			cancel()
		case <-ctx.Done():
		}
	})
	return h.inhibit(ctx)
}

func (h *Holder) letGo() {
	if h.release != nil {
		h.release()
		h.release = nil
	}
}
