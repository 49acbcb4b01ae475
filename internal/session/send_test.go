package session

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"

	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// A script with these reads keys as an agent does. Each "take" is one read, which it prints in
// brackets, with Enter as R and Escape as E.
const rawScript = `stty raw -echo; report() { printf '\033]7501;state=%s\a' "$1"; }
take() { printf '[%s]' "$(dd bs=4096 count=1 2>/dev/null | tr '\r\033' RE)"; }; `

func raw(t *testing.T, script string) *rig {
	r := scripted(t, rawScript+script+"; sleep 600")
	r.wait(wire.Ready)
	return r
}

// upgrade freezes the session for good, and returns another that has adopted it.
func (r *rig) upgrade() *rig {
	r.Helper()
	thaw := make(chan struct{})
	frozen, err := r.Suspend(r.Context(), thaw)
	if err != nil {
		r.Fatal(err)
	}
	old := r.Session
	r.Cleanup(func() {
		old.process.exitCode = new(0) // the child is no longer its own
		old.output.ended = true
		close(thaw)
	})
	next := newRig(r.T, defaults)
	if err := next.Adopt(frozen.FD, frozen.PID, bytes.Join(frozen.State, nil)); err != nil {
		r.Fatal(err)
	}
	return next.run()
}

func TestEnterWaitsUntilTheTextIsRead(t *testing.T) {
	r := raw(t, `report idle; sleep 1; take; take; take; take; take`)
	r.line("first")
	r.send(wire.Send{Data: []byte("next")})
	r.KeyFrom(r, input.Key{Code: 'k', Text: "k"})
	r.enter()
	r.awaitText("[first][R][next][k][R]")
}

func TestAPasteAndKeysComeApart(t *testing.T) {
	r := raw(t, `printf '\033[?2004h\033[?1h'; report idle; take; take; take; take`)
	r.send(wire.Send{Data: []byte("a\nb"), Paste: true, Keys: []input.Key{{Code: input.KeyEscape}, {Code: input.KeyDown}}, Enter: true})
	r.awaitText("[E[200~aRbE[201~][E][EOB][R]")
}

func TestAWaitIgnoresWhatCameBeforeTheEnter(t *testing.T) {
	r := raw(t, `report idle; take; report done; sleep .6; report idle; sleep 1; take; report working; sleep .2; printf turn; report idle`)
	r.line("prompt")
	r.wait(wire.Idle, wire.NeedsYou)
	if text, _ := r.read(wire.Get{}); text != "[prompt][R]turn\n" {
		t.Errorf("the wait ended at %q", text)
	}
}

func TestAnEnterSurvivesAnUpgrade(t *testing.T) {
	r := raw(t, `report idle; sleep .5; take; take; report done`)
	r.line("prompt")
	r = r.upgrade()
	r.wait(wire.Idle, wire.NeedsYou)
	if text, _ := r.read(wire.Get{}); text != "[prompt][R]\n" {
		t.Errorf("the wait ended at %q", text)
	}
}

func TestAnInterruptDoesNotWaitForAPause(t *testing.T) {
	r := raw(t, `report idle`)
	r.line("never read")
	r.KeyFrom(r, input.Key{Code: 'c', Mods: input.Ctrl})
	if waiting, _ := call(r.Session, needNothing, func() (int, error) { return len(r.typist.queue.Later), nil }); waiting != 0 {
		t.Errorf("%d stages still wait", waiting)
	}
}

func TestAShellIsNotSlowed(t *testing.T) {
	for name, marks := range map[string]bool{"marked": true, "plain": false} {
		t.Run(name, func(t *testing.T) {
			r := atBash(t, marks)
			r.summary()
			if slowed, _ := call(r.Session, needNothing, func() (bool, error) { return r.typist.needsPauses(r.activity.front.Process), nil }); slowed {
				t.Error("its Enter would wait")
			}
		})
	}
}

func TestAnAnswerReachesOnlyItsQuestion(t *testing.T) {
	r := raw(t, `report blocked:kind=question; take; report blocked:kind=permission; take; report idle; take`)
	first := r.summary().Block
	if err := r.try(wire.Send{Data: []byte("no"), If: wire.Idle}); err == nil || !strings.Contains(err.Error(), "is needs-you and not idle") {
		t.Errorf("sending if idle gave %v", err)
	}
	r.send(wire.Send{Data: []byte("y"), Enter: true, If: wire.Blocked})
	r.await("a notice that the Enter was dropped", func() bool { return len(r.notices) == 1 })

	result := make(chan error, 1)
	r.AnswerText(nil, first, "late", func(err error) { result <- err })
	if err := <-result; err == nil {
		t.Error("the second question took an answer to the first")
	}
	r.AnswerKey(nil, r.wait(wire.Blocked).Block, input.Key{Code: 'n', Text: "n"}, func(err error) { result <- err })
	if err := <-result; err != nil {
		t.Fatal(err)
	}
	r.wait(wire.Idle)
	if err := r.try(wire.Send{Data: []byte("no"), If: wire.Blocked}); err == nil {
		t.Error("it sent if blocked, at rest")
	}
	r.send(wire.Send{Data: []byte("end")})
	r.awaitText("[y][n][end]")
}

func TestAnAnswerWaitsForItsQuestionAndGoesWithIt(t *testing.T) {
	r := raw(t, `report blocked; take`)
	// In one turn of the loop, so that the question is new however slow the machine.
	r.post(func() {
		r.core.write([]byte("\x1b]7501;state=blocked:kind=permission\a"))
		if err := r.queueSend(wire.Send{Data: []byte("y"), Enter: true, If: wire.Blocked}); err != nil {
			t.Error(err)
		}
		r.core.write([]byte("\x1b]7501;state=idle\a"))
	})
	r.send(wire.Send{Data: []byte("next")})
	r.wait(wire.Idle)
	r.awaitText("[next]")
}

func TestAHeldAnswerFailsIfItIsDropped(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*rig)
		want      string
	}{
		"taken":    {func(*rig) {}, "<nil>"},
		"answered": {func(r *rig) { r.post(func() { r.core.write([]byte("\x1b]7501;state=idle\a")) }) }, "moved on from its question"},
		"closed":   {(*rig).Close, "ended while the answer was held"},
	} {
		t.Run(name, func(t *testing.T) {
			r := raw(t, `report idle; take`)
			// All in one turn of the loop, so that the question is new however slow the machine.
			posted, result := make(chan struct{}), make(chan error, 1)
			r.post(func() { <-posted })
			r.post(func() { r.core.write([]byte("\x1b]7501;state=blocked:kind=permission\a")) })
			r.Type(wire.Send{Data: []byte("y"), If: wire.Blocked}, func(err error) { result <- err })
			c.meanwhile(r)
			close(posted)
			err := <-result
			if !strings.Contains(fmt.Sprint(err), c.want) {
				t.Fatalf("it gave %v", err)
			}
			if err == nil {
				r.awaitText("[y]")
			}
		})
	}
}

func TestReadingPartOfTheText(t *testing.T) {
	r := atBash(t, true)
	r.line("seq 3")
	r.wait(wire.Idle)
	r.awaitText("3\n$")
	for get, want := range map[wire.Get]string{
		{LastOutput: true}: "1\n2\n3\n", {LastOutput: true, Lines: 2}: "2\n3\n", {Lines: 2}: "3\n$\n",
	} {
		if got, err := r.read(get); got != want || err != nil {
			t.Errorf("%+v gives %q, %v", get, got, err)
		}
	}
}

func TestLastOutputNeedsMarks(t *testing.T) {
	if _, err := atBash(t, false).read(wire.Get{LastOutput: true}); err == nil {
		t.Error("there is no error")
	}
}

func TestASessionThatWasGivenUpOnDoesNotFreezeLater(t *testing.T) {
	r := scripted(t, "cat")
	stuck := make(chan struct{})
	r.post(func() { <-stuck })
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Suspend(ctx, nil); err == nil {
		t.Error("there is no error")
	}
	close(stuck)
	r.line("alive")
	r.awaitText("alive\nalive")
}
