package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/unix"

	"boringterminal/internal/disk"
)

const (
	// settleTime lets an editor finish: a save is often a truncation or a rename and then writes.
	settleTime = 50 * time.Millisecond

	// maxSteps ends the chase of links in a loop, or of folders that keep changing.
	maxSteps = 8
)

// A watcher watches folders rather than the file, which editors replace when they save.
type watcher struct {
	notify  *fsnotify.Watcher
	files   func() []string
	names   []string // the files, and where they lead if they are links
	recheck <-chan struct{}
	stop    chan struct{}

	mu      sync.Mutex // held during a call of changed
	changed func()     // nil after Close
}

// Watch calls changed, on a goroutine of its own, whenever Reload may give something new: once
// watching has begun; soon after the file or its theme is written, replaced, made or removed; and when a change
// that was held back is due. Neither the file nor its folder need exist. It uses no timer while
// nothing happens, unless the folder cannot be watched. After Close returns there are no more
// calls, so changed must not call Close or wait for its caller.
func (f *File) Watch(changed func()) (io.Closer, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the config file: %w", err)
	}
	w := &watcher{notify: notify, files: f.files, recheck: f.recheck, stop: make(chan struct{}), changed: changed}
	go w.run()
	return w, nil
}

// Close does not wait for the goroutine, which a hung disk may hold.
func (w *watcher) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changed != nil {
		w.changed = nil
		close(w.stop)
	}
	return nil
}

func (w *watcher) run() {
	defer w.notify.Close()
	settled := time.After(0)
	var due <-chan time.Time
	for {
		select {
		case <-w.stop:
			return
		case event := <-w.notify.Events:
			if w.concerns(event.Name) {
				settled = time.After(settleTime)
			}
		case <-w.notify.Errors:
			settled = time.After(settleTime) // events were lost
		case <-w.recheck:
			if due == nil {
				due = time.After(steadyTime)
			}
		case <-due:
			due, settled = nil, time.After(0)
		case <-settled:
			due = nil
			files := w.files()
			if err := w.aim(files); err != nil {
				due = time.After(steadyTime) // the disk is hung, or the system is out of watches
			}
			w.tell()
			if !slices.Equal(files, w.files()) {
				settled = time.After(0) // it names another theme
			}
		}
	}
}

func (w *watcher) tell() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changed != nil {
		w.changed()
	}
}

// concerns reports whether name is the file or a folder on the way to it.
func (w *watcher) concerns(name string) bool {
	return slices.ContainsFunc(w.names, func(file string) bool {
		return file == name || strings.HasPrefix(file, name+string(filepath.Separator))
	})
}

// aim watches the folders that lead to the files. It looks again after each change of
// watches, because a folder made just before its parent was watched sent no event.
func (w *watcher) aim(files []string) error {
	var watched []string
	for range maxSteps {
		r, err := findRoute(files[len(files)-1], files)
		if err != nil {
			return err
		}
		w.names = r.Names
		if slices.Equal(r.Folders, watched) {
			break
		}
		for _, folder := range r.Folders {
			if err := w.notify.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		watched = r.Folders
	}
	for _, old := range w.notify.WatchList() {
		if !slices.Contains(watched, old) {
			_ = w.notify.Remove(old) // it fails only if the folder has gone
		}
	}
	return nil
}

// A route is some paths and each link that they lead through, with the nearest existing folder
// above each. Folders have their own links resolved, since that is how events may name them.
type route struct{ Folders, Names []string }

func (r *route) add(path string) {
	for range maxSteps {
		folder, rest := nearestFolder(path)
		path = filepath.Join(folder, rest)
		r.Folders, r.Names = append(r.Folders, folder), append(r.Names, path)
		target, err := os.Readlink(path)
		if err != nil {
			return
		}
		path = target
		if !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
}

var findRoute = disk.Register("config-route", func(paths []string) (route, error) {
	var r route
	for _, path := range paths {
		r.add(path)
	}
	// The system checks access to a folder before it watches it, so a hung one must fail here.
	for _, folder := range r.Folders {
		_ = unix.Access(folder, unix.R_OK)
	}
	return r, nil
})

// nearestFolder splits an absolute path at the last folder on it that exists.
func nearestFolder(path string) (folder, rest string) {
	for {
		path, rest = filepath.Dir(path), filepath.Join(filepath.Base(path), rest)
		folder, err := filepath.EvalSymlinks(path)
		if err == nil || path == filepath.Dir(path) {
			return folder, rest
		}
	}
}
