package attention

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/osc7501"
)

func TestSummaryAsJSON(t *testing.T) {
	for script, want := range map[string]string{
		"A":          `{"state":"idle","blocked":false}`,
		"progress 1": `{"state":"working","blocked":false,"progress":40,"working_since":"2026-03-02T09:00:00Z"}`,
		"blocked/eu Approve?": `{"state":"needs-you","blocked":true,"reason":{"source":"status","message":"Approve?",` +
			`"cause":"blocked","since":"2026-03-02T09:00:00Z"},"blocked_since":"2026-03-02T09:00:00Z",` +
			`"block":1,"question":"Approve?","working_since":"2026-03-02T09:00:00Z"}`,
	} {
		a := newActor()
		a.play(t, script)
		if got, err := json.Marshal(a.Summary()); err != nil || string(got) != want {
			t.Errorf("%q gives %s, %v; want %s", script, got, err, want)
		}
	}
}

func TestTypingDropsOnlyResults(t *testing.T) {
	a := newActor()
	a.play(t, "idle, done/a, error/b, blocked/c")
	a.TypedText([]byte("y"))
	want := []osc7501.Record{{State: osc7501.Idle}, {ID: "c", State: osc7501.Blocked}}
	if got := a.Records(); !slices.Equal(got, want) {
		t.Errorf("records are %+v; want %+v", got, want)
	}
}

func TestWriters(t *testing.T) {
	a := newActor()
	a.play(t, "idle/a, working/b, by 9, done/c, by 8, idle/d, by 0, blocked/e, by 4")
	if got := a.Writers(); !slices.Equal(got, []int{4, 9}) {
		t.Errorf("Writers() = %v", got)
	}
}

func TestByUrgency(t *testing.T) {
	inOrder := []string{
		"+1m, blocked one, +1h, blocked reworded", "+2m, blocked", "bell, +1h, bell", "+5m, exit 1",
		"focus, blocked", "+1m, focus, blocked", "C",
	}
	var want []Summary
	for _, script := range inOrder {
		a := newActor()
		a.play(t, script)
		want = append(want, a.Summary())
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortStableFunc(got, ByUrgency); !slices.Equal(got, want) {
		t.Errorf("order is %+v", got)
	}
}

func TestEvictedBlockIsWithdrawn(t *testing.T) {
	a := newActor()
	a.play(t, "blocked/first, bell")
	for i := range osc7501.MaxRecords {
		a.step(t, fmt.Sprint("idle/", i))
	}
	if a.row() != "idle" {
		t.Errorf("row is %q", a.row())
	}
}

func TestStateIsBounded(t *testing.T) {
	a := newActor()
	a.play(t, "error/first kept")
	for i := range 3000 {
		a.play(t, fmt.Sprintf("done/d%d, bell, key", i))
	}
	if a.row() != "needs-you status: kept" {
		t.Errorf("a flood of results pushed out an error: %q", a.row())
	}
	for i := range 1000 {
		a.play(t, fmt.Sprintf("blocked/b%d, bell, notify %s", i, strings.Repeat("€", 2000)))
	}
	st := a.s.Status
	if n := max(len(st.Notes), len(st.Answered), len(st.Blocks)); n > osc7501.MaxRecords {
		t.Errorf("%d entries for %d records", n, osc7501.MaxRecords)
	}
	count := 0
	a.s.Reasons.each(func(r reason) {
		if count++; len(r.Message) > maxMessage+len("…") {
			t.Fatalf("a message of %d bytes", len(r.Message))
		}
	})
	if count > 2*maxResults+3*osc7501.MaxRecords+2 {
		t.Errorf("%d reasons", count)
	}
}

// Saved state is read by later versions, so this text must always load.
func TestReadsVersion1(t *testing.T) {
	const saved = `{"version":1,"from_the_future":true,
	"reasons":{"list":[{"cause":"blocked","record":"eu","message":"Approve?","since":"2026-03-02T09:00:00Z","order":2},
		{"cause":"bell","since":"2026-03-02T09:00:00Z","order":3}],"clock":3},
	"shell":{"running":true,"command":"deploy","started":"2026-03-02T09:00:00Z","sends_c":true,"ran":true},
	"status":{"records":[{"id":"eu","state":"blocked","msg":"Approve?"}],"notes":{"eu":{"updated":"2026-03-02T09:00:00Z"}},
		"blocks":[{"id":"eu","since":"2026-03-02T09:00:00Z","order":1}],"reported":true}}`
	a := newActor()
	if err := json.Unmarshal([]byte(saved), &a.Tracker); err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"+1s", "needs-you status: Approve?"}, {"clear", "idle"}, {"D 1", "needs-you command: deploy: exit 1"},
	} {
		if a.step(t, step[0]); a.row() != step[1] {
			t.Errorf("after %q the row is %q; want %q", step[0], a.row(), step[1])
		}
	}
	if err := json.Unmarshal([]byte(`{"version":2}`), &a.Tracker); err == nil || !a.Summary().Dot() {
		t.Errorf("a newer state gave %v and left %q", err, a.row())
	}
}

func TestFloodPathAllocations(t *testing.T) {
	a := newActor()
	body := []byte("state=working:app=agent:msg=UmVhZGluZw==")
	if n := testing.AllocsPerRun(100, func() { a.Report(body, a.now); a.Bell(a.now); a.Summary() }); n > 1 {
		t.Errorf("a report, a bell and a summary allocate %v times", n)
	}
}

func BenchmarkReport(b *testing.B) {
	a := newActor()
	body := []byte("state=working:app=agent:progress=40:msg=UmVhZGluZyBwYXJzZXIuZ28=")
	for b.Loop() {
		a.Report(body, a.now)
	}
}

func BenchmarkDistinctResults(b *testing.B) {
	a := newActor()
	var body []byte
	for i := 0; b.Loop(); i++ {
		body = fmt.Append(body[:0], "state=done:id=r", i)
		a.Report(body, a.now)
	}
}

// FuzzTracker plays any sequence of events, and checks what must hold after each.
func FuzzTracker(f *testing.F) {
	steps := strings.Split("A,C make,D,D 0,D 1,D 130,bell,notify x,progress 1,progress 0,reset,focus,blur,key,enter,^C,"+
		"send y\r,by 7,ended 7,+6s,exit 1,out,password,echo,exec", ",")
	for _, state := range []string{"idle", "working", "blocked", "done", "error", "clear"} {
		steps = append(steps, state, state+" other", state+"/a", state+"/a/b", state+"/c")
	}
	for seed := range 20 {
		picks := make([]byte, 60)
		for i := range picks {
			picks[i] = byte((seed + 3) * (i*i + seed))
		}
		f.Add(picks)
	}
	idle := func(r osc7501.Record) bool { return r.State == osc7501.Idle }
	f.Fuzz(func(t *testing.T, picks []byte) {
		a, upgraded := newActor(), newActor()
		a.LongCommand, upgraded.LongCommand = time.Second, time.Second
		a.Silence, upgraded.Silence = 10*time.Second, 10*time.Second
		for _, pick := range picks[:min(len(picks), 200)] {
			step := steps[int(pick)%len(steps)]
			before, records, changes := a.Summary(), a.Records(), a.Changes()
			a.step(t, step)
			upgraded.step(t, step)
			upgraded.upgrade(t)

			s := a.Summary()
			blocked := slices.ContainsFunc(a.Records(), func(r osc7501.Record) bool { return r.State == osc7501.Blocked })
			switch {
			case s.Blocked != blocked || s.Reason.Cause == Block && !blocked:
				t.Fatalf("after %q: %+v with records %+v", step, s, a.Records())
			case a.s.Status.Records.Busy()+a.s.Status.Records.Results() != len(slices.DeleteFunc(a.Records(), idle)):
				t.Fatalf("after %q the records are miscounted", step)
			case a.Focused() && s.Dot():
				t.Fatalf("after %q the focused session has a dot", step)
			case len(a.s.Status.Notes) != len(a.Records()):
				t.Fatalf("after %q: notes %+v for records %+v", step, a.s.Status.Notes, a.Records())
			case changes == a.Changes() && (s != before || !slices.Equal(records, a.Records())):
				t.Fatalf("%q changed the session but not Changes", step)
			case upgraded.row() != a.row() || !upgraded.Summary().Since().Equal(s.Since()):
				t.Fatalf("after %q upgrades give %q, not %q", step, upgraded.row(), a.row())
			}
		}
	})
}
