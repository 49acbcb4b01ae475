package service

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/layout"
	"boringterminal/internal/service/hosts"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/service/server"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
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
	registry *registry.Registry
	server   *server.Server
	settings *settings
	hosts    *hosts.Set
	wake     chan struct{}
	jobs     chan func()

	// These belong to its goroutine, once that runs.
	store     *store.Store
	failure   error  // the last round's
	allocated uint64 // the process's total when memory was last returned

	mu       sync.Mutex
	list     bool             // the list has changed
	text     map[wire.ID]bool // the sessions whose scrollback has
	memories map[wire.ID]session.Saved
	disowned bool // another service has the lock, and so the files
}

func newSaver(files *store.Store, sessions *registry.Registry, clients *server.Server, settings *settings, others *hosts.Set) *saver {
	v := &saver{store: files, registry: sessions, server: clients, settings: settings, hosts: others,
		wake: make(chan struct{}, 1), jobs: make(chan func()), text: map[wire.ID]bool{}, memories: map[wire.ID]session.Saved{}}
	sessions.Subscribe(v)
	return v
}

// change calls f with mu held, and then has whatever is due saved.
func (v *saver) change(f func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	f()
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *saver) listChanged()           { v.change(func() { v.list = true }) }
func (v *saver) textChanged(id wire.ID) { v.change(func() { v.text[id] = true }) }

func (v *saver) remember(id wire.ID, memory session.Saved) {
	v.change(func() { v.memories[id], v.list = memory, true })
}

// Changed implements registry.Subscriber.
func (v *saver) Changed(now wire.Change, old wire.Session) {
	if old.Name != now.Name || old.Cwd != now.Cwd || old.Cols != now.Cols || old.Rows != now.Rows {
		v.listChanged()
	}
}

// Rearranged implements registry.Subscriber.
func (v *saver) Rearranged() { v.listChanged() }

func (v *saver) unsaved() []wire.ID {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Collect(maps.Keys(v.text))
}

func (v *saver) allChanged() {
	v.listChanged()
	for _, session := range locals(v.registry) {
		v.textChanged(session.ID())
	}
}

// setOwner says whether the folder, which has been made anew, is ours to write in.
func (v *saver) setOwner(owner bool) {
	v.change(func() { v.disowned = !owner })
	v.allChanged()
}

func (v *saver) run() {
	for {
		var retry <-chan time.Time
		if v.failure != nil {
			retry = time.After(saveRetry)
		}
		select {
		case job := <-v.jobs:
			job()
			continue
		case <-v.wake:
		case <-retry:
		}
		v.rest(saveDelay)
		if wroteText := v.save(); wroteText {
			v.returnMemory()
		}
		v.rest(saveRest)
	}
}

// returnMemory gives back what output took, now that it has gone quiet. That costs a collection,
// which a trickle of output does not repay.
func (v *saver) returnMemory() {
	const worthReturning = 4 << 20
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(allocated)
	if total := allocated[0].Value.Uint64(); total-v.allocated >= worthReturning {
		v.allocated = total
		debug.FreeOSMemory()
	}
}

func (v *saver) rest(d time.Duration) {
	for over := time.After(d); ; {
		select {
		case job := <-v.jobs:
			job()
		case <-over:
			return
		}
	}
}

var errSlowDisk = errors.New("the disk with the saved sessions does not answer")

// hold has the saver's goroutine call work and then keep off the disk until release is closed.
func (v *saver) hold(ctx context.Context, work func(), release <-chan struct{}) error {
	worked := make(chan struct{})
	job := func() {
		work()
		close(worked)
		<-release
	}
	for jobs := v.jobs; ; {
		select {
		case jobs <- job:
			jobs = nil
		case <-worked:
			return nil
		case <-ctx.Done():
			return errSlowDisk
		}
	}
}

// pause saves the list, and then nothing until release is closed.
func (v *saver) pause(ctx context.Context, release <-chan struct{}) error {
	return v.hold(ctx, func() { v.note(v.saveList()) }, release)
}

// finish saves everything, for the last time.
func (v *saver) finish(ctx context.Context) error {
	return v.hold(ctx, func() {
		v.registry.List() // brings their folders up to date
		v.allChanged()
		v.save()
	}, nil)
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
	for id := range text {
		if textErr := v.saveText(id); textErr != nil {
			err = textErr
			v.mu.Lock()
			v.text[id] = true
			v.mu.Unlock()
		} else if err == nil {
			err = v.saveList() // a change to the list does not wait for a hundred sessions' text
		}
	}
	v.note(err)
	return len(text) > 0
}

// note reports a failure once, however long it lasts.
func (v *saver) note(err error) {
	if err != nil && v.failure == nil {
		v.server.Notice(wire.Notice{Text: fmt.Sprintf("%v; the sessions carry on, but a restart would not bring them back until this is mended", err)})
	}
	v.failure = err
}

func (v *saver) saveList() error {
	v.mu.Lock()
	due := v.list && !v.disowned
	v.list = false
	v.mu.Unlock()
	if !due {
		return nil
	}
	config := v.settings.current()
	list := v.savedList(config.SaveScrollback)
	list.WithoutText = !keepsText(config) && len(list.Sessions) > 0
	// Deleting comes first, since it may make the room that writing needs.
	v.store.PruneScrollback(func(id uint64) bool {
		return keepsText(config) && slices.ContainsFunc(list.Sessions, func(e store.Entry) bool { return e.ID == id })
	})
	err := v.store.SaveList(list)
	if err != nil && len(list.Sessions) == 0 && list.Hosts == nil {
		v.store.RemoveList()
	}
	if err != nil {
		v.mu.Lock()
		v.list = true
		v.mu.Unlock()
	}
	return err
}

func (v *saver) saveText(id wire.ID) error {
	session := findLocal(v.registry, id)
	if session == nil || !v.settings.current().SaveScrollback {
		return nil
	}
	transcript, ok := session.Recent()
	if !ok {
		return nil
	}
	return v.store.SaveScrollback(uint64(id), transcript)
}

// savedList returns the list as it is to be saved, with or without what came from the screens.
func (v *saver) savedList(withText bool) store.List {
	list := store.List{Windows: v.server.Windows(), Sessions: []store.Entry{}}
	known := map[wire.ID]bool{}
	for _, session := range locals(v.registry) { // a closing may yet be undone
		known[session.ID()] = true
	}
	var entries []registry.Entry
	var memories map[wire.ID]session.Saved
	v.registry.Read(func(all []registry.Entry, arranged *layout.Layout) {
		v.mu.Lock()
		defer v.mu.Unlock()
		maps.DeleteFunc(v.memories, func(id wire.ID, _ session.Saved) bool { return !arranged.Has(id) && !known[id] })
		entries, memories, list.Layout = all, maps.Clone(v.memories), arranged.Encode()
	})
	list.NextID = uint64(v.registry.NextID())
	if states := hosts.ForDisk(v.hosts.States(), withText); len(states) > 0 {
		list.Hosts, _ = json.Marshal(states) // they hold nothing that can fail
		for _, e := range entries {
			list.Order = append(list.Order, e.Summary.ID)
		}
	}
	for _, e := range slices.DeleteFunc(entries, func(e registry.Entry) bool { return !isOwn(e.Summary) }) {
		row, memory := e.Summary, memories[e.Summary.ID]
		if !withText {
			memory = memory.WithoutText()
		}
		cwd := string(memory.Dir)
		if row.CwdHost == "" {
			cwd = cmp.Or(row.Cwd, cwd)
		}
		memory.Dir = nil
		encoded, _ := json.Marshal(memory) // it holds nothing that can fail
		list.Sessions = append(list.Sessions, store.Entry{ID: uint64(row.ID), Name: row.Name, Cwd: store.Path(cwd), Cols: row.Cols, Rows: row.Rows, Memory: encoded})
	}
	return list
}
