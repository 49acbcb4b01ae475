package session

import (
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"boringterminal/internal/config"
	"boringterminal/internal/pty"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A rig is a session's host and its display. Its clipboard panics, which is a panic in mid-parse.
type rig struct {
	*testing.T
	*Session

	mu       sync.Mutex
	last     wire.Session
	notices  []wire.Notice
	screen   view.Screen
	pictures []string
}

func (r *rig) Changed(summary wire.Session) { r.locked(func() { r.last = summary }) }
func (r *rig) Notice(notice wire.Notice)    { r.locked(func() { r.notices = append(r.notices, notice) }) }
func (r *rig) Settled(wire.ID)              {}
func (r *rig) Clipboard(wire.Clipboard)     { panic("a bug") }

func (r *rig) Frame(frame wire.Frame) {
	r.locked(func() {
		if frame.First {
			r.screen = view.Screen{}
		}
		if err := r.screen.Apply(frame.Data); err != nil {
			r.Error(err)
		}
		r.pictures = append(r.pictures, r.screen.Lines[0].String())
	})
	r.Credit()
}

func (r *rig) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *rig) await(what string, holds func() bool) {
	r.Helper()
	for deadline, ok := time.Now().Add(time.Minute), false; ; time.Sleep(2 * time.Millisecond) {
		if r.locked(func() { ok = holds() }); ok {
			return
		} else if time.Now().After(deadline) {
			r.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (r *rig) awaitFirstRow(want string) {
	r.Helper()
	r.await(want, func() bool { return len(r.pictures) > 0 && strings.Contains(r.pictures[len(r.pictures)-1], want) })
}

func (r *rig) enter() { r.Send(nil, true, func(error) {}) }

var defaults = SettingsFrom(config.Default())

// shown runs a script, without echo, in a session that is shown but not focused.
func shown(t *testing.T, script string) *rig {
	t.Parallel()
	r := &rig{T: t}
	var err error
	if r.Session, err = New(Options{ID: 1, Host: r, Size: DefaultSize, Settings: &defaults}); err == nil {
		args := []string{"sh", "-c", `stty -echo; printf 'ready\r'; read x; ` + script + "; read x"}
		err = r.Start(Launch{Command: pty.Command{Path: "/bin/sh", Args: args, Env: os.Environ(), Dir: "/"}})
	}
	if err != nil {
		t.Fatal(err)
	}
	r.First()
	r.Session.Run()
	t.Cleanup(func() {
		r.Close()
		for {
			r.CheckChild()
			select {
			case <-r.Done():
				return
			case <-time.After(2 * time.Millisecond):
			}
		}
	})
	r.Show(r, DefaultSize, false)
	r.awaitFirstRow("ready")
	r.enter()
	return r
}

func TestPanicWhileParsingCostsOnlyTheScreen(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(io.Discard)
	r := shown(t, `printf '\033]7501;state=blocked\a\033]52;c;aGk=\a'; read x; printf '\033[H\033[Kstill here'`)
	r.awaitFirstRow("screen was lost")
	r.locked(func() {
		if !r.last.Blocked || len(r.notices) != 1 || !strings.Contains(r.notices[0].Text, "a bug") || !strings.Contains(logged.String(), "vt.(*Terminal).Write") {
			t.Errorf("summary %+v, notices %v, log %q", r.last, r.notices, logged.String())
		}
	})
	r.enter()
	r.awaitFirstRow("still here")
}

func TestBackToBackUpdatesAreShownWhole(t *testing.T) {
	// Every write ends in the middle of an update.
	r := shown(t, `printf '\033[?2026h'; for i in 1 2 3 4 5; do printf '\r\033[Kwhole %s\033[?2026l\033[?2026h\r\033[Khalf' $i; read x; done`)
	for _, want := range []string{"whole 1", "whole 2", "whole 3", "whole 4", "whole 5"} {
		r.await(want, func() bool { return slices.Contains(r.pictures, want) })
		r.enter()
	}
	r.awaitFirstRow("half") // the last update never ends, and is given up on
}

func TestFramesAreHeldDuringAnUpdate(t *testing.T) {
	r := &rig{T: t}
	s, err := New(Options{ID: 1, Host: r, Size: DefaultSize, Settings: &defaults})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Discard()
	r.Session, s.child, s.display.to, s.display.credits = s, pty.Adopt(-1, 1), r, 9
	start := time.Now()
	for _, step := range []struct {
		after        time.Duration
		output, want string
	}{{0, "old", "old"}, {0, "\x1b[?2026h\rnew", "old"}, {syncLimit - 1, "er", "old"}, {syncLimit, "", "newer"}} {
		s.core.write([]byte(step.output))
		s.textChanged(start)
		if s.sendFrame(start.Add(step.after)); r.pictures[len(r.pictures)-1] != step.want {
			t.Errorf("after %v the pictures are %q, want %q last", step.after, r.pictures, step.want)
		}
	}
}

func TestQuietSessionHasNoTimers(t *testing.T) {
	r := shown(t, `printf '\033[?2026hdone \033[?2026l'`)
	r.awaitFirstRow("done")
	for deadline, next := time.Now().Add(time.Minute), time.Now(); !next.IsZero(); time.Sleep(20 * time.Millisecond) {
		s := r.Session
		_ = s.call(func() error {
			next = earliest(s.saveAt, s.summary.lookAt, s.display.syncEnds, s.display.animateAt)
			return nil
		})
		if time.Now().After(deadline) {
			t.Fatalf("it will still wake at %v", next)
		}
	}
}

func TestATitleIsThePromptsUntilTheCommandSetsItsOwn(t *testing.T) {
	r := shown(t, `printf '\033]2;me@host\a\033]133;C\a'; read x; printf '\033]2;main.go\a'`)
	r.await("the prompt's title", func() bool { return r.last.Title == "me@host" && r.last.PromptTitle })
	r.enter()
	r.await("the command's title", func() bool { return r.last.Title == "main.go" && !r.last.PromptTitle })
}
