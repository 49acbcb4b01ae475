package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"boringterminal/internal/disk"
)

// A checkout is one entry of git's list of worktrees.
type checkout struct {
	path, branch  string
	bare, missing bool
}

// checkouts returns the repository's main checkout, and then its linked ones.
func (g git) checkouts(ctx context.Context) (all []checkout, err error) {
	out, err := g.run(ctx, "worktree", "list", "--porcelain")
	if err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(strings.TrimSpace(out), "\n\n") {
		var c checkout
		for _, line := range fields(entry, '\n') {
			switch key, value, _ := strings.Cut(line, " "); key {
			case "worktree":
				c.path = value
			case "branch":
				c.branch = strings.TrimPrefix(value, "refs/heads/")
			case "bare":
				c.bare = true
			case "prunable":
				c.missing = true
			}
		}
		all = append(all, c)
	}
	if !all[0].bare { // for a submodule the list has git's own folder instead
		if top, err := g.in(all[0].path).run(ctx, "rev-parse", "--show-toplevel"); err == nil {
			all[0].path = top
		}
	}
	return all, nil
}

// name returns what to call the repository whose main checkout this is.
func (c checkout) name() string {
	base := filepath.Base(c.path)
	switch {
	case !c.bare:
		return base
	case strings.HasPrefix(base, "."): // as in project/.bare
		return filepath.Base(filepath.Dir(c.path))
	}
	return strings.TrimSuffix(base, ".git")
}

// freePath returns a path beside the main checkout, at which there is nothing and git expects nothing.
func freePath(all []checkout, branch string) (string, error) {
	first := filepath.Join(filepath.Dir(all[0].path), all[0].name()+"-"+strings.ReplaceAll(branch, "/", "-"))
	for n, path := 2, first; ; n, path = n+1, fmt.Sprint(first, "-", n) {
		switch _, err := disk.Stat(path); {
		case err == nil || slices.ContainsFunc(all, func(c checkout) bool { return c.path == path }):
		case errors.Is(err, fs.ErrNotExist):
			return path, nil
		default:
			return "", err
		}
	}
}

// turns holds a channel of capacity one for each repository's main checkout.
var turns sync.Map

// takeTurn keeps this process to one change of a repository at a time. Git fails on its own locks
// instead of waiting, and a worktree is listed before it has any files.
func takeTurn(ctx context.Context, main string) (done func(), err error) {
	stored, _ := turns.LoadOrStore(main, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
