package service

import (
	"log"
	"sync"

	"boringterminal/internal/awake"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/wire"
)

// wakefulness keeps the machine from idling to sleep while a program on it reports that it is working.
type wakefulness struct {
	*awake.Holder

	mu      sync.Mutex
	allowed bool
	working map[wire.ID]bool
}

func newWakefulness(sessions *registry.Registry) *wakefulness {
	// A failure is only logged, since servers and containers have nothing to ask.
	w := &wakefulness{Holder: awake.New(func(err error) { log.Print(err) }), working: map[wire.ID]bool{}}
	sessions.Subscribe(w)
	return w
}

func (w *wakefulness) allow(allowed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.allowed = allowed
	w.Set(w.allowed && len(w.working) > 0)
}

func (w *wakefulness) Changed(change wire.Change, _ wire.Session) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if change.Event != wire.Closed && change.Host == "" && change.ReportsWorking() {
		w.working[change.ID] = true
	} else {
		delete(w.working, change.ID)
	}
	w.Set(w.allowed && len(w.working) > 0)
}

func (*wakefulness) Rearranged() {}
