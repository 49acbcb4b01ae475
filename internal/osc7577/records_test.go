package osc7577

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
)

func report(pid int, second int64, command string) Report {
	return Report{PID: pid, Time: second, Argv: strings.Fields(command)}
}

func offers(t *testing.T, records Records, want string) {
	t.Helper()
	best, ok := records.Best()
	if got := strings.Join(best.Argv, " "); got != want || ok != (want != "") {
		t.Errorf("it offers %q (%t), want %q", got, ok, want)
	}
}

func TestAnOwnersNewestReportStands(t *testing.T) {
	var records Records
	for _, step := range []struct {
		second         int64
		command, offer string
	}{{5, "a", "a"}, {5, "b", "b"}, {4, "c", "b"}, {6, "", ""}, {5, "b", ""}, {7, "d", "d"}} {
		records.Apply(report(7, step.second, step.command), nil, "")
		offers(t, records, step.offer)
	}
}

func TestAnAncestorWinsAndElseTheNewest(t *testing.T) {
	var records Records
	records.Apply(report(10, 1, "agent"), []int{2}, "")
	records.Apply(report(30, 2, "editor"), []int{20, 10, 2}, "")
	offers(t, records, "agent")
	records.Apply(report(10, 3, ""), []int{2}, "")
	offers(t, records, "editor")
	records.Apply(report(40, 4, "other"), []int{2}, "")
	offers(t, records, "other")
}

func TestARecordOutlastsItsOwnerOnlyByTheGrace(t *testing.T) {
	var records Records
	records.Apply(report(7, 1, "agent"), nil, "/first")
	if due := records.Sweep(now, func(int) (string, bool) { return "/moved", true }); !due.IsZero() {
		t.Errorf("a live owner's record is due at %v", due)
	}
	gone := func(int) (string, bool) { return "", false }
	for _, after := range []time.Duration{0, Grace - 1} {
		if due := records.Sweep(now.Add(after), gone); !due.Equal(now.Add(Grace)) || records[0].Dir() != "/moved" {
			t.Errorf("after %v it is due at %v, in %s", after, due, records[0].Dir())
		}
		offers(t, records, "agent")
	}
	if due := records.Sweep(now.Add(Grace), gone); !due.IsZero() || len(records) != 0 {
		t.Errorf("%+v is left, due at %v", records, due)
	}
}

func TestOwnersAreBounded(t *testing.T) {
	var records Records
	records.Apply(report(1, 1, "agent"), nil, "")
	for pid := 2; pid < 100; pid++ {
		records.Apply(report(pid, 1, "helper"), []int{1}, "")
	}
	offers(t, records, "agent")
	records.Apply(report(2, 2, ""), []int{1}, "")
	records.Apply(report(200, 2, "next"), nil, "")
	offers(t, records, "next")
	if len(records) != maxRecords {
		t.Errorf("there are %d records", len(records))
	}
}

func TestRecordsSurviveJSON(t *testing.T) {
	var records, again Records
	records.Apply(Report{PID: 7, Time: 1, Argv: []string{"vi", ""}, Cwd: "/reported"}, []int{2}, "/real")
	data, _ := json.Marshal(records)
	if err := json.Unmarshal(data, &again); err != nil || !reflect.DeepEqual(again, records) || again[0].Dir() != "/reported" {
		t.Errorf("%s came back as %+v (%v)", data, again, err)
	}
}
