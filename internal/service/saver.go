package service

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/service/store"
	"boringterminal/internal/wire"
)

const (
	// saveDelay gathers the changes of one gesture, and keeps the disk off the path to a first prompt.
	saveDelay = 100 * time.Millisecond
	// saveRest follows each round, so that a program that changes folder in a loop cannot thrash the disk.
	saveRest = 400 * time.Millisecond
	// saveRetry follows a failure.
	saveRetry = 5 * time.Second
)

// A saver keeps the store up to date, from a goroutine of its own: a slow disk holds up nothing else.
type saver struct {
	service *Service
	wake    chan struct{}

	mu       sync.Mutex
	list     bool             // the list has changed
	text     map[wire.ID]bool // the sessions whose scrollback has
	disowned bool             // another service has the lock, and so the files

	// disk is held while writing.
	disk    sync.Mutex
	failure error // the last round's
	retry   *time.Timer
}

func newSaver(s *Service) *saver {
	return &saver{service: s, wake: make(chan struct{}, 1), text: map[wire.ID]bool{}}
}

func (v *saver) nudge() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *saver) listChanged() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.list = true
	v.nudge()
}

func (v *saver) textChanged(id wire.ID) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.text[id] = true
	v.nudge()
}

func (v *saver) pending() []wire.ID {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Collect(maps.Keys(v.text))
}

func (v *saver) allChanged() {
	v.listChanged()
	for _, session := range v.service.sessions() {
		v.textChanged(session.ID())
	}
}

// setOwner says whether the folder, which has been made anew, is ours to write in.
func (v *saver) setOwner(owner bool) {
	v.mu.Lock()
	v.disowned = !owner
	v.mu.Unlock()
	v.allChanged()
}

func (v *saver) run() {
	for range v.wake {
		time.Sleep(saveDelay)
		v.disk.Lock()
		wroteText := v.save()
		v.disk.Unlock()
		if wroteText { // output has gone quiet, which is the time to return what it took
			debug.FreeOSMemory()
		}
		time.Sleep(saveRest)
	}
}

// hold saves the list and then keeps off the disk until release is called.
func (v *saver) hold() (release func()) {
	v.disk.Lock()
	v.note(v.saveList())
	return v.disk.Unlock
}

// finish saves everything, for the last time.
func (v *saver) finish() {
	v.disk.Lock()
	v.service.list() // brings their folders up to date
	for _, session := range v.service.sessions() {
		v.textChanged(session.ID())
	}
	v.save()
}

// save writes what has changed, and reports whether that included scrollback.
func (v *saver) save() (wroteText bool) {
	err := v.saveList()
	v.mu.Lock()
	text, disowned := v.text, v.disowned
	v.text = map[wire.ID]bool{}
	v.mu.Unlock()
	if disowned {
		return false
	}
	var failed []wire.ID
	for id := range text {
		if textErr := v.saveText(id); textErr != nil {
			err, failed = textErr, append(failed, id)
		} else if err == nil {
			err = v.saveList() // a change to the list does not wait for a hundred sessions' text
		}
	}
	v.mu.Lock()
	for _, id := range failed {
		v.text[id] = true
	}
	v.mu.Unlock()
	v.note(err)
	return len(text) > 0
}

// note reports a failure once, however long it lasts, and arranges another attempt.
func (v *saver) note(err error) {
	if err != nil && v.failure == nil {
		v.service.report(fmt.Errorf("%w; the sessions carry on, but a restart would not bring them back until this is mended", err))
	}
	if v.failure = err; err != nil && v.retry == nil {
		v.retry = time.AfterFunc(saveRetry, v.nudge)
	} else if err != nil {
		v.retry.Reset(saveRetry)
	}
}

func (v *saver) saveList() error {
	v.mu.Lock()
	due := v.list && !v.disowned
	v.list = false
	v.mu.Unlock()
	if !due {
		return nil
	}
	s := v.service
	list, keepText := s.savedList()
	// Deleting comes first, since it may make the room that writing needs.
	s.store.PruneScrollback(func(id uint64) bool {
		return keepText && slices.ContainsFunc(list.Sessions, func(e store.Entry) bool { return e.ID == id })
	})
	err := s.store.SaveList(list)
	if err != nil && len(list.Sessions) == 0 {
		s.store.RemoveList()
	}
	if err != nil {
		v.mu.Lock()
		v.list = true
		v.mu.Unlock()
	}
	return err
}

func (v *saver) saveText(id wire.ID) error {
	s := v.service
	s.mu.Lock()
	e, wanted := s.find(id), s.config.SaveScrollback
	s.mu.Unlock()
	if e == nil || !wanted {
		return nil
	}
	transcript, ok := e.Recent()
	if !ok {
		return nil
	}
	return s.store.SaveScrollback(uint64(id), transcript)
}

// savedList returns the list as it is to be saved, and whether scrollback is saved with it.
func (s *Service) savedList() (store.List, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := store.List{NextID: uint64(s.NextID), Layout: s.Layout, Sessions: []store.Entry{}}
	for _, e := range s.entries {
		row := e.summary
		list.Sessions = append(list.Sessions, store.Entry{ID: uint64(row.ID), Name: row.Name, Cwd: store.Path(row.Cwd), Cols: row.Cols, Rows: row.Rows})
	}
	return list, s.config.SaveScrollback
}
