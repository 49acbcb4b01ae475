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
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime lets an editor finish: a save is often a truncation or a rename and then writes.
	settleTime = 50 * time.Millisecond

	// maxSteps ends the chase of links in a loop, or of folders that keep changing.
	maxSteps = 8
)

// A watcher watches folders rather than the file, which editors replace when they save.
type watcher struct {
	notify *fsnotify.Watcher
	path   string
	names  []string // path, and where it leads if it is a link
	done   chan struct{}
}

// Watch calls changed, on a goroutine of its own, soon after the file at path is written,
// replaced, made or removed. Neither the file nor its folder need exist. It uses no timer
// while nothing happens. After Close returns there are no more calls, so changed must not
// call Close or wait for its caller.
func Watch(path string, changed func()) (io.Closer, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("cannot watch the config file: %w", err)
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the config file: %w", err)
	}
	w := &watcher{notify: notify, path: path, done: make(chan struct{})}
	if err := w.aim(); err != nil {
		notify.Close()
		return nil, fmt.Errorf("cannot watch the config file: %w", err)
	}
	go w.run(changed)
	return w, nil
}

func (w *watcher) Close() error {
	err := w.notify.Close()
	<-w.done
	return err
}

func (w *watcher) run(changed func()) {
	defer close(w.done)
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if w.concerns(event.Name) {
				settled = time.After(settleTime)
			}
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			settled = time.After(settleTime) // events were lost
		case <-settled:
			_ = w.aim() // if the system is out of watches, the old ones stay
			changed()
		}
	}
}

// concerns reports whether name is the file or a folder on the way to it.
func (w *watcher) concerns(name string) bool {
	return slices.ContainsFunc(w.names, func(file string) bool {
		return file == name || strings.HasPrefix(file, name+string(filepath.Separator))
	})
}

// aim watches the folders that lead to the file. It looks again after each change of
// watches, because a folder made just before its parent was watched sent no event.
func (w *watcher) aim() error {
	var watched []string
	for range maxSteps {
		var folders []string
		if folders, w.names = route(w.path); slices.Equal(folders, watched) {
			break
		}
		for _, folder := range folders {
			if err := w.notify.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		watched = folders
	}
	for _, old := range w.notify.WatchList() {
		if !slices.Contains(watched, old) {
			_ = w.notify.Remove(old) // it fails only if the folder has gone
		}
	}
	return nil
}

// route returns path and each link that it leads through, with the nearest existing folder
// above each. Folders have their own links resolved, since that is how events may name them.
func route(path string) (folders, names []string) {
	for range maxSteps {
		folder, rest := nearestFolder(path)
		path = filepath.Join(folder, rest)
		folders, names = append(folders, folder), append(names, path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return folders, names
}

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
