package inbox

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/wire"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func waiting(cause attention.Cause, message string, ago time.Duration) attention.Summary {
	return attention.Summary{State: attention.NeedsYou, Reason: attention.Reason{Source: attention.FromStatus, Cause: cause, Message: message, Since: noon.Add(-ago)}}
}

func sessions() []*wire.Session {
	return []*wire.Session{
		{ID: 1, Title: "docs", Cwd: "/home/a/api", Summary: attention.Summary{State: attention.Working}},
		{ID: 2, Title: "api", Branch: "topic", Summary: waiting(attention.Bell, "", time.Hour)},
		{ID: 3, Title: "deploy", Summary: waiting(attention.Block, "Approve\u202e prod?", 90*time.Second), Records: []osc7501.Record{
			{ID: "", State: osc7501.Working, App: "ship", Progress: osc7501.Percent{Value: 40, Known: true}},
			{ID: "eu", State: osc7501.Blocked, Kind: osc7501.Permission, App: "ship", Title: "Europe"},
			{ID: "eu-2", State: osc7501.Done, App: "ship"},
			{ID: "eu/x/y", State: osc7501.Working, App: "ship", Msg: "Canary"},
		}},
	}
}

func ids(list []*wire.Session) (text string) {
	for _, s := range list {
		text += fmt.Sprint(s.ID)
	}
	return text
}

func TestFilter(t *testing.T) {
	for query, want := range map[string]string{"": "321", "API": "21", "tpc": "2", "dep canary": "3", "~/a": "1", "api prod": ""} {
		if got := ids(filter(ByUrgency(sessions()), query, names())); got != want {
			t.Errorf("%q shows %q, want %q", query, got, want)
		}
	}
}

func TestDrawShowsReasonsWaitsAndTheTree(t *testing.T) {
	b, c := New(sessions(), names(), nil), kittest.Canvas(900, 600)
	if next := b.Tick(noon); next != noon.Add(30*time.Second) {
		t.Errorf("the next change is at %v, want when 1m becomes 2m", next)
	}
	b.Draw(c, image.Rect(0, 0, 900, 600))
	text := kittest.Text(c.Scene)
	for _, want := range []string{
		"|waiting 1m|deploy|Approve\uFFFD prod?|working|40%|ship|blocked: permission|Europe|ship|working|y|ship|Canary|done|eu-2|",
		"|waiting 1h|api|", "|working|docs|~/api|",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	left := func(label string) int { return kittest.Find(c.Scene, label).Min.X }
	if left("eu-2") != left("Europe") || left("y") != left("Europe")+indent {
		t.Errorf("Europe, its descendant and its sibling start at %d, %d and %d", left("Europe"), left("y"), left("eu-2"))
	}
}

func TestNothingMovesWhileOpen(t *testing.T) {
	var chosen wire.ID
	b := New(sessions(), names(), func(id wire.ID) { chosen = id })
	b.Key(input.Key{Code: input.KeyDown})
	later := append([]*wire.Session{{ID: 4}}, sessions()...)
	later[1].Summary = waiting(attention.Block, "", 2*time.Hour)
	if b.Update(later, names(), noon); ids(b.shown) != "3214" {
		t.Errorf("the order became %s", ids(b.shown))
	}
	if done := b.Key(input.Key{Code: input.KeyEnter}); !done || chosen != 2 {
		t.Errorf("Enter chose %d", chosen)
	}
}

func names() *kit.Names { return kit.NewNames(slices.Values(sessions()), "/home/a") }

func TestWorkIsTimedAndLongSilenceMarked(t *testing.T) {
	for _, c := range []struct {
		ago        time.Duration
		unreported bool
		status     string
		marked     bool
	}{{5 * time.Minute, false, "working 5m", false}, {5 * time.Second, true, "working 5s", false}, {2 * time.Hour, true, "working 2h", true}} {
		list := sessions()[:1]
		list[0].WorkingSince, list[0].Unreported = noon.Add(-c.ago), c.unreported
		b, canvas := New(list, names(), nil), kittest.Canvas(900, 600)
		next := b.Tick(noon)
		b.Draw(canvas, image.Rect(0, 0, 900, 600))
		if text := kittest.Text(canvas.Scene); !strings.Contains(text, c.status) || strings.Contains(text, "docs/agents.md") != c.marked || next.IsZero() {
			t.Errorf("%+v: %s, next change at %v", c, text, next)
		}
	}
}
