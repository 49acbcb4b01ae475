package paths

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// MakePrivate creates dir if need be, checks that this user owns it, and closes it to everyone else.
func MakePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("cannot create the folder %s: %w; set %s to one you can write", dir, Cause(err), EnvDir)
	}
	info, err := ownedBy(dir, os.Geteuid())
	if err != nil {
		return err
	}
	if info.Mode()&os.ModeSticky != 0 { // such as /tmp, which root owns but must not close
		return fmt.Errorf("the folder %s is shared between users; set %s to a folder of your own", dir, EnvDir)
	}
	if info.Mode().Perm() != 0o700 {
		if err := os.Chmod(dir, 0o700); err != nil {
			return fmt.Errorf("cannot make the folder %s private: %w", dir, Cause(err))
		}
	}
	return nil
}

// CheckOwner returns an error if dir is missing or belongs to another user.
func CheckOwner(dir string) error {
	_, err := ownedBy(dir, os.Geteuid())
	return err
}

func ownedBy(dir string, uid int) (os.FileInfo, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && int(stat.Uid) != uid {
		return nil, fmt.Errorf("the folder %s belongs to another user (uid %d); set %s to a folder of your own", dir, stat.Uid, EnvDir)
	}
	return info, nil
}

// Cause strips the operation and path from a file error, for messages that name the file themselves.
func Cause(err error) error {
	switch err := err.(type) {
	case *os.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}

// maxSocketPath is the longest path that a socket address holds on macOS; Linux allows four more.
const maxSocketPath = 103

// WithSocketAddress calls use with a name for the socket at path that fits in a socket address.
// A longer path is reached through a private symbolic link, which lasts only as long as the call.
func WithSocketAddress(path string, use func(address string) error) error {
	if len(path) <= maxSocketPath {
		return use(path)
	}
	short, err := os.MkdirTemp("/tmp", appName)
	if err == nil {
		defer func() { _ = os.RemoveAll(short) }()
		err = os.Symlink(filepath.Dir(path), filepath.Join(short, "dir"))
	}
	if err != nil {
		return fmt.Errorf("the socket's path %s is too long and /tmp cannot hold a link to it (%v); set %s to a shorter one", path, Cause(err), EnvDir)
	}
	return use(filepath.Join(short, "dir", filepath.Base(path)))
}
