package bridge

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"boringterminal/internal/paths"
)

// settle returns this machine's folders, and makes this process's environment the one that
// its service and sessions should have.
func settle() (paths.Dirs, error) {
	set := func(name, value string) { _ = os.Setenv(name, value) } // the names are valid
	set(paths.EnvLasting, "1")
	dirs, err := paths.Find()
	if err != nil {
		return dirs, err
	}
	if err := paths.MakePrivate(dirs.State); err != nil {
		return dirs, err
	}
	// A Mac's name changes with its network, and its home is its own.
	if name, err := os.Hostname(); err == nil && runtime.GOOS != "darwin" {
		if dirs, err = foldersOf(name, dirs); err != nil {
			return dirs, err
		}
	}
	if dirs.Separate {
		set(paths.EnvDir, dirs.State)
	}
	if agent := os.Getenv("SSH_AUTH_SOCK"); agent != "" {
		link := filepath.Join(dirs.State, "ssh-agent")
		if agent != link && replaceLink(agent, link) == nil {
			set("SSH_AUTH_SOCK", link)
		}
	}
	if executable, err := os.Executable(); err == nil {
		set("PATH", os.Getenv("PATH")+":"+filepath.Dir(executable))
		set("BORINGTERMINAL_BIN", filepath.Dir(executable)) // for the shells' start-up scripts
	}
	return dirs, nil
}

// foldersOf keeps apart machines that share a home. The first to come has the usual folders,
// and each other a separate instance, with the same config.
func foldersOf(machine string, usual paths.Dirs) (paths.Dirs, error) {
	claim := filepath.Join(usual.State, "machine")
	err := os.Symlink(machine, claim) // it is made with its content in one step, even on NFS
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return usual, fmt.Errorf("cannot write in %s: %w", usual.State, paths.Cause(err))
	}
	if first, _ := os.Readlink(claim); first == machine {
		return usual, nil
	}
	own := paths.In(filepath.Join(usual.State, "machines", filepath.Base(machine)))
	if err := paths.MakePrivate(own.State); err != nil {
		return own, err
	}
	_ = os.Symlink(usual.ConfigFile(), own.ConfigFile()) // unless it has one
	return own, nil
}

// replaceLink points link at target, with no moment in which it is missing.
func replaceLink(target, link string) error {
	temporary := link + "." + rand.Text()
	if err := os.Symlink(target, temporary); err != nil {
		return err
	}
	defer os.Remove(temporary)
	return os.Rename(temporary, link)
}
