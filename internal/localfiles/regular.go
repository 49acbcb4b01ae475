package localfiles

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"boringterminal/internal/disk"
	"boringterminal/internal/vt/graphics"
)

var errRefused = errors.New("not a regular file in an allowed place")

// temporaryMark must be in the path of a file that we delete for a program.
const temporaryMark = "tty-graphics-protocol"

// pieceSize is how much one call reads: little enough that a working disk is never taken for a hung one.
const pieceSize = 1 << 20

// A piece is part of a file.
type piece struct {
	Path   string // with no links in it
	Size   int64  // of the whole
	Offset int64
	Data   []byte
}

type place struct {
	Name   string
	Offset int64
}

// readPiece reads a regular file outside /proc, /sys and /dev.
var readPiece = disk.Register("image-piece", func(at place) (piece, error) {
	if !filepath.IsAbs(at.Name) || special(filepath.Clean(at.Name)) {
		return piece{}, errRefused
	}
	path, err := filepath.EvalSymlinks(at.Name)
	if err != nil {
		return piece{}, err
	}
	if special(path) {
		return piece{}, errRefused
	}
	f, err := openRegular(path)
	if err != nil {
		return piece{}, err
	}
	defer f.Close()
	data := make([]byte, min(max(f.Size()-at.Offset, 0), pieceSize))
	n, err := f.ReadAt(data, at.Offset)
	if err == io.EOF {
		err = nil
	}
	return piece{path, f.Size(), at.Offset, data[:n]}, err
})

// removeTemporary removes a file only if it lies in a temporary directory and its path says that
// it was made for this protocol.
var removeTemporary = disk.Register("image-remove", func(path string) (bool, error) {
	if !disposable(path) {
		return false, nil
	}
	return true, os.Remove(path)
})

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
