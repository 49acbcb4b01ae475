package service

import (
	"errors"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/wire"
)

// undoTime is how long a session that was closed with no question stays alive.
const undoTime = 30 * time.Second

// An undoable is a session that the registry hides, and when it is closed for good.
type undoable struct {
	ID    wire.ID   `json:"id"`
	Until time.Time `json:"until"`
	// Group is all that an upgrade keeps of its place.
	Group string `json:"group,omitempty"`
}

// An undoStack holds the closings that can be undone, oldest first.
type undoStack struct {
	service *Service

	// mu is held while one is carried out, so that an upgrade finds each session hidden or gone.
	mu      sync.Mutex
	entries []undoable
}

func (u *undoStack) push(entry undoable) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if err := u.service.server.Hide(entry.ID); err != nil {
		return err
	}
	u.entries = append(u.entries, entry)
	time.AfterFunc(time.Until(entry.Until), func() { u.expire(entry) })
	return nil
}

func (u *undoStack) expire(entry undoable) {
	u.mu.Lock()
	defer u.mu.Unlock()
	at := slices.Index(u.entries, entry)
	if at < 0 {
		return
	}
	u.entries = slices.Delete(u.entries, at, at+1)
	u.service.closeNow(entry.ID, func(err error) {
		if err != nil { // a host could not be told, so the session lives on, and must not do so unseen
			_ = u.service.registry.Unhide(entry.ID)
		}
	})
}

func (u *undoStack) pop() (wire.ID, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for len(u.entries) > 0 {
		last := len(u.entries) - 1
		id := u.entries[last].ID
		u.entries = u.entries[:last]
		if u.service.registry.Unhide(id) == nil { // or else its host has closed it
			return id, nil
		}
	}
	return 0, errors.New("there is nothing to reopen; only a session closed in a window in the last 30 seconds can come back")
}

// pause returns the entries, and keeps them as they are until resume is called.
func (u *undoStack) pause() (entries []undoable, resume func()) {
	u.mu.Lock()
	return u.entries, u.mu.Unlock
}
