package config

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/config/textfile"
	"boringterminal/internal/disk"
)

// A File is the config file over time. A key keeps the value in force while its line is bad, and
// while the file is unreadable or being written. It is safe for concurrent use.
type File struct {
	path    string
	reading sync.Mutex    // makes readings apply in the order in which they were made
	recheck chan struct{} // asks the watcher for another reading after steadyTime

	mu         sync.Mutex
	keeper     keeper
	themeFiles []string // that the last reading tried
}

// Open returns the file at path, which need not exist. It reads nothing.
func Open(path string) *File {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return &File{path: path, recheck: make(chan struct{}, 1)}
}

// Load reads the file at path once. A file that does not exist is an empty one.
// A process that goes on running uses a [File].
func Load(path string) (Config, []Problem) { return Open(path).Reload() }

// Reload reads the file and returns the settings now in force. It gives up on a hung disk.
func (f *File) Reload() (Config, []Problem) {
	f.reading.Lock()
	defer f.reading.Unlock()
	text, err := textfile.Read(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	themes := newThemeLoader(f.path)
	r := read(text, themes)

	f.mu.Lock()
	defer f.mu.Unlock()
	var problems []Problem
	if err != nil {
		problems = f.keeper.fail(err)
	} else {
		problems = f.keeper.take(r, time.Now())
		f.themeFiles = themes.files
	}
	if f.keeper.waiting || errors.Is(err, disk.ErrHung) || themes.hung {
		select {
		case f.recheck <- struct{}{}:
		default:
		}
	}
	return f.keeper.Lines.config(), problems
}

// files returns the paths on which the settings depend.
func (f *File) files() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return append([]string{f.path}, f.themeFiles...)
}

// State returns what Restore needs. It does not wait for the disk.
func (f *File) State() State {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.keeper.State
}

// Restore puts another process's settings in force, in place of any that were read. Reload follows it.
func (f *File) Restore(s State) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s.Lines = slices.Clone(s.Lines)
	f.keeper = keeper{State: s}
}
