package paths

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// ErrLocked means that another process is the instance's service.
var ErrLocked = errors.New("another service holds the lock")

// LockFile returns the path of the file whose lock makes a process the instance's one service.
// It lies beside the saved state, which it guards, and not in a runtime folder that a logout removes.
func (d Dirs) LockFile() string { return filepath.Join(d.State, "service.lock") }

// Lock makes this process the instance's service until the returned file is closed,
// and notes its pid and socket for Holder.
func (d Dirs) Lock() (*os.File, error) {
	file, err := os.OpenFile(d.LockFile(), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the lock %s: %w", d.LockFile(), Cause(err))
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		_ = file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrLocked
		}
		return nil, fmt.Errorf("cannot lock %s: %w", d.LockFile(), err)
	}
	// The note is only a hint, so a full disk must not stop the service.
	note := fmt.Appendf(nil, "%d\n%s", os.Getpid(), d.Socket())
	_, _ = file.WriteAt(note, 0)
	_ = file.Truncate(int64(len(note)))
	return file, nil
}

// A Holder is the process that holds an instance's lock.
type Holder struct {
	PID    int    // 0 if it has not said yet
	Socket string // differs from Dirs.Socket if it was started with another XDG_RUNTIME_DIR
}

// Holder reports whether a service holds the lock, and which.
func (d Dirs) Holder() (Holder, bool) {
	file, err := os.Open(d.LockFile())
	if err != nil {
		return Holder{}, false
	}
	defer func() { _ = file.Close() }()
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
		return Holder{}, false
	}
	note := make([]byte, 8192)
	n, _ := file.Read(note)
	first, socket, _ := strings.Cut(string(note[:n]), "\n")
	pid, _ := strconv.Atoi(first)
	return Holder{PID: max(pid, 0), Socket: socket}, true
}
