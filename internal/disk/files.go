package disk

import (
	"errors"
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

// LeaveFolder moves this process to the root. The folder that it started in may be on a mount that
// hangs, or that the user wants to eject. PWD moves too, since os.Getwd looks at what it names.
func LeaveFolder() error { return errors.Join(os.Chdir("/"), os.Setenv("PWD", "/")) }
