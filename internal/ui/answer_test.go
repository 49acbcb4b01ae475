package ui

import (
	"testing"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/wire"
)

// block gives a session a question, or with zero takes it away.
func (r *rig) block(id wire.ID, block uint64) {
	s := &r.far.sessions[id-1]
	s.Blocked, s.Block = block != 0, block
	r.settle()
}

func (r *rig) answerFromInbox() {
	r.chord(action.Inbox)
	r.Key(press(input.KeyTab, 0))
}

func TestTenApprovalsWithNoNavigation(t *testing.T) {
	onBoth(t, 11, func(t *testing.T, r *rig) {
		for id := wire.ID(2); id <= 11; id++ {
			r.block(id, 7)
		}
		r.answerFromInbox()
		for id := wire.ID(2); id <= 11; id++ {
			if p := r.previewed(); p.Role != wire.Passive || p.Keyboard || p.Panes[0].ID != id || r.shown().Selected != 1 {
				t.Fatalf("for session %d the preview is %+v, over %+v", id, p, r.shown())
			}
			r.write("y")
			r.block(id, 0)
			r.write("\n") // by habit
			r.wait(inbox.ReadingTime)
		}
		r.write("x")
		r.wantSent("2#7 press y, 3#7 press y, 4#7 press y, 5#7 press y, 6#7 press y, 7#7 press y, 8#7 press y, 9#7 press y, 10#7 press y, 11#7 press y, 1 press x")
		if len(r.previewed().Panes) > 0 {
			t.Error("the preview outlives the inbox")
		}
	})
}

func TestAnAnswerReachesOnlyTheQuestionThatWasSeen(t *testing.T) {
	for name, change := range map[string]func(*rig){
		"it asks another":          func(r *rig) { r.block(2, 8) },
		"someone else has replied": func(r *rig) { r.block(2, 0) },
		"it has been closed":       func(r *rig) { _ = r.far.CloseSession(t.Context(), 2); r.settle() },
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, 3, func(_ *testing.T, r *rig) {
				r.block(2, 7)
				r.block(3, 7)
				r.answerFromInbox()
				r.write("a")
				change(r)
				for range 5 {
					r.write("b")
					r.wait(inbox.ReadingTime / 2)
				}
				r.wantText("Not sent")
				r.wait(time.Second)
				r.Key(input.Key{Code: 'a', Action: input.Repeat})
				r.wantSent("2#7 press a")
			})
		})
	}
}

func TestShortcutsWhileAnsweringSpareTheSessionBehind(t *testing.T) {
	onBoth(t, 3, func(t *testing.T, r *rig) {
		r.block(2, 7)
		r.block(3, 9)
		r.host.clipboard, r.host.delay = "text", time.Second
		r.answerFromInbox()
		r.chord(action.CloseSession, action.Clear, action.Paste, action.NextSession)
		r.Key(press(input.KeyTab, 0))
		r.wait(time.Second)
		r.chord(action.Inbox)
		r.write("x")
		r.wantSent("3#9 press \t, 2#7 paste text, 1 press x")
		if len(r.far.sessions) != 3 {
			t.Error("a session was closed")
		}
	})
}

func TestThePaneSaysThatTypingIsHeld(t *testing.T) {
	onBoth(t, 1, func(_ *testing.T, r *rig) {
		s := &r.far.sessions[0]
		s.Guarding, s.Held = true, 3
		r.settle()
		r.wantText("until you pause")
		s.Guarding = false
		r.settle()
		r.wantText(r.Keymap().Display(action.PasteHeld) + " pastes it")
		r.chord(action.PasteHeld)
		r.wantSent("1 paste held")
	})
}
