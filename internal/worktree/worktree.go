// Package worktree gives a branch a folder of its own, with the user's git.
//
// A repository may have come from anywhere, so nothing of it is run: no hook, and no program that
// its config names. Files are touched only by git or through package disk, so the service can call this.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	// patience bounds a call. A large checkout takes minutes.
	patience = 10 * time.Minute
	// queryPatience bounds a question that touches few files, and the undoing of a failure.
	queryPatience = 10 * time.Second
)

// A Tree is a branch's checkout.
type Tree struct {
	Path       string
	Repository string // its name, which is that of its main folder
	Notice     string // what was left out, for the user; usually empty
}

// Open returns the checkout of a branch of the repository that holds dir. If there is none it makes
// one beside the main folder, with the branch too if need be, and copies into it the untracked
// files that dir's .worktreeinclude matches. env is git's. A failure leaves nothing behind.
func Open(ctx context.Context, dir, branch string, env []string) (Tree, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	tree, err := open(ctx, dir, branch, env)
	if err != nil {
		return Tree{}, fmt.Errorf("cannot open a worktree for %q from %s: %w", branch, dir, err)
	}
	return tree, nil
}

func open(ctx context.Context, dir, branch string, env []string) (Tree, error) {
	g, main, err := enter(ctx, dir, env)
	if err != nil {
		return Tree{}, err
	}
	_, err = g.run(ctx, "check-ref-format", "refs/heads/"+branch)
	if err != nil {
		return Tree{}, errBranchName
	}
	done, err := takeTurn(ctx, main.path)
	if err != nil {
		return Tree{}, err
	}
	defer done()
	branch, start, err := g.resolve(ctx, branch)
	if err != nil {
		return Tree{}, err
	}
	all, err := g.checkouts(ctx)
	if err != nil {
		return Tree{}, err
	}

	tree := Tree{Repository: main.name()}
	if i := slices.IndexFunc(all, func(c checkout) bool { return c.branch == branch }); i >= 0 {
		if !all[i].missing {
			tree.Path = all[i].path
			return tree, nil
		}
		// Its folder was deleted, and git would keep the branch for it.
		if _, err := g.run(ctx, "worktree", "remove", all[i].path); err != nil {
			return Tree{}, err
		}
		all = slices.Delete(all, i, i+1)
	}
	if tree.Path, err = freePath(all, branch); err != nil {
		return Tree{}, err
	}
	tree.Notice, err = g.add(ctx, tree.Path, branch, start)
	return tree, err
}

// enter returns a guarded git in dir, and the main checkout of its repository.
func enter(ctx context.Context, dir string, env []string) (git, checkout, error) {
	ctx, cancel := context.WithTimeout(ctx, queryPatience)
	defer cancel()
	g, err := newGit(dir, env)
	if err == nil {
		g, _, err = g.guarded(ctx)
	}
	if err != nil {
		return g, checkout{}, err
	}
	all, err := g.checkouts(ctx)
	if err != nil {
		return g, checkout{}, err
	}
	return g, all[0], nil
}

// add makes the checkout, and the branch if it has a start, or else undoes what it began.
func (g git) add(ctx context.Context, path, branch, start string) (notice string, err error) {
	// The steps that reserve a name are short and are not interrupted, so it is known what to undo.
	quickly := func(args ...string) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryPatience)
		defer cancel()
		_, err := g.run(ctx, args...)
		return err
	}
	undoOnFailure := func(args ...string) {
		if err != nil {
			_ = quickly(args...)
		}
	}
	if _, err := g.run(ctx, "rev-parse", "--verify", "HEAD"); start == "HEAD" && err != nil && ctx.Err() == nil {
		return "", errors.New("the repository has no commit yet")
	}
	if start != "" {
		if err := quickly("branch", branch, start); err != nil {
			return "", err
		}
		defer undoOnFailure("branch", "-D", branch)
	}
	if err := quickly("worktree", "add", "--no-checkout", path, branch); err != nil {
		return "", err
	}
	defer undoOnFailure("worktree", "remove", "--force", path)
	return g.fill(ctx, path)
}

// fill gives a new worktree its files.
func (g git) fill(ctx context.Context, path string) (notice string, err error) {
	// A conditional include can make the config differ there.
	there, skipped, err := g.in(path).guarded(ctx)
	if err != nil {
		return "", err
	}
	there.env = append(slices.Clip(there.env), "GIT_WORK_TREE="+path) // the config could name another folder to overwrite
	if _, err := there.run(ctx, "reset", "--hard", "--quiet"); err != nil {
		return "", err
	}
	if err := g.copyIncluded(ctx, path); err != nil {
		return "", fmt.Errorf("%s: %w", includeFile, err)
	}
	if skipped != nil {
		notice = fmt.Sprintf("The repository's own filters (%s) were not run, so their files in %s are as git stores them.", strings.Join(skipped, ", "), path)
	}
	return notice, nil
}

// Remove removes the linked worktree that holds dir. Git refuses if it has changes or untracked
// files, and keeps the branch. It is also refused if it holds any of the folders that others are using.
func Remove(ctx context.Context, dir string, env []string, inUse ...string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := remove(ctx, dir, env, inUse); err != nil {
		return fmt.Errorf("cannot remove the worktree: %w", err)
	}
	return nil
}

func remove(ctx context.Context, dir string, env, inUse []string) error {
	g, main, err := enter(ctx, dir, env)
	if err != nil {
		return err
	}
	top, err := g.run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	if top == main.path {
		return fmt.Errorf("%s is the repository's main folder", top)
	}
	if slices.ContainsFunc(inUse, func(folder string) bool { return strings.HasPrefix(folder+"/", top+"/") }) {
		return fmt.Errorf("another session is working in %s; close that first", top)
	}
	done, err := takeTurn(ctx, main.path)
	if err != nil {
		return err
	}
	defer done()
	g.settings = append(g.settings, "status.showUntrackedFiles=normal") // git deletes those that its config hides
	_, err = g.in(main.path).run(ctx, "worktree", "remove", top)
	return err
}
