package worktree

import (
	"context"
	"errors"
	"slices"
	"strings"
)

var errBranchName = errors.New("git does not allow that name for a branch; leave out spaces, a leading - and ~^:?*[\\")

// resolve returns the local branch that a name means, which may be as git lists it: origin/fix, remotes/origin/fix
// or refs/heads/fix. If that branch is yet to be made, start is the remote's branch of that name, or else HEAD.
func (g git) resolve(ctx context.Context, name string) (branch, start string, err error) {
	branch = strings.TrimPrefix(name, "refs/heads/")
	remote := "refs/remotes/" + strings.TrimPrefix(strings.TrimPrefix(name, "refs/"), "remotes/")
	refs, err := g.refs(ctx, "refs/heads/"+branch, remote)
	if err != nil {
		return "", "", err
	}
	preferred := "refs/remotes/origin/" + branch
	if slices.Contains(refs, remote) && !slices.Contains(refs, "refs/heads/"+branch) {
		_, branch, _ = strings.Cut(strings.TrimPrefix(remote, "refs/remotes/"), "/")
		preferred = remote
	}
	if branch == "" || branch[0] == '-' || branch == "HEAD" || branch == "@" {
		return "", "", errBranchName
	}

	refs, err = g.refs(ctx, "refs/heads/"+branch, "refs/remotes/*/"+branch)
	remotes := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return strings.HasPrefix(ref, "refs/heads/") })
	switch {
	case err != nil || slices.Contains(refs, "refs/heads/"+branch):
		return branch, "", err
	case slices.Contains(remotes, preferred):
		return branch, preferred, nil
	case len(remotes) == 1:
		return branch, remotes[0], nil
	case len(remotes) > 1:
		return "", "", errors.New("several remotes have that branch; name one, as in " + strings.TrimPrefix(remotes[0], "refs/remotes/"))
	}
	return branch, "HEAD", nil
}

// refs returns the full names that match any of the patterns, or lie below one.
func (g git) refs(ctx context.Context, patterns ...string) ([]string, error) {
	out, err := g.run(ctx, append([]string{"for-each-ref", "--format=%(refname)"}, patterns...)...)
	return fields(out, '\n'), err
}
