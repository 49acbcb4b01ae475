//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"boringterminal/internal/testbed"
)

func TestOpenInAWorktree(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	setUp := exec.Command("sh", "-ec", `git init -q shop; cd shop; echo tracked >file; git add .
		git -c user.name=test -c user.email=test@example.invalid commit -qm one
		echo .env >.worktreeinclude; echo included >.env; printf '#!/bin/sh\ntouch hooked' >.git/hooks/post-checkout; chmod +x .git/hooks/*`)
	setUp.Dir, setUp.Env = in.Home, in.Env
	testbed.Output(t, setUp)

	id := in.Open("--cwd", "shop", "--worktree", "fix/cart", "--", "sh", "-c", `echo $(git branch --show-current; cat file .env; ls).; cat`)
	in.AwaitText(id, "fix/cart tracked included file.")
	tree := in.Home + "/shop-fix-cart"
	if again := in.Open("--cwd", "shop", "--worktree", "fix/cart"); in.Session(id).Cwd != tree || in.Session(again).Cwd != tree {
		t.Errorf("the sessions are %+v", in.List())
	}
	wantParts(t, "the list", in.Run("list", "--json"), `"group":"shop"`)
	in.Run("close", strconv.Itoa(id))
	if _, err := os.Stat(tree + "/file"); err != nil {
		t.Errorf("after closing: %v", err)
	}
	wantParts(t, "the error", in.Try("open", "--worktree", "x").Stderr, "not a git repository")
}
