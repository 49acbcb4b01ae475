package app

import (
	"os"
	"path/filepath"
	"sync/atomic"

	"boringterminal/internal/disk"
)

// A tempFolder holds private files until the program ends. It is made when it is first needed.
type tempFolder struct{ path atomic.Pointer[string] }

func (t *tempFolder) write(name, text string) (string, error) {
	if t.path.Load() == nil {
		dir, err := os.MkdirTemp("", "boringterminal-")
		if err != nil {
			return "", err
		}
		if !t.path.CompareAndSwap(nil, &dir) {
			_ = os.Remove(dir)
		}
	}
	path := filepath.Join(*t.path.Load(), name)
	return path, os.WriteFile(path, []byte(text), 0o600)
}

func (t *tempFolder) remove() {
	if dir := t.path.Load(); dir != nil {
		_, _ = disk.Do(*dir, func() (bool, error) { return true, os.RemoveAll(*dir) })
	}
}
