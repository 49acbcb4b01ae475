// Package gitinfo finds the git branch of a folder by reading two small files, without running git.
package gitinfo

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	maxLine     = 4096 // of a HEAD or a .git file; a path is no longer
	shortCommit = 7
)

// Branch returns the branch checked out in the work tree that holds the absolute path dir:
// during a rebase the branch being rebased, for another detached head the short commit id,
// and "" outside a repository. The name is untrusted text.
//
// It touches the disk, so it can block for as long as a network mount does.
func Branch(dir string) string {
	if !filepath.IsAbs(dir) {
		return ""
	}
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real // git climbs the physical path
	}
	for {
		gitDir := gitDirOf(dir)
		if head := firstLine(filepath.Join(gitDir, "HEAD")); head != "" {
			return describe(gitDir, head)
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// gitDirOf follows the .git file of a linked work tree or a submodule.
func gitDirOf(dir string) string {
	dotGit := filepath.Join(dir, ".git")
	target, isFile := strings.CutPrefix(firstLine(dotGit), "gitdir: ")
	switch {
	case !isFile:
		return dotGit
	case filepath.IsAbs(target):
		return target
	}
	return filepath.Join(dir, target)
}

func describe(gitDir, head string) string {
	if ref, ok := strings.CutPrefix(head, "ref:"); ok {
		return branchName(strings.TrimSpace(ref))
	}
	for _, rebase := range []string{"rebase-merge", "rebase-apply"} {
		if ref := firstLine(filepath.Join(gitDir, rebase, "head-name")); strings.HasPrefix(ref, "refs/") {
			return branchName(ref)
		}
	}
	if len(head) >= 40 && strings.Trim(head, "0123456789abcdef") == "" {
		return head[:shortCommit]
	}
	return ""
}

func branchName(ref string) string {
	if ref == "refs/heads/.invalid" { // a reftable repository keeps its real HEAD in a binary table
		return ""
	}
	return strings.TrimPrefix(ref, "refs/heads/")
}

// firstLine returns the first line of a plain file, or "". A FIFO or a device is not opened.
func firstLine(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, maxLine)) // what was read before an error will do
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}
