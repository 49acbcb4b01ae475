package worktree

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"boringterminal/internal/disk"
)

const (
	// includeFile has the syntax of .gitignore.
	includeFile = ".worktreeinclude"
	// A step of a copy must end well within the disk's deadline, so it has a time, and looks at the clock after each piece.
	stepTime  = disk.Patience / 8
	stepFiles = 256
	pieceSize = 1 << 20
)

// copyIncluded copies the untracked files that this checkout's includeFile matches to another checkout.
func (g git) copyIncluded(ctx context.Context, to string) error {
	from, err := g.run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return ctx.Err() // a bare repository has no files
	}
	patterns := filepath.Join(from, includeFile)
	if info, err := disk.Stat(patterns); errors.Is(err, disk.ErrHung) {
		return err
	} else if err != nil || !info.Mode.IsRegular() {
		return nil
	}
	out, err := g.in(from).run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-from="+patterns)
	if err != nil {
		return err
	}
	// Only a repository within this one is listed as a folder.
	names := slices.DeleteFunc(fields(out, 0), func(name string) bool { return strings.HasSuffix(name, "/") })
	for offset := int64(0); len(names) > 0 && ctx.Err() == nil; {
		p, err := copyStep(to, step{From: from, To: to, Names: names[:min(len(names), stepFiles)], Offset: offset})
		if err != nil {
			return err
		}
		names, offset = names[p.Files:], p.Offset
	}
	return ctx.Err()
}

// A step is part of a copy. The first file goes on from Offset.
type step struct {
	From, To string
	Names    []string
	Offset   int64
}

// progress says how many files a step finished, and how far it got in the next.
type progress struct {
	Files  int
	Offset int64
}

// copyStep goes through roots, so that no symbolic link on the branch can lead a file out of the worktree.
var copyStep = disk.Register("worktree-copy", func(s step) (p progress, err error) {
	from, err := os.OpenRoot(s.From)
	if err != nil {
		return p, err
	}
	defer from.Close()
	to, err := os.OpenRoot(s.To)
	if err != nil {
		return p, err
	}
	defer to.Close()
	p.Offset = s.Offset
	for start := time.Now(); p.Files < len(s.Names) && time.Since(start) < stepTime; {
		more, err := copyPiece(from, to, s.Names[p.Files], p.Offset)
		switch {
		case err != nil && !errors.Is(err, fs.ErrExist) && !errors.Is(err, fs.ErrNotExist): // the branch has its own, or it has just gone
			return p, err
		case more:
			p.Offset += pieceSize
		default:
			p = progress{Files: p.Files + 1}
		}
	}
	return p, nil
})

// makeFolder makes a folder and its parents. It fails with fs.ErrExist if the branch has a file or a link in the place of one.
func makeFolder(root *os.Root, name string) error {
	if name == "." {
		return nil
	}
	if err := makeFolder(root, filepath.Dir(name)); err != nil {
		return err
	}
	if info, err := root.Lstat(name); err == nil && info.IsDir() {
		return nil
	}
	return root.Mkdir(name, 0o777)
}

// copyPiece copies a symbolic link, or a file's piece at offset, and reports whether another follows.
func copyPiece(from, to *os.Root, name string, offset int64) (more bool, err error) {
	info, err := from.Lstat(name)
	if err == nil {
		err = makeFolder(to, filepath.Dir(name))
	}
	if err != nil {
		return false, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := from.Readlink(name)
		if err != nil {
			return false, err
		}
		return false, to.Symlink(target, name)
	}

	source, err := from.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a pipe
	if err != nil {
		return false, err
	}
	defer source.Close()
	flags := os.O_WRONLY | os.O_APPEND
	if offset == 0 {
		flags |= os.O_CREATE | os.O_EXCL
	}
	target, err := to.OpenFile(name, flags, 0o600)
	if err != nil {
		return false, err
	}
	n, err := io.Copy(target, io.NewSectionReader(source, offset, pieceSize))
	more = n == pieceSize
	if err == nil && !more {
		err = target.Chmod(info.Mode().Perm())
	}
	return more, errors.Join(err, target.Close())
}
