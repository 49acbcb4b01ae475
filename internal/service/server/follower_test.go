package server

import (
	"testing"

	"boringterminal/internal/layout"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/wire"
)

func TestOnlyChatterWaits(t *testing.T) {
	for name, c := range map[string]struct {
		change func(old, now *wire.Session)
		waits  bool
	}{
		"a title":             {func(_, now *wire.Session) { now.Title = "b" }, true},
		"a record":            {func(_, now *wire.Session) { now.Records = []osc7501.Record{{Msg: "b"}} }, true},
		"a block":             {func(_, now *wire.Session) { now.Blocked = true }, false},
		"a name":              {func(_, now *wire.Session) { now.Title, now.Name = "b", "b" }, false},
		"starting work":       {func(old, _ *wire.Session) { old.State = wire.Idle }, false},
		"an idle one's title": {func(old, now *wire.Session) { old.State, now.State, now.Title = wire.Idle, wire.Idle, "b" }, false},
		"the focused title":   {func(old, now *wire.Session) { old.Focused, now.Focused, now.Title = true, true, "b" }, false},
	} {
		var old wire.Session
		old.State = wire.Working
		now := old
		if c.change(&old, &now); isChatter(old, now) != c.waits {
			t.Errorf("%s: waits is %v", name, !c.waits)
		}
	}
}

func TestOnlyTheFirstUpdateHasUnchangedSessions(t *testing.T) {
	arranged := &layout.Layout{}
	arranged.Sync([]wire.ID{1, 2})
	for sent, want := range map[*layout.Layout]int{nil: 2, arranged: 1} {
		f := follower{layout: sent, stale: map[wire.ID]bool{2: true}}
		messages := f.updates([]registry.Entry{{Summary: wire.Session{ID: 1}}, {Summary: wire.Session{ID: 2}}}, arranged)
		if len(messages) != 1 || len(messages[0].Update.Changed) != want {
			t.Errorf("want one update of %d sessions, got %+v", want, messages)
		}
	}
}
