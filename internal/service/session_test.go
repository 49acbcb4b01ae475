package service

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

func TestOpenSendGetExit(t *testing.T) {
	in := startService(t)
	id := in.open(wire.Open{Cols: 20, Rows: 4, Env: []string{"OURS=the-client's", "TMUX=x"},
		Command: []string{"sh", "-c", `stty size; echo "$OURS $TMUX$BORINGTERMINAL_SESSION"; read line; echo "got $line and then wrapped"; exit 3`}})
	in.awaitText(id, "client's")
	if s := in.summary(id); s.Title != "sh" || s.Command != "sh" || s.State != wire.Idle || s.Records == nil {
		t.Errorf("before: %+v", s)
	}
	in.enter(id, "端末")
	s := in.wait(id, wire.Exited)
	if s.ExitCode == nil || *s.ExitCode != 3 || s.Reason.Source != "command" || s.Command != "" || !gone(s.PID) {
		t.Errorf("after: %+v", s)
	}
	const screen = "端末\ngot 端末 and then wrapped\n"
	if got := in.text(id); got != "4 20\nthe-client's 1\n"+screen {
		t.Errorf("with history: %q", got)
	}
	if got, _ := in.Read(in.ctx, id, wire.Get{}); got != screen {
		t.Errorf("without history: %q", got)
	}
	in.refuses(in.Type(in.ctx, id, wire.Send{Data: nil, Enter: true}), "exited")
	_, err := in.Wait(in.ctx, id, wire.Idle)
	in.refuses(err, "exited with code 3")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	in := startService(t)
	in.write("script", "no interpreter line\n")
	for cause, open := range map[string]wire.Open{
		"no such command": {Command: []string{"no-such-program"}},
		"no such file":    {Cwd: "/no/such/folder"},
		"not a folder":    {Cwd: in.path("script")},
		"#! line":         {Command: []string{in.path("script")}},
		"largest":         {Cols: 1 << 20, Rows: 1},
		"shorter":         {Name: strings.Repeat("n", 2000)},
	} {
		_, err := in.Open(in.ctx, open)
		in.refuses(err, cause)
	}
	if list := in.list(); len(list) != 0 {
		t.Errorf("failed opens left %+v", list)
	}
	if err := in.CloseSession(in.ctx, 99); !errors.Is(err, wire.ErrNoSession) {
		t.Errorf("an unknown id gave %v", err)
	}
	_, err := in.Wait(in.ctx, in.run("read x"), "asleep")
	in.refuses(err, "asleep", "idle")
	in.refuses(in.Stop(in.ctx, false), "1 session", "--force")
}

func TestWaitHasNoRaceWithOpenOrSend(t *testing.T) {
	in := startService(t)
	bash, err := exec.LookPath("bash")
	in.must(err)
	id := in.open(wire.Open{Env: []string{"SHELL=" + bash}})
	for i := range 20 {
		in.enter(id, fmt.Sprintf("sleep 0.01; echo $((%d*1000+1))", i+1))
		in.wait(id, wire.Idle)
		if text := in.text(id); !strings.Contains(text, fmt.Sprintf("%d001\n", i+1)) {
			t.Fatalf("wait %d returned early:\n%s", i, text)
		}
	}
	in.enter(id, "false")
	if s := in.wait(id, wire.Idle, wire.NeedsYou); s.State != wire.NeedsYou {
		t.Errorf("after a failure: %+v", s)
	}
	in.enter(id, "true")
	in.wait(id, wire.Idle)

	waited := make(chan error)
	go func() { _, err := in.Wait(in.ctx, id, wire.Blocked); waited <- err }()
	brief, cancel := context.WithTimeout(in.ctx, 20*time.Millisecond)
	defer cancel()
	if _, err := in.Wait(brief, id, wire.Blocked); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a wait that timed out gave %v", err)
	}
	in.must(in.CloseSession(in.ctx, id))
	in.refuses(<-waited, "session 1")
}

// watch collects events as "event:state" strings. It returns once the service has the request.
func (in *instance) watch() (seen func() []string) {
	var mu sync.Mutex
	var events []string
	probe, probed := in.run("read x"), false
	go func() {
		_ = in.Events(in.ctx, func(change wire.Change) {
			mu.Lock()
			defer mu.Unlock()
			if change.ID == probe {
				probed = true
			} else {
				events = append(events, change.Event+":"+string(change.State))
			}
		})
	}()
	in.await("events to flow", func() bool {
		in.must(in.Rename(in.ctx, probe, time.Now().String()))
		mu.Lock()
		defer mu.Unlock()
		return probed
	})
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Compact(slices.Clone(events))
	}
}

func TestEventsShowEvenBriefStates(t *testing.T) {
	in := startService(t)
	seen := in.watch()
	id := in.run(`printf '\033]7501;state=working\a\033]7501;state=blocked\a\033]7501;state=idle\a'`)
	in.wait(id, wire.Exited)
	in.must(in.CloseSession(in.ctx, id))
	got := slices.DeleteFunc(seen(), func(event string) bool { return event == "changed:idle" })
	if want := []string{"opened:idle", "changed:working", "changed:needs-you", "changed:exited", "closed:exited"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSummaryFollowsTheForegroundProgram(t *testing.T) {
	in := startService(t)
	repo, err := filepath.EvalSymlinks(t.TempDir())
	in.must(errors.Join(err, os.Mkdir(repo+"/.git", 0o700), os.WriteFile(repo+"/.git/HEAD", []byte("ref: refs/heads/topic\n"), 0o600)))
	w, id := in.window(), in.open(wire.Open{})
	pushed := func(what string, holds func(wire.Session) bool) {
		t.Helper()
		w.await(what, func() bool { return len(w.sessions) > 0 && holds(w.sessions[0]) })
	}
	in.enter(id, "cd "+repo)
	pushed("the folder", func(s wire.Session) bool {
		return s.Cwd == repo && s.Branch == "topic" && s.Title == filepath.Base(repo) && s.Command == ""
	})
	if beside := in.summary(in.open(wire.Open{Beside: id})); beside.Cwd != repo {
		t.Errorf("a session beside it starts in %s", beside.Cwd)
	}
	in.enter(id, "echo 'ref: refs/heads/other' > .git/HEAD; stty -echo; cat")
	pushed("the command", func(s wire.Session) bool {
		return s.Title == "cat" && s.Command == "cat" && s.Password && s.Branch == "other"
	})
	in.enter(id, "\x1b]2;its own\a")
	pushed("the title", func(s wire.Session) bool { return s.Title == "its own" })
	in.must(in.Rename(in.ctx, id, "mine"))
	pushed("the name", func(s wire.Session) bool { return s.Title == "mine" })
}

func TestAPipelineIsNamedForWhatStillRuns(t *testing.T) {
	in := startService(t)
	id := in.open(wire.Open{Command: []string{"bash"}})
	in.enter(id, "sleep 600 & echo a | tail -n 1 - /dev/tty")
	in.await("the last command's name", func() bool { return in.summary(id).Command == "tail" })
}

func TestTheFolderFollowsACdBeforeALongCommand(t *testing.T) {
	in := startService(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	in.must(errors.Join(err, os.MkdirAll(dir+"/real/api", 0o700), os.Symlink("real", dir+"/link")))
	id := in.open(wire.Open{Command: []string{"bash"}})
	during := func(line, want string) {
		t.Helper()
		in.enter(id, line+"; cat")
		in.await("cat to run in "+want, func() bool { s := in.summary(id); return s.Command == "cat" && s.Cwd == want })
		if beside := in.summary(in.open(wire.Open{Beside: id, Command: []string{"cat"}})); !sameDir(beside.Cwd, want) {
			t.Errorf("during %q, a session beside it starts in %s", line, beside.Cwd)
		}
		in.enter(id, "\x04cd "+dir+"/link")
		in.await("the prompt", func() bool { s := in.summary(id); return s.Command == "" && s.Cwd == dir+"/link" })
	}
	in.enter(id, "cd "+dir+"/link")
	in.await("the report", func() bool { return in.summary(id).Cwd == dir+"/link" })
	during("true", dir+"/link")
	during("cd api", dir+"/real/api")
}

func sameDir(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

func TestAShellOpenedByNameIsNoCommandUnlessItRunsOne(t *testing.T) {
	in := startService(t)
	idle := in.open(wire.Open{Command: []string{"bash"}})
	in.enter(idle, "echo ready$?")
	in.awaitText(idle, "ready0")
	in.await("the prompt", func() bool { return in.summary(idle).Command == "" })
	busy := in.open(wire.Open{Command: []string{"bash", "-c", "echo ready; read x"}})
	in.awaitText(busy, "ready")
	in.await("the command", func() bool { return in.summary(busy).Command == "bash" })
}

func TestTitleLeavesOutAProgramsRole(t *testing.T) {
	in := startService(t)
	in.write("tool: client", "#!/bin/sh\necho ready; read x\n")
	id := in.open(wire.Open{Command: []string{in.path("tool: client")}})
	in.awaitText(id, "ready")
	if title := in.summary(id).Title; title != "tool" {
		t.Errorf("the title is %q", title)
	}
}

func TestBlockEndsWithTheJobThatReportedIt(t *testing.T) {
	in := startService(t)
	id := in.open(wire.Open{}) // sh sends no marks
	in.enter(id, `sh -c 'printf "\033]7501;state=blocked\a"; read x'; read y`)
	in.wait(id, wire.Blocked)
	in.must(in.Type(in.ctx, id, wire.Send{Data: []byte("\x04")})) // which is not echoed, so nothing but the job's end follows
	if s := in.wait(id, wire.Idle); s.Blocked || len(s.Records) != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestOrderAndIds(t *testing.T) {
	in := startService(t)
	first, second := in.run("read x"), in.run("read x")
	between := in.open(wire.Open{Placement: wire.Placement{After: first}})
	order := func() (ids []wire.ID) {
		for _, s := range in.list() {
			ids = append(ids, s.ID)
		}
		return ids
	}
	if id := in.open(wire.Open{IfEmpty: true}); id != 0 || !slices.Equal(order(), []wire.ID{first, between, second}) {
		t.Errorf("opened %d; the order is %v", id, order())
	}
	in.must(in.Edit(in.ctx, wire.Edit{Op: wire.EditOrder, Order: []wire.ID{second, 99, between}}))
	if !slices.Equal(order(), []wire.ID{second, between, first}) {
		t.Errorf("the order is %v", order())
	}
	in.must(in.Stop(in.ctx, true))
	in.connect(client.Options{})
	if id := in.run("read x"); id != between+1 || len(in.list()) != 1 {
		t.Errorf("after a stop, opened %d among %v", id, order())
	}
}

func TestConfigIsReloaded(t *testing.T) {
	in := startService(t)
	id := in.run("seq 1 200; read x")
	in.awaitText(id, "200")
	in.write("config", "scrollback = 10\n")
	in.await("the history to shrink", func() bool { return strings.HasPrefix(in.text(id), "168\n") })
}

func TestServiceStartsOnceAndLeavesWhenUnused(t *testing.T) {
	in := prepare(t)
	if _, err := client.Dial(in.dirs); !errors.Is(err, client.ErrNoService) {
		t.Fatalf("with no service, got %v", err)
	}
	clients, failures := make([]*client.Client, 6), make([]error, 6)
	var launches sync.WaitGroup
	for i := range clients {
		launches.Go(func() { clients[i], failures[i] = client.Connect(in.dirs, client.Options{}) })
	}
	launches.Wait()
	in.must(errors.Join(failures...))
	for _, c := range clients {
		if c.Service().PID != clients[0].Service().PID {
			t.Errorf("two services: %d and %d", c.Service().PID, clients[0].Service().PID)
		}
		c.Close()
	}
	in.awaitNoService()
}
