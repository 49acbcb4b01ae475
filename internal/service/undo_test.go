package service

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/paths"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

func TestAClosedSessionComesBackWhole(t *testing.T) {
	near, _ := withHost(t)
	first := near.run("cat")
	pane := near.open(wire.Open{Command: []string{"cat"}, Placement: wire.Placement{Split: first, Group: "pair"}})
	far, w := near.runThere("cat"), near.window()
	near.enter(pane, "kept")
	w.Show(showing(pane, 80, 24))
	w.awaitPicture(pane, "kept")
	before := near.summary(pane)

	near.must(near.CloseUndoably(near.ctx, pane))
	near.must(near.CloseUndoably(near.ctx, far))
	_, err := near.Read(near.ctx, pane, wire.Get{})
	near.refuses(err, "no session")
	near.run("cat")
	for _, want := range []wire.ID{far, pane} {
		if id, err := near.Reopen(near.ctx); id != want || err != nil {
			t.Fatalf("reopening gave %d, %v", id, err)
		}
	}
	w.await("its split", func() bool { return slices.Equal(w.layout.Members(pane), []wire.ID{first, pane}) })
	if s := near.summary(pane); s.PID != before.PID || s.Group != "pair" || s.Focused {
		t.Errorf("it is %+v", s)
	}

	near.must(near.CloseUndoably(near.ctx, pane))
	near.must(near.CloseSession(near.ctx, first))
	near.upgradeTo(near.versioned("v9.0.0"))
	if id, err := near.Reopen(near.ctx); id != pane || err != nil || near.summary(pane).Group != "pair" {
		t.Fatalf("after an upgrade, reopening gave %d, %v", id, err)
	}
	near.awaitText(pane, "kept")
	_, err = near.Reopen(near.ctx)
	near.refuses(err, "nothing to reopen")
}

func TestAClosingBecomesFinal(t *testing.T) {
	s := newService(paths.In(t.TempDir()), 0)
	closed, err := s.newSession(session.Options{ID: 1})
	if err != nil {
		t.Fatal(err)
	}
	s.launcher.list(closed, wire.Link{}, wire.Placement{}, nil)
	if err := s.undo.push(undoable{ID: 1, Until: time.Now()}); err != nil {
		t.Fatal(err)
	}
	<-closed.Done()
	if _, err := s.Reopen(); err == nil || len(s.registry.All()) != 0 {
		t.Error("it can still be reopened")
	}
}

func TestKeysAtAnExitedSession(t *testing.T) {
	in := startService(t)
	id, w := in.run("echo before; exit 3"), in.window()
	in.wait(id, wire.Exited)
	w.Key(id, input.Key{Code: input.KeyEnter})
	in.await("a shell", func() bool { return in.summary(id).State != wire.Exited })
	in.enter(id, `echo "in $PWD"; exit`)
	dir, _ := filepath.EvalSymlinks(in.dirs.State)
	in.awaitText(id, "in "+dir)
	in.awaitText(id, "before")
	in.wait(id, wire.Exited)
	w.Key(id, input.Key{Code: 'd', Mods: input.Ctrl})
	in.await("its closing", func() bool { return len(in.list()) == 0 })
}

func TestCloseOnExit(t *testing.T) {
	in := prepare(t)
	in.write("config", "close-on-exit = true\n")
	in.connect(client.Options{})
	in.run("exit")
	stays := in.run("cat")
	in.await("its closing", func() bool { list := in.list(); return len(list) == 1 && list[0].ID == stays })
}

func TestAWorktreeHereAndOnAHost(t *testing.T) {
	near, far := withHost(t)
	for host, in := range map[string]*instance{"": near, "box": far} {
		name := "project" + host
		git := exec.Command("sh", "-c", `git init -q "$0" && git -C "$0" -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty -m one`, in.path(name))
		in.must(git.Run())
		id := near.open(wire.Open{Host: host, Cwd: in.path(name), Worktree: "fix", Command: []string{"cat"}})
		near.await("its branch", func() bool { return near.summary(id).Branch == "fix" })
		s := near.summary(id)
		if s.Group != name || s.Host != host {
			t.Errorf("it is %+v", s)
		}
		other := near.open(wire.Open{Beside: id, Command: []string{"cat"}})
		if err := near.RemoveWorktree(near.ctx, id); err == nil || !strings.Contains(err.Error(), "another session") {
			t.Errorf("with another session in it: %v", err)
		}
		near.must(near.CloseSession(near.ctx, other))
		near.must(near.RemoveWorktree(near.ctx, id))
		if left, _ := filepath.Glob(s.Cwd); left != nil || len(near.list()) != 1 {
			t.Errorf("%q and %+v are left", left, near.list())
		}
	}
}
