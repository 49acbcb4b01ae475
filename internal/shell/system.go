package shell

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A system is what differs between Linux and macOS. Tests run both on either.
// The scripts tell the two apart by $OSTYPE.
type system struct {
	fallbackShell string
	lang          string

	// passwdFile may hold the user's account; accountQuery, given the uid, prints it otherwise.
	passwdFile   string
	accountQuery func(uid string) []string

	// appleBash is a bash that ignores $ENV, or "".
	appleBash string
	// needsBashrc says that people keep their settings in ~/.bashrc, which a login bash skips.
	needsBashrc bool

	// pathLists are patterns for files that list folders of programs, and programFolders are more
	// such folders. A launch from the Finder has none of them in its PATH.
	pathLists      []string
	programFolders []string
}

var (
	linux = system{
		fallbackShell: "/bin/sh",
		lang:          "C.UTF-8",
		passwdFile:    "/etc/passwd",
		accountQuery:  func(uid string) []string { return []string{"getent", "passwd", uid} },
		needsBashrc:   true,
	}
	macOS = system{
		fallbackShell:  "/bin/zsh",
		lang:           "en_US.UTF-8",
		accountQuery:   func(string) []string { return []string{"/usr/bin/id", "-P"} },
		appleBash:      "/bin/bash",
		pathLists:      []string{"/etc/paths", "/etc/paths.d/*"},
		programFolders: []string{"/opt/homebrew/bin", "/opt/homebrew/sbin", "/usr/local/bin", "/opt/local/bin"},
	}
)

func thisSystem() system {
	if runtime.GOOS == "darwin" {
		return macOS
	}
	return linux
}

// searchPath returns the folders of a PATH, and after them the system's own.
func (s system) searchPath(path string) []string {
	var more []string
	for _, pattern := range s.pathLists {
		files, _ := filepath.Glob(pattern) // fails only for a bad pattern
		for _, file := range files {
			list, _ := os.ReadFile(file) // one that cannot be read names nothing
			more = slices.AppendSeq(more, strings.Lines(string(list)))
		}
	}
	folders := filepath.SplitList(path)
	for _, folder := range append(more, s.programFolders...) {
		folder = strings.TrimSpace(folder)
		if filepath.IsAbs(folder) && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}
