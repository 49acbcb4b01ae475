package session

import (
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"boringterminal/internal/imagebudget"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// another returns a further viewer of the session.
func (r *rig) another() *rig { return &rig{T: r.T, Session: r.Session} }

func (r *rig) typeKeys(text string) {
	for _, c := range text {
		r.KeyFrom(r, input.Key{Code: input.Code(c), Text: string(c)})
	}
}

func TestWhoSetsTheSizeAndTheFocus(t *testing.T) {
	r := scripted(t, "cat")
	first, second, guest, passive := r, r.another(), r.another(), r.another()
	show := func(v *rig, cols int, how Viewing) func() {
		how.Size = Size{Cols: cols, Rows: 10}
		return func() { r.View(v, how) }
	}
	for i, step := range []struct {
		do      func()
		cols    int
		focused bool
	}{
		{show(passive, 30, Viewing{Role: wire.Passive, Focused: true, Claim: true}), 80, false},
		{show(guest, 40, Viewing{Role: wire.Guest}), 40, false},
		{show(first, 50, Viewing{}), 50, false},
		{show(second, 60, Viewing{Focused: true}), 50, true},
		{func() { second.typeKeys("x") }, 60, true},
		{func() { guest.typeKeys("x"); passive.typeKeys("x"); r.Follow(DefaultSize) }, 60, true},
		{show(guest, 41, Viewing{Role: wire.Guest, Claim: true}), 41, true},
		{func() { first.typeKeys("x") }, 50, true},
		{func() { r.Leave(guest); r.Leave(first) }, 60, true},
		{func() { r.Leave(second) }, 60, false},
		{func() { r.Follow(DefaultSize) }, 80, false},
	} {
		step.do()
		if s := r.summary(); s.Cols != step.cols || s.Focused != step.focused {
			t.Fatalf("step %d leaves %d columns and focus %v", i, s.Cols, s.Focused)
		}
	}
}

type stoppedViewer struct{ frames int }

func (v *stoppedViewer) Frame(wire.Frame) { v.frames++ }

func TestEachViewerHasItsOwnPlaceAndPace(t *testing.T) {
	r := shown(t, `seq 100; read x; for i in 1 2 3 4 5; do echo; sleep .02; done`)
	other, stopped := r.another(), &stoppedViewer{}
	r.View(other, Viewing{Role: wire.Passive})
	r.View(stopped, Viewing{Role: wire.Passive, Credits: 1})
	other.awaitFirstRow("78")
	r.CommandFrom(r, view.Command{Op: view.ScrollToTop}, func(string, error) {})
	r.awaitFirstRow("1eady")
	r.enter()
	other.awaitFirstRow("83")
	if frames, _ := call(r.Session, needNothing, func() (int, error) { return stopped.frames, nil }); frames != 1 {
		t.Errorf("a viewer with one credit got %d frames", frames)
	}

	next := r.another()
	r.Leave(r)
	r.View(next, Viewing{Size: DefaultSize})
	next.awaitFirstRow("1eady")
}

func TestTheTypingGuard(t *testing.T) {
	start := time.Now()
	for _, c := range []struct {
		script, passed, held string // "!" blocks, "." waits 0.3 s, "<" is Backspace, "$" Enter, "^" Escape and "%" Ctrl-C
	}{
		{"ab!cd$", "ab", "cd\n"},
		{"ab.!c.d..e", "ab", "cde"},
		{"ab!c...y", "aby", "c"},
		{"ab..!y", "aby", ""},
		{"ab$!y", "ab$y", ""},
		{"a!bc<^%d", "a^%", "bd"},
		{"!y", "y", ""},
	} {
		var g typingGuard
		now, passed := start, ""
		for _, step := range c.script {
			key, special := map[rune]input.Key{
				'<': {Code: input.KeyBackspace}, '$': {Code: input.KeyEnter}, '^': {Code: input.KeyEscape}, '%': {Code: 'c', Mods: input.Ctrl},
			}[step]
			if !special {
				key = input.Key{Code: input.Code(step), Text: string(step)}
			}
			switch {
			case step == '!':
				g.follow(true, now)
			case step == '.':
				now = now.Add(300 * time.Millisecond)
			case !g.takeKey(key, now):
				passed += string(step)
			}
		}
		if passed != c.passed || g.Held != c.held {
			t.Errorf("%q passes %q and holds %q", c.script, passed, g.Held)
		}
	}
}

func TestHeldTypingIsPastedOnlyAfterTheQuestion(t *testing.T) {
	r := raw(t, `report idle; take; report idle; take`)
	r.post(func() {
		r.typist.guard.TypedAt = time.Now().Add(time.Minute) // however slow the machine, this is mid-sentence
		r.core.write([]byte("\x1b]7501;state=blocked\a"))
	})
	r.typeKeys("yes")
	result := make(chan error, 1)
	r.PasteHeld(r, func(err error) { result <- err })
	if err, s := <-result, r.summary(); err == nil || s.Held != 3 {
		t.Errorf("at the question, pasting gave %v, with %d held", err, s.Held)
	}
	r.awaitSummary("the pause", func(s wire.Session) bool { return !s.Guarding })
	r.typeKeys("n")
	r.wait(wire.Idle)
	r.PasteHeld(r, func(err error) { result <- err })
	if err := <-result; err != nil {
		t.Fatal(err)
	}
	r.awaitText("[n][yes]")
}

func TestSessionsShareAnImageBudgetAndAClosedOneKeepsNothing(t *testing.T) {
	const image = 4 * 100 * 100
	budget := imagebudget.New(image * 3 / 2)
	var rigs [2]*rig
	for i := range rigs {
		r := &rig{T: t}
		var err error
		if r.Session, err = New(Options{ID: 1, Host: r, Size: DefaultSize, Settings: &defaults, Images: budget}); err != nil {
			t.Fatal(err)
		}
		r.core.write([]byte("\x1b_Ga=t,i=1,f=24,s=100,v=100;" + strings.Repeat("AAAA", 100*100) + "\x1b\\"))
		rigs[i] = r.run()
	}
	for i, want := range []string{"ENOENT", "OK"} {
		s := rigs[i].Session
		reply, _ := call(s, needNothing, func() (string, error) { return string(s.core.write([]byte("\x1b_Ga=p,i=1\x1b\\"))), nil })
		if !strings.Contains(reply, want) {
			t.Errorf("session %d answers %q", i, reply)
		}
	}

	s := rigs[1].Session
	term, _ := call(s, needNothing, func() (weak.Pointer[vt.Terminal], error) { return weak.Make(s.core.term), nil })
	s.Close()
	<-s.Done()
	if runtime.GC(); budget.Used() != 0 || term.Value() != nil {
		t.Errorf("%d bytes are claimed, and the terminal is kept: %v", budget.Used(), term.Value() != nil)
	}
	runtime.KeepAlive(s)
}
