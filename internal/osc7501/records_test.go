package osc7501

import (
	"encoding/json"
	"fmt"
	"testing"
)

func apply(t *testing.T, rs *Records, bodies ...string) {
	t.Helper()
	for _, body := range bodies {
		r, ok := Parse([]byte(body))
		if !ok {
			t.Fatalf("bad report %q", body)
		}
		rs.Apply(r)
	}
}

func TestRecordsAsJSON(t *testing.T) {
	for name, test := range map[string]struct {
		reports []string
		want    string
	}{
		"none": {nil, `[]`},
		"a report replaces its record whole": {
			[]string{"state=blocked:kind=auth:app=make:msg=b2s=", "state=working:progress=0"},
			`[{"id":"","state":"working","progress":0}]`,
		},
		"app comes from the nearest ancestor, when read": {
			[]string{"state=idle:id=x/y/z", "state=idle:id=w", "state=idle:id=x:app=cc", "state=idle:app=make"},
			`[{"id":"","state":"idle","app":"make"},{"id":"w","state":"idle","app":"make"},` +
				`{"id":"x","state":"idle","app":"cc"},{"id":"x/y/z","state":"idle","app":"cc"}]`,
		},
		"clear takes the subtree and no namesake": {
			[]string{"state=idle:id=ci", "state=idle:id=ci/unit", "state=idle:id=ci-x", "state=clear:id=ci"},
			`[{"id":"ci-x","state":"idle"}]`,
		},
		"clear takes all": {[]string{"state=idle", "state=done:id=a/b", "state=clear"}, `[]`},
	} {
		var rs Records
		apply(t, &rs, test.reports...)
		if got, err := json.Marshal(rs.List()); err != nil || string(got) != test.want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, test.want)
		}
	}
}

func TestEvictionOrderSurvivesSaving(t *testing.T) {
	var rs Records
	for i := MaxRecords; i > 0; i-- {
		apply(t, &rs, fmt.Sprint("state=working:progress=0:id=r", i))
	}
	apply(t, &rs, "state=idle:id=r256")
	saved, err := json.Marshal(rs)
	if err != nil {
		t.Fatal(err)
	}
	var restored Records
	if err := json.Unmarshal(saved, &restored); err != nil {
		t.Fatal(err)
	}
	want := Record{ID: "r255", State: Working, Progress: Percent{0, true}}
	for _, rs := range []*Records{&rs, &restored} {
		if evicted := rs.Apply(Record{ID: "new", State: Idle}); len(evicted) != 1 || evicted[0] != want || rs.Len() != MaxRecords {
			t.Errorf("evicted %+v, leaving %d; want %+v", evicted, rs.Len(), want)
		}
	}
}
