package bridge

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"boringterminal/internal/disk"
	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
)

// uploadLife is how long an upload is kept: a conversation that names it may be resumed after a weekend.
const uploadLife = 7 * 24 * time.Hour

// uploads is the folder that pasted and dropped files go to, each in a folder of its own.
type uploads struct {
	dir     string
	writing sync.RWMutex // read-locked by each upload
}

func newUploads(dirs paths.Dirs) *uploads { return &uploads{dir: filepath.Join(dirs.State, "uploads")} }

// wait returns once the uploads that a dead link has cut short have been removed.
func (u *uploads) wait() {
	_, _ = disk.Do(u.dir, func() (bool, error) {
		u.writing.Lock()
		defer u.writing.Unlock()
		return true, nil
	})
}

func (u *uploads) receive(name string, data io.Reader, size int64) (string, error) {
	u.writing.RLock()
	defer u.writing.RUnlock()
	u.prune()
	path, err := u.write(fileName(name), data, size)
	if err != nil {
		return "", fmt.Errorf("cannot write %s in %s: %w", fileName(name), u.dir, paths.Cause(err))
	}
	return path, nil
}

func (u *uploads) write(name string, data io.Reader, size int64) (path string, err error) {
	if err := os.MkdirAll(u.dir, 0o700); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(u.dir, "")
	if err != nil {
		return "", err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(dir)
		}
	}()
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	if _, err := io.CopyN(file, data, size); err != nil {
		file.Close()
		return "", err
	}
	return file.Name(), file.Close()
}

func (u *uploads) prune() {
	entries, _ := os.ReadDir(u.dir) // it may not exist yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > uploadLife {
			os.RemoveAll(filepath.Join(u.dir, entry.Name()))
		}
	}
}

// fileName returns the last part of a path, in a form that can be pasted.
func fileName(path string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, filepath.Base(path))
	if strings.Trim(name, "./") == "" {
		return "file"
	}
	return name
}

// stat finds a file, which may start with ~/ or be relative to dir.
func stat(dir, path string) (remote.Reply, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		path = paths.Home() + path[1:]
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if !filepath.IsAbs(path) {
		return remote.Reply{}, fmt.Errorf("%s is relative to no known folder", path)
	}
	info, err := disk.Stat(path)
	if err != nil {
		return remote.Reply{}, fmt.Errorf("%s: %w", path, paths.Cause(err))
	}
	return remote.Reply{Path: filepath.Clean(path), Folder: info.Mode.IsDir()}, nil
}
