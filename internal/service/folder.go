package service

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"boringterminal/internal/disk"
	"boringterminal/internal/paths"
)

// A folder is where a session starts, and what its user should hear of that.
type folder struct {
	path   string
	notice string
	// fallback says that it is none of those that were asked for.
	fallback bool
}

// examine returns why a process cannot start in dir or, if it can, any denial that it will meet there.
// It lists the folder too, since the kernel answers for a dead mount's root from its cache.
var examine = disk.Register("examine-folder", func(dir string) (denied string, err error) {
	file, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err == nil {
		_, err = file.Readdirnames(1)
		file.Close()
	}
	if errors.Is(err, syscall.ENOTDIR) {
		return "", err
	}
	if err == io.EOF {
		err = nil
	}
	return denial(runtime.GOOS, dir, err), unix.Access(dir, unix.X_OK)
})

// checkFolder returns dir if a session can start there.
func checkFolder(dir string) (folder, error) {
	denied, err := "", errors.New("the path is not absolute")
	if filepath.IsAbs(dir) {
		denied, err = examine(dir, dir)
	}
	switch text := denial(runtime.GOOS, dir, err); {
	case err == nil:
		return folder{path: dir, notice: denied}, nil
	case errors.Is(err, disk.ErrHung):
		return folder{}, fmt.Errorf("the folder %w", disk.Hung(dir))
	case errors.Is(err, syscall.ENOTDIR):
		return folder{}, fmt.Errorf("cannot start in %q: it is not a folder", dir)
	case text != "":
		return folder{}, errors.New(text)
	}
	return folder{}, fmt.Errorf("cannot start in %q: %w; name a folder that you can enter", dir, paths.Cause(err))
}

// firstFolder returns the first of dirs that a session can start in, or else home, or else the root.
// They are tried together, so that several on a dead mount take no longer than one.
func firstFolder(dirs ...string) folder {
	dirs = append(dirs, paths.Home())
	type result struct {
		folder
		err error
	}
	results := make([]func() result, len(dirs))
	for i, dir := range dirs {
		results[i] = sync.OnceValue(func() result {
			found, err := checkFolder(dir)
			return result{found, err}
		})
		go results[i]()
	}
	var hung error
	chosen := folder{path: "/", fallback: true}
	for i, wait := range results {
		r := wait()
		if r.err == nil {
			chosen = r.folder
			chosen.fallback = i == len(results)-1
			break
		}
		if hung == nil && errors.Is(r.err, disk.ErrHung) {
			hung = r.err
		}
	}
	if hung != nil {
		chosen.notice = fmt.Sprintf("%v, so this session starts in %s", hung, chosen.path)
	}
	return chosen
}

// slowFolder is how long a folder may take before its mount is suspected.
const slowFolder = 100 * time.Millisecond

// checkPathIfSlow tries env's PATH beside a check of folders, if that is slow. Then any on the same
// dead mount fail at once afterwards, and the two waits do not add up. Call done after the check.
func checkPathIfSlow(env []string) (done func()) {
	finished := make(chan struct{})
	timer := time.AfterFunc(slowFolder, func() {
		defer close(finished)
		var all sync.WaitGroup
		for _, entry := range env {
			if list, isPath := strings.CutPrefix(entry, "PATH="); isPath {
				for _, dir := range filepath.SplitList(list) {
					all.Go(func() { _, _ = checkFolder(dir) })
				}
			}
		}
		all.Wait()
	})
	return func() {
		if !timer.Stop() {
			<-finished
		}
	}
}

// denial explains a refusal that comes from the system's policy (EPERM) and not from the folder's
// mode (EACCES). macOS does that to a service that has outlived the app that the user gave access to.
func denial(goos, dir string, err error) string {
	if !errors.Is(err, syscall.EPERM) {
		return ""
	}
	remedy := "allow it in the system's security policy"
	if goos == "darwin" {
		remedy = "allow Boring Terminal in System Settings > Privacy & Security > Files and Folders"
	}
	return fmt.Sprintf("the system denies the service access to %s; %s, and if that is not enough, finish your work and run 'boringterminal service stop --force'", dir, remedy)
}
