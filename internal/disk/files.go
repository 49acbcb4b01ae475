package disk

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Info is what Stat finds.
type Info struct {
	Mode fs.FileMode
	Size int64
}

var stat = Register("stat", func(path string) (Info, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Info{}, err
	}
	return Info{info.Mode(), info.Size()}, nil
})

// Stat is os.Stat with a deadline.
func Stat(path string) (Info, error) { return stat(path, path) }

var checkFolder = Register("check-folder", func(dir string) (bool, error) {
	info, err := os.Stat(dir)
	switch {
	case err != nil:
		return false, err
	case !info.IsDir():
		return false, syscall.ENOTDIR
	}
	return true, unix.Access(dir, unix.X_OK)
})

// CheckFolder returns why a process could not start in dir, if it could not.
func CheckFolder(dir string) error {
	_, err := checkFolder(dir, dir)
	return err
}
