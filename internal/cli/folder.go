package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"boringterminal/internal/disk"
	"boringterminal/internal/paths"
)

// folderPatience leaves the service time to find that a folder hangs, and to start at home, within two seconds.
const folderPatience = 300 * time.Millisecond

// folder returns the absolute path of the folder that a session is to start in.
// The default is the current one or, if that has been removed, "" for home.
// One that does not answer is passed on unchecked.
func folder(dir string) (string, error) {
	if dir == "" {
		return currentFolder(), nil
	}
	path := filepath.Clean(dir)
	if !filepath.IsAbs(dir) {
		path = filepath.Join(currentFolder(), dir)
	}
	disk.AwaitWorker()
	switch err, answered := disk.Within(folderPatience, func() error { return disk.CheckFolder(path) }); {
	case !filepath.IsAbs(path):
		return "", fmt.Errorf("cannot start in %s: the current folder has been removed; give --cwd an absolute path", dir)
	case !answered || err == nil || errors.Is(err, syscall.EPERM): // the service explains a refusal by the system's policy
		return path, nil
	case errors.Is(err, syscall.ENOTDIR):
		return "", fmt.Errorf("cannot start in %s: it is not a folder; give --cwd one", dir)
	default:
		return "", fmt.Errorf("cannot start in %s: %w; give --cwd a folder that you can enter", dir, paths.Cause(err))
	}
}

// currentFolder is os.Getwd, which keeps the links in $PWD, but asks a disk only if there are some.
func currentFolder() string {
	physical, _ := disk.Do("the current folder", syscall.Getwd) // which on macOS may ask one after all
	logical := os.Getenv("PWD")
	if physical == "" || logical == physical || !filepath.IsAbs(logical) {
		return physical
	}
	disk.AwaitWorker()
	resolved, _ := disk.Within(folderPatience, func() string {
		path, _ := resolveLinks(logical, logical)
		return path
	})
	if resolved == physical {
		return logical
	}
	return physical
}

var resolveLinks = disk.Register("resolve-links", filepath.EvalSymlinks)
