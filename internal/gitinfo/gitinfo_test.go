package gitinfo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestBranchAgreesWithGit(t *testing.T) {
	root := t.TempDir()
	sh := func(script string) string {
		t.Helper()
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = root, []string{"HOME=" + root, "PATH=" + os.Getenv("PATH")}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	expect := func(dir, want string) {
		t.Helper()
		if got := Branch(filepath.Join(root, dir)); got != want {
			t.Errorf("%s is on %q; want %q", dir, got, want)
		}
	}

	sh(`git config --global user.name test; git config --global user.email test@example.invalid
		git init -b fix/日本 repo; mkdir -p repo/a/b; ln -s repo/a link`)
	expect("repo/a/b", "fix/日本")
	expect("repo/removed", "fix/日本")
	expect("link", "fix/日本")

	sh(`cd repo; for n in 1 2; do echo $n >file; git add file; git commit -m $n; done; git worktree add -b side ../tree`)
	expect("tree", "side")
	sh(`echo 'gitdir: ../repo/.git/worktrees/tree' >tree/.git`)
	expect("tree", "side")

	sh(`cd tree; git rebase --exec false HEAD~1 || true`)
	expect("tree", "side")

	expect("repo", sh(`cd repo; git checkout -q --detach; git rev-parse --short=7 HEAD`))
}

func TestOddRepositoriesNeitherHangNorShowJunk(t *testing.T) {
	for name, create := range map[string]func(head string) error{
		"no HEAD":  func(string) error { return nil },
		"FIFO":     func(head string) error { return syscall.Mkfifo(head, 0o600) },
		"endless":  func(head string) error { return os.Symlink("/dev/zero", head) },
		"junk":     func(head string) error { return os.WriteFile(head, []byte(strings.Repeat("z", 1<<20)), 0o600) },
		"reftable": func(head string) error { return os.WriteFile(head, []byte("ref: refs/heads/.invalid\n"), 0o600) },
	} {
		dir := t.TempDir()
		if err := os.Mkdir(filepath.Join(dir, ".git"), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := create(filepath.Join(dir, ".git", "HEAD")); err != nil {
			t.Fatal(err)
		}
		if got := Branch(dir); got != "" {
			t.Errorf("%s: got %.40q", name, got)
		}
	}
}
