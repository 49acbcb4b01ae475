// Package localfiles opens the files and shared memory that programs name in
// graphics commands. The names are untrusted.
package localfiles

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"boringterminal/internal/vt/graphics"
)

// Files is the [graphics.Files] of this machine.
type Files struct{}

var errRefused = errors.New("not a regular file in an allowed place")

// temporaryMark must be in the path of a file that we delete for a program.
const temporaryMark = "tty-graphics-protocol"

// Open opens a regular file outside /proc, /sys and /dev, or a shared memory
// object, which it removes. It removes a temporary file only if that lies in a
// temporary directory and its path says that it was made for this protocol.
func (Files) Open(m graphics.Medium, name string) (graphics.File, error) {
	if m == graphics.SharedMemory {
		if base := strings.TrimPrefix(name, "/"); base == "" || strings.Contains(base, "/") {
			return nil, errRefused
		}
		return openShared(name)
	}
	path, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	if !filepath.IsAbs(name) || special(filepath.Clean(name)) || special(path) {
		return nil, errRefused
	}
	f, err := openRegular(path)
	if err == nil && m == graphics.TemporaryFile && disposable(path) {
		_ = os.Remove(path) // the image is good even if its file stays
	}
	return f, err
}

// special reports whether reading a path could have an effect or reveal the system's state.
func special(path string) bool {
	return within(path, "/proc") || within(path, "/sys") || within(path, "/dev") && !within(path, "/dev/shm")
}

func disposable(path string) bool {
	dirs := []string{os.TempDir(), "/tmp", "/var/tmp", "/dev/shm"}
	return strings.Contains(path, temporaryMark) && slices.ContainsFunc(dirs, func(dir string) bool {
		dir, err := filepath.EvalSymlinks(dir)
		return err == nil && within(path, dir)
	})
}

func within(path, dir string) bool { return strings.HasPrefix(path, dir+"/") }

// openRegular looks before it opens, because opening a device can have effects,
// and again afterwards, in case the file was swapped in between.
func openRegular(path string) (graphics.File, error) {
	before, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !before.Mode().IsRegular() {
		return nil, errRefused
	}
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, err
	}
	after, err := f.Stat()
	if err != nil || !after.Mode().IsRegular() || !os.SameFile(before, after) {
		f.Close()
		return nil, errRefused
	}
	return file{io.NewSectionReader(f, 0, after.Size()), f}, nil
}

type file struct {
	*io.SectionReader
	io.Closer
}
