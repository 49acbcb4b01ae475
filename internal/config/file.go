package config

import (
	"errors"
	"slices"
	"sync"
	"time"

	"boringterminal/internal/disk"
)

// A File is the config file over time. A key keeps the value in force while its line is bad, and
// while the file is unreadable or being written. It is safe for concurrent use.
type File struct {
	path    string
	reading sync.Mutex    // makes readings apply in the order in which they were made
	recheck chan struct{} // asks the watcher for another reading after steadyTime

	mu     sync.Mutex
	keeper keeper
}

// Open returns the file at path, which need not exist. It reads nothing.
func Open(path string) *File { return &File{path: path, recheck: make(chan struct{}, 1)} }

// Reload reads the file and returns the settings now in force. It gives up on a hung disk.
func (f *File) Reload() (Config, []Problem) {
	f.reading.Lock()
	defer f.reading.Unlock()
	data, err := readFile(f.path, f.path)

	f.mu.Lock()
	defer f.mu.Unlock()
	var problems []Problem
	if err != nil {
		problems = f.keeper.fail(err)
	} else {
		problems = f.keeper.take(decode(data), time.Now())
	}
	if f.keeper.waiting || errors.Is(err, disk.ErrHung) {
		select {
		case f.recheck <- struct{}{}:
		default:
		}
	}
	return f.keeper.Lines.config(), problems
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
