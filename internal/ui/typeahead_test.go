package ui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/typeahead"
)

const unsent = "was not sent anywhere"

func (r *rig) click(label string) {
	r.Update()
	at := kittest.Middle(kittest.Find(r.Draw(), label))
	r.Pointer(kit.Pointer{Button: input.ButtonLeft, At: at})
	r.Pointer(kit.Pointer{Action: input.Release, Button: input.ButtonLeft, At: at})
}

func TestKeysWaitForWhatCameBefore(t *testing.T) {
	onBoth(t, 1, func(_ *testing.T, r *rig) {
		r.chord(action.Copy, action.NewSession)
		r.write("a")
		r.chord(action.Paste)
		r.write("b")
		r.chord(action.Rename)
		r.write("name")
		r.settle()
		r.wantSent("2 press a, 2 paste copied, 2 press b")
		r.wantText("|Rename Session|", "|name|")
	})
}

func TestALatePasteAndItsKeysStayInTheirSession(t *testing.T) {
	for name, leave := range map[string]func(*rig){
		"a click":    func(r *rig) { r.click("s2") },
		"a shortcut": func(r *rig) { r.chord(action.Session2) },
		"the inbox":  func(r *rig) { r.chord(action.Inbox); r.write("s2\n") },
		"a new shell": func(r *rig) {
			r.far.last = 1
			_ = r.far.CloseSession(t.Context(), 2)
			r.settle()
			r.chord(action.NewSession)
			r.settle()
		},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, 2, func(_ *testing.T, r *rig) {
				r.host.clipboard, r.host.delay = "text", time.Second
				r.chord(action.Paste)
				r.write("y\n")
				leave(r)
				r.write("z")
				r.wantSent("2 press z")
				r.chord(action.Rename)
				r.wait(time.Second)
				r.wantSent("1 paste text, 1 press y, 1 press ⏎")
				r.wantText("|Rename Session|s2|")
			})
		})
	}
}

func TestAPasteForAFieldGoesThereOrNowhere(t *testing.T) {
	onBoth(t, 2, func(_ *testing.T, r *rig) {
		r.host.clipboard, r.host.delay = "s", time.Second
		r.chord(action.Inbox, action.Paste)
		r.write("2\ny")
		r.wait(time.Second)
		r.wantSent("2 press y")

		r.chord(action.Inbox, action.Paste)
		r.write("y")
		r.chord(action.Session1, action.Rename)
		r.wait(time.Second)
		r.wantSent("")
		r.wantText("Nothing was pasted", unsent, "|Rename Session|s1|")
	})
}

func TestKeysTypedAfterALatePasteDoNotAnswerItsQuestion(t *testing.T) {
	onBoth(t, 2, func(_ *testing.T, r *rig) {
		r.host.clipboard, r.host.delay = "a\nb", time.Second
		r.chord(action.Paste)
		r.write("\ny")
		r.wait(time.Second)
		r.wantSent("")
		r.wantText("|Paste 2 lines?|")
		r.write("\n")
		r.wantSent("1 paste a\nb, 1 press ⏎, 1 press y")

		r.chord(action.Paste)
		r.write("\n")
		r.chord(action.Session2)
		r.wait(time.Second)
		r.wantSent("")
		r.wantText("Nothing was pasted", unsent)
	})
}

func TestAClipboardThatNeverAnswersKeepsNoKeys(t *testing.T) {
	onBoth(t, 1, func(_ *testing.T, r *rig) {
		r.host.clipboard, r.host.delay = "text", time.Minute
		r.chord(action.Paste)
		r.write("a")
		r.wait(typeahead.Promptly)
		r.wantText("Waiting for the clipboard")
		r.wait(time.Until(r.Update()))
		r.wantSent("1 press a")
		r.wantText("the clipboard did not answer")
		r.wait(time.Minute)
		r.wantSent("")
	})
}

func TestASlowSessionGetsItsKeysAndTakesNoOthers(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.far.delay = 2 * time.Second
		r.chord(action.NewSession)
		r.write("a")
		r.wait(time.Second)
		r.wantText("Starting a session")
		r.chord(action.Session2)
		r.write("b")
		r.wantSent("2 press b")
		r.chord(action.CloseSession)
		if r.settle(); r.far.count() != 1 {
			t.Error("the open holds up a close")
		}
		r.wait(time.Second)
		r.write("c")
		r.wantSent("3 press a, 1 press c")
	})
}

func TestKeysForASessionThatNeverComesGoNowhere(t *testing.T) {
	for why, fail := range map[string]func(*rig){
		"No such shell": func(r *rig) {
			r.far.refusal = errors.New("no such shell")
			r.chord(action.NewSession)
			r.write("x")
			r.settle()
		},
		"did not start in time": func(r *rig) {
			r.far.delay = time.Hour
			r.chord(action.NewSession)
			r.write("x")
			r.wait(roster.Patience)
		},
	} {
		onBoth(t, 1, func(t *testing.T, r *rig) {
			fail(r)
			r.wantText(why, unsent)
			for range 5 { // the rest of the line
				r.wait(typeahead.Pause / 2)
				r.write("y\n")
			}
			r.chord(action.Paste, action.CloseSession)
			r.wait(typeahead.Pause)
			r.write("a")
			r.wantSent("1 press a")
			if strings.Contains(r.text(), "Starting") {
				t.Errorf("the window still shows %s", r.text())
			}
		})
	}
}
