// Package store keeps on disk what brings the sessions back after a reboot: the list, and each
// session's recent scrollback.
//
// Every file is private, carries a format version and is replaced atomically. One that cannot be
// read is set aside and reported, never overwritten. The caller holds the instance's lock.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"boringterminal/internal/disk"
	"boringterminal/internal/paths"
)

// Format is the version of the files that this build writes. It reads every version up to it.
const Format = 1

const (
	listName      = "sessions.json"
	nextIDName    = "next-id"
	scrollbackDir = "scrollback"
	tempSuffix    = ".tmp"
)

// errNewer marks a file that is sound, but from a later version.
var errNewer = errors.New("a newer version wrote it")

// A Store is the saved state in one folder. It is for one goroutine at a time.
type Store struct {
	dir string
	// stuck holds the files that could be neither read nor set aside, and so must not be written.
	stuck map[string]error
}

// New returns the store in dir. It touches nothing.
func New(dir string) *Store { return &Store{dir: dir, stuck: map[string]error{}} }

// HasSaved reports whether starting the service would restore sessions, or report that it cannot.
func HasSaved(dirs paths.Dirs) bool {
	data, err := os.ReadFile(filepath.Join(dirs.State, listName))
	if err != nil {
		return false
	}
	list, err := decodeList(data)
	return err != nil || len(list.Sessions) > 0
}

// NextID returns the lowest id that ReserveID has not been given.
func (s *Store) NextID() uint64 {
	data, _ := os.ReadFile(filepath.Join(s.dir, nextIDName))
	next, _ := strconv.ParseUint(strings.TrimSpace(string(data)), 10, 53)
	return max(next, 1)
}

// ReserveID notes in the store in dir that id is taken, so that not even a service killed at once uses it again.
// It does not sync: after a power cut, the list's own count stands in.
func ReserveID(dir string, id uint64) error {
	path := filepath.Join(dir, nextIDName)
	_, err := disk.Do(path, func() (int, error) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return 0, err
		}
		n, err := file.WriteAt(fmt.Appendf(nil, "%020d\n", id+1), 0)
		return n, errors.Join(err, file.Close())
	})
	return err
}

// replace makes data the content of the file at path, or leaves the file as it was.
func (s *Store) replace(path string, data []byte) error {
	if err := s.stuck[path]; err != nil {
		return err
	}
	temp := path + tempSuffix
	_ = os.Remove(temp) // a fresh file, so that it has our mode
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		if _, err = file.Write(data); err == nil {
			err = file.Sync()
		}
		if closeErr := file.Close(); err == nil {
			err = closeErr
		}
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
		return fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), paths.Cause(err))
	}
	return nil
}

// setAside moves a file that failed to load out of harm's way, and returns the report of that.
func (s *Store) setAside(path string, cause error) (suffix string, report error) {
	kind := "damaged"
	if errors.Is(cause, errNewer) {
		kind = "newer"
	}
	stamp := "." + kind + time.Now().Format("-20060102-150405")
	suffix = stamp
	for n := 2; exists(path + suffix); n++ {
		suffix = stamp + "-" + strconv.Itoa(n)
	}
	if err := os.Rename(path, path+suffix); err != nil {
		s.stuck[path] = fmt.Errorf("cannot read %s (%w) nor set it aside (%v); move it and restart the service", path, paths.Cause(cause), paths.Cause(err))
		return suffix, s.stuck[path]
	}
	return suffix, fmt.Errorf("cannot restore from %s (%w); it is set aside as %s", path, paths.Cause(cause), filepath.Base(path+suffix))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func missing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

func checkFormat(format int) error {
	switch {
	case format > Format:
		return fmt.Errorf("%w, in format %d", errNewer, format)
	case format < 1:
		return errors.New("it has no format version")
	}
	return nil
}
