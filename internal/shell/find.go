package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"boringterminal/internal/disk"
)

// headStart is how long a folder has before the next is tried as well, so that
// several on one dead mount cost a single wait.
const headStart = 30 * time.Millisecond

// A finder is exec.LookPath for the client's PATH and the session's folder.
type finder struct {
	folders []string
	dir     string
	// skipped says which folder of the PATH first failed to answer.
	skipped error
}

func (f *finder) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.dir, path)
}

// find returns the path of a program.
func (f *finder) find(name string) (string, error) {
	if strings.Contains(name, "/") {
		path := f.absolute(name)
		if _, err := runnable(path, path); err != nil {
			return "", fmt.Errorf("cannot run %q: %w", name, err)
		}
		return path, nil
	}
	for _, p := range f.probe(name) {
		<-p.done
		if p.err == nil {
			return p.path, nil
		}
		if errors.Is(p.err, disk.ErrHung) {
			f.skipped = cmp.Or(f.skipped, p.err)
		}
	}
	if f.skipped != nil {
		return "", fmt.Errorf("cannot run %q: no such command in PATH, where %v", name, f.skipped) //nolint:errorlint // the name is at fault
	}
	return "", fmt.Errorf("cannot run %q: no such command in PATH; check its name or give its full path", name)
}

// A probe is the search of one folder. Its err is set once done is closed.
type probe struct {
	path string
	err  error
	done chan struct{}
}

// probe searches the folders in order, until one is seen to hold the program.
func (f *finder) probe(name string) (probes []*probe) {
	for _, folder := range f.folders {
		folder = f.absolute(folder)
		p := &probe{path: filepath.Join(folder, name), done: make(chan struct{})}
		probes = append(probes, p)
		go func() {
			defer close(p.done)
			// Asking for the folder first makes every later search skip a hung one at once.
			p.err = disk.CheckFolder(folder)
			if p.err == nil {
				_, p.err = runnable(p.path, p.path)
			}
		}()
		select {
		case <-p.done:
			if p.err == nil {
				return probes
			}
		case <-time.After(headStart):
		}
	}
	return probes
}

// runnable returns why a file cannot be executed, if it cannot.
var runnable = disk.Register("runnable", func(path string) (bool, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, errors.New("no such file; check its path")
	case err != nil:
		return false, err
	case info.IsDir():
		return false, errors.New("it is a folder; name a program")
	case unix.Access(path, unix.X_OK) != nil:
		return false, errors.New("it is not executable; use chmod +x")
	}
	return true, nil
})
