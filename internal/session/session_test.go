package session

import (
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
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

// A rig is a session's host and its viewer. Its clipboard panics, which is a panic in mid-parse.
type rig struct {
	*testing.T
	*Session

	mu       sync.Mutex
	last     wire.Session
	notices  []wire.Notice
	screen   view.Screen
	pictures []string
	saved    Saved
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
	r.CreditFrom(r)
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
			r.Fatalf("gave up waiting for %s; the summary is %+v", what, r.summary())
		}
	}
}

func (r *rig) awaitFirstRow(want string) {
	r.Helper()
	r.await(want, func() bool { return len(r.pictures) > 0 && strings.Contains(r.pictures[len(r.pictures)-1], want) })
}

func (r *rig) enter() { r.Type(wire.Send{Enter: true}, func(error) {}) }

var defaults = SettingsFrom(config.Default())

func newRig(t *testing.T, settings Settings) *rig {
	r := &rig{T: t}
	remember := func(_ wire.ID, saved Saved) { r.locked(func() { r.saved = saved }) }
	var err error
	if r.Session, err = New(Options{ID: 1, Host: r, Size: DefaultSize, Settings: &settings, Remember: remember}); err != nil {
		t.Fatal(err)
	}
	return r
}

const testToken = "a-token-for-these-tests"

// launchOf gives a program an empty home, which is also its folder.
func launchOf(t *testing.T, args ...string) Launch {
	path, err := exec.LookPath(args[0])
	if err != nil {
		t.Fatal(err)
	}
	home := realTempDir(t)
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TERM=xterm-256color", "HISTFILE="}
	return Launch{Command: pty.Command{Path: path, Args: args, Env: env, Dir: home}, Token: testToken}
}

func realTempDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func (r *rig) start(launch Launch) *rig {
	if err := r.Start(launch); err != nil {
		r.Fatal(err)
	}
	return r.run()
}

func (r *rig) run() *rig {
	r.last = r.First()
	r.Session.Run()
	r.Cleanup(func() {
		r.Close()
		<-r.Done()
	})
	return r
}

// scripted runs a script in a session that nobody views.
func scripted(t *testing.T, script string) *rig {
	t.Parallel()
	return newRig(t, defaults).start(launchOf(t, "sh", "-c", script))
}

// shown runs a script, without echo, in a session that is shown but not focused.
func shown(t *testing.T, script string) *rig {
	r := scripted(t, `stty -echo; printf 'ready\r'; read x; `+script+"; read x")
	r.View(r, Viewing{Size: DefaultSize})
	r.awaitFirstRow("ready")
	r.enter()
	return r
}

// awaitSummary waits until the published summary is as wanted.
func (r *rig) awaitSummary(what string, holds func(wire.Session) bool) (summary wire.Session) {
	r.Helper()
	r.await(what, func() bool {
		summary = r.last
		return holds(summary)
	})
	return summary
}

// summary looks afresh, as `list` does.
func (r *rig) summary() (summary wire.Session) {
	done := make(chan struct{})
	r.Publish(func() { close(done) })
	<-done
	r.locked(func() { summary = r.last })
	return summary
}

func (r *rig) try(send wire.Send) error {
	result := make(chan error, 1)
	r.Type(send, func(err error) { result <- err })
	return <-result
}

func (r *rig) send(send wire.Send) {
	r.Helper()
	if err := r.try(send); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) line(text string) { r.send(wire.Send{Data: []byte(text), Enter: true}) }

func (r *rig) read(get wire.Get) (text string, err error) {
	done := make(chan struct{})
	r.Read(get, func(got string, failure error) {
		text, err = got, failure
		close(done)
	})
	<-done
	return text, err
}

func (r *rig) awaitText(want string) (text string) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(text, want); time.Sleep(5 * time.Millisecond) {
		if text, _ = r.read(wire.Get{History: true}); time.Now().After(deadline) {
			r.Fatalf("%q never came; the text is %q", want, text)
		}
	}
	return text
}

func (r *rig) wait(until ...wire.State) wire.Session {
	r.Helper()
	result := make(chan wire.Session, 1)
	r.Wait(until, func(summary wire.Session, _ error) { result <- summary })
	select {
	case summary := <-result:
		return summary
	case <-time.After(time.Minute):
		r.Fatalf("it never was %v, but %+v", until, r.summary())
		return wire.Session{}
	}
}

func TestPanicWhileParsingCostsOnlyTheScreen(t *testing.T) {
	r := shown(t, `read x; printf '\033]7501;state=blocked\a\033]52;c;aGk=\a'; read x; printf '\033[H\033[Kstill here'`)
	var logged strings.Builder
	log.SetOutput(&logged) // only now, since shown lets the serial tests go first
	defer log.SetOutput(io.Discard)
	r.enter()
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
	r.Session, s.process.child = s, pty.Adopt(-1, 1)
	s.viewers.show(r, Viewing{Credits: 9})
	start := time.Now()
	for _, step := range []struct {
		after        time.Duration
		output, want string
	}{{0, "old", "old"}, {0, "\x1b[?2026h\rnew", "old"}, {syncLimit - 1, "er", "old"}, {syncLimit, "", "newer"}} {
		s.core.write([]byte(step.output))
		s.textChanged(start)
		if s.viewers.sendFrames(s.id, s.process.running(), start.Add(step.after)); r.pictures[len(r.pictures)-1] != step.want {
			t.Errorf("after %v the pictures are %q, want %q last", step.after, r.pictures, step.want)
		}
	}
}

func TestHistoryIsCompressedAgainAfterAnUpgrade(t *testing.T) {
	r := scripted(t, `seq -f %070g 9000; echo end; read x`)
	r.awaitText("end")
	r.Recent() // so that nothing is left to settle
	r = r.upgrade()
	for planned := true; planned; time.Sleep(50 * time.Millisecond) {
		planned, _ = call(r.Session, needNothing, func() (bool, error) { return !r.compressAt.IsZero(), nil })
	}
	if more, err := call(r.Session, needNothing, func() (bool, error) { return r.core.term.CompressHistory(), nil }); more || err != nil {
		t.Errorf("there was more to compress, or %v", err)
	}
}

func TestQuietSessionHasNoTimers(t *testing.T) {
	r := shown(t, `printf '\033[?2026hdone\r\033[?2026l'`)
	r.awaitFirstRow("done")
	for deadline, next := time.Now().Add(time.Minute), time.Now(); !next.IsZero(); time.Sleep(20 * time.Millisecond) {
		s := r.Session
		next, _ = call(s, needNothing, func() (time.Time, error) {
			now := time.Now()
			return earliest(s.runTimers(now), s.viewers.sendFrames(s.id, s.process.running(), now)), nil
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
