package worktree

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"boringterminal/internal/testbed"
)

// A world is a home folder that holds the repository "my app", with one commit on main.
type world struct {
	*testing.T
	home, repo string
	env        []string
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	home := testbed.TempDir(t)
	w := &world{t, home, home + "/my app", []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}}
	testbed.WriteFile(t, home+"/.gitconfig", "[user]\nname = test\nemail = test@example.invalid\n", 0o600)
	testbed.WriteFile(t, w.repo+"/src/file", "one\n", 0o600)
	w.sh(`git init -q -b main; git add .; git commit -qm one`)
	return w
}

// sh runs a script in the repository, and returns its output.
func (w *world) sh(script string) string {
	w.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = w.repo, w.env
	return strings.TrimSpace(testbed.Output(w, cmd))
}

func (w *world) expect(script, want string) {
	w.Helper()
	if got := w.sh(script); got != want {
		w.Errorf("%s prints %q, want %q", script, got, want)
	}
}

// open checks the folder, within home, that a branch gets.
func (w *world) open(dir, branch, want string) Tree {
	w.Helper()
	tree, err := Open(context.Background(), dir, branch, w.env)
	if err != nil || tree.Path != w.home+"/"+want {
		w.Errorf("%s gives %+v and %v, want %s", branch, tree, err, want)
	}
	return tree
}

func (w *world) refuses(err error, want string) {
	w.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		w.Errorf("got %v, want one line with %q", err, want)
	}
}

func TestMakesOrReuses(t *testing.T) {
	w := newWorld(t)
	w.env = append(w.env, "GIT_PREFIX=elsewhere/")
	tree := w.open(w.repo+"/src", "fix/日本", "my app-fix-日本")
	if tree.Repository != "my app" || tree.Notice != "" {
		t.Errorf("got %+v", tree)
	}
	w.expect(`cd ../*-fix-*; git branch --show-current; git status --short; cat src/file; echo kept >work`, "fix/日本\none")
	w.open(w.repo, "fix/日本", "my app-fix-日本")
	w.expect(`cat ../*-fix-*/work`, "kept")
	w.open(tree.Path, "main", "my app")
	w.open(tree.Path, "fix-日本", "my app-fix-日本-2")

	w.sh(`git tag v1; git branch old; echo two >src/file; git commit -qam two; mkdir "../my app-old"`)
	w.open(w.repo, "old", "my app-old-2")
	w.open(w.repo, "v1", "my app-v1")
	w.expect(`cat ../*-old-2/src/file; cd ../*-v1; git symbolic-ref HEAD; rm -r "$PWD"`, "one\nrefs/heads/v1")
	w.open(w.repo, "v1", "my app-v1")
	w.expect(`cat ../*-v1/src/file`, "two")
}

func TestOtherKindsOfRepository(t *testing.T) {
	w := newWorld(t)
	w.sh(`git checkout -qb theirs; echo theirs >src/file; git commit -qam theirs; git checkout -q main
		git clone -q . ../clone; git clone -q --bare . ../bare.git
		git -c protocol.file.allow=always submodule -q add ../clone lib`)
	w.open(w.home+"/clone", "theirs", "clone-theirs")
	w.expect(`cd ../clone-theirs; cat src/file; git rev-parse --abbrev-ref '@{upstream}'`, "theirs\norigin/theirs")
	w.open(w.home+"/bare.git", "main", "bare-main")
	w.open(w.repo+"/lib", "x", "my app/lib-x")
}

func TestABranchNamedAsGitListsIt(t *testing.T) {
	w := newWorld(t)
	w.sh(`git remote add fork /nowhere; git remote add origin /nowhere; git update-ref refs/remotes/origin/fix/a HEAD
		echo theirs >src/file; git commit -qam theirs; git update-ref refs/remotes/fork/fix/a HEAD; git reset -q --hard HEAD~`)
	for _, name := range []string{"fork/fix/a", "remotes/fork/fix/a", "refs/remotes/fork/fix/a", "refs/heads/fix/a"} {
		w.open(w.repo, name, "my app-fix-a")
	}
	w.expect(`cd ../*-fix-a; cat src/file; git rev-parse --abbrev-ref '@{upstream}'; git branch | cut -c3-`, "theirs\nfork/fix/a\nfix/a\nmain")
}

func TestNothingIsCopiedThroughALinkOfTheBranch(t *testing.T) {
	w := newWorld(t)
	w.sh(`git checkout -qb side; mkdir ../outside; ln -s ../outside out; ln -s src in; touch plain; git add .; git commit -qm links; git checkout -q main
		echo '*.env' >.worktreeinclude; mkdir -p out in plain/deep; touch out/a.env in/a.env plain/deep/a.env z.env`)
	w.open(w.repo, "side", "my app-side")
	w.expect(`cd ../*-side; find . ../outside -name '*.env'`, "./z.env")
}

func TestManyAtOnce(t *testing.T) {
	w := newWorld(t)
	var all sync.WaitGroup
	for _, branch := range []string{"a", "b", "a", "c", "b"} {
		all.Go(func() {
			if _, err := os.Stat(w.open(w.repo, branch, "my app-"+branch).Path + "/src/file"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestIncludedFilesAreCopied(t *testing.T) {
	w := newWorld(t)
	w.sh(`git checkout -qb side; echo theirs >own.env; git add .; git commit -qm own; git checkout -q main
		printf '\357\273\277*.env\r\n# comment\r\n!skip.env\r\ndata/\r\n' >.worktreeinclude
		mkdir data; echo secret >'src/a b.env'; chmod 400 src/*.env; ln -s /nowhere link.env; echo ours >own.env; touch skip.env other
		seq 1 400000 >data/large; chmod 555 data/large; (cd data; touch $(seq 1 300); git init -q nested)`)
	w.open(w.repo+"/src", "side", "my app-side")
	w.expect(`cd ../*-side; ls; cat own.env src/*.env; readlink link.env; cmp data/large "../my app/data/large"; ls data | grep -c .
		ls -l src/*.env data/large | cut -c1-10`, "data\nlink.env\nown.env\nsrc\ntheirs\nsecret\n/nowhere\n301\n-r-xr-xr-x\n-r--------")
}

func TestNothingOfTheRepositoryRuns(t *testing.T) {
	w := newWorld(t)
	w.sh(`printf '#!/bin/sh\necho "$0 $*" >>"$HOME/ran"; cat' >../spy; chmod +x ../spy
		printf 'a filter=theirs\nb filter=mine\nc filter=later\n' >.gitattributes; for f in a b c; do echo $f >$f; done; git add .; git commit -qm filters
		echo '*.env' >.worktreeinclude
		for hook in post-checkout reference-transaction post-index-change; do cp ../spy .git/hooks/$hook; done
		git config --global filter.mine.smudge 'tr b B'; git config --global filter.mine.clean 'tr B b'
		git config -f .git/later filter.later.smudge ~/spy; git config includeIf.onbranch:side.path later
		for key in core.fsmonitor filter.theirs.smudge filter.theirs.clean filter.mine.smudge; do git config $key ~/spy; done
		git config filter.theirs.required true`)
	tree := w.open(w.repo, "side", "my app-side")
	w.expect(`cd ../*-side; cat a b c; touch a`, "a\nB\nc")
	if !strings.Contains(tree.Notice, "(later, theirs)") {
		t.Errorf("the notice is %q", tree.Notice)
	}
	if err := Remove(t.Context(), tree.Path, w.env); err != nil {
		t.Error(err)
	}
	w.expect(`cat ~/ran 2>/dev/null || true`, "")
	w.sh(`git worktree add -q ../unguarded side </dev/null; test -s ~/ran`)
}

func TestAFailureSaysWhyAndLeavesNothing(t *testing.T) {
	w := newWorld(t)
	try := func(ctx context.Context, dir, branch string) error {
		_, err := Open(ctx, dir, branch, w.env)
		return err
	}
	for _, branch := range []string{"", "a b", "--force", "../up", "HEAD", "@{-1}", "a\nb"} {
		w.refuses(try(t.Context(), w.repo, branch), "does not allow that name")
	}
	w.refuses(try(t.Context(), w.repo, "main/sub"), "'refs/heads/main' exists")
	w.refuses(try(t.Context(), w.home, "x"), "not a git repository")
	w.refuses(try(t.Context(), w.home+"/gone", "x"), "no such file")
	w.sh(`git init -q ../empty; echo '* filter=mine' >.git/info/attributes
		git config --global filter.mine.smudge false; git config --global filter.mine.required true`)
	w.refuses(try(t.Context(), w.home+"/empty", "x"), "no commit")
	w.refuses(try(t.Context(), w.repo, "broken"), "filter")

	w.sh(`git config --global filter.mine.smudge 'touch ~/.started; sleep 600'`)
	ctx, cancel := context.WithCancel(t.Context())
	failed := make(chan error)
	go func() { failed <- try(ctx, w.repo, "slow") }()
	testbed.Eventually(t, "the checkout", func() bool { _, err := os.Stat(w.home + "/.started"); return err == nil })
	cancel()
	w.refuses(<-failed, "did not finish")
	w.expect(`ls ..; git branch; git worktree list | grep -c .`, "empty\nmy app\n* main\n1")
}

func TestRemoveNeverForces(t *testing.T) {
	w := newWorld(t)
	tree := w.open(w.repo, "side", "my app-side")
	w.refuses(Remove(t.Context(), w.repo+"/src", w.env), "main folder")
	w.sh(`touch ../my\ app-side/unsaved; git config --global status.showUntrackedFiles no`)
	w.refuses(Remove(t.Context(), tree.Path, w.env), "untracked files")
	w.sh(`rm ../*-side/unsaved`)
	w.refuses(Remove(t.Context(), tree.Path, w.env, w.repo, tree.Path+"/src"), "another session")
	if err := Remove(t.Context(), tree.Path+"/src", w.env, w.repo, tree.Path+"-2"); err != nil {
		t.Error(err)
	}
	w.expect(`ls ..; git branch --list side`, "my app\n  side")
}
