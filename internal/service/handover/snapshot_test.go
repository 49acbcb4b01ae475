package handover

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestManifestIsFrozen(t *testing.T) {
	const frozen = `{"listener":3,"lock":4,"snapshot":5,"children":[{"id":1,"pid":20,"fd":6},{"id":2,"pid":21,"fd":-1}]}`
	m := Manifest{Listener: 3, Lock: 4, Snapshot: 5, Children: []Child{{ID: 1, PID: 20, FD: 6}, {ID: 2, PID: 21, FD: -1}}}
	if got, _ := json.Marshal(m); string(got) != frozen || !slices.Equal(m.Descriptors(), []int{3, 4, 5, 6}) {
		t.Errorf("got %s with descriptors %v", got, m.Descriptors())
	}
}

func TestSnapshotCutShortKeepsItsEarlierSections(t *testing.T) {
	written, err := NewSnapshot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer written.File.Close()
	if err := errors.Join(written.Put(ServiceKey, nil), written.Put(7, []byte("seven")), written.Put(8, []byte("eight"))); err != nil {
		t.Fatal(err)
	}
	if whole, err := OpenSnapshot(written.File); err != nil || !slices.Equal(whole.SessionKeys(), []uint64{7, 8}) {
		t.Fatalf("keys %v, %v", whole.SessionKeys(), err)
	}
	if err := written.File.Truncate(written.end - 1); err != nil {
		t.Fatal(err)
	}
	cut, err := OpenSnapshot(written.File)
	seven, _ := cut.Get(7)
	if _, eightErr := cut.Get(8); err == nil || string(seven) != "seven" || eightErr == nil {
		t.Errorf("opened with %v; section 7 is %q, and 8 gave %v", err, seven, eightErr)
	}
	if _, err := written.File.WriteAt([]byte{Format + 1}, int64(fileHeader-1)); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenSnapshot(written.File); err == nil || !strings.Contains(err.Error(), "format") {
		t.Errorf("a newer format gave %v", err)
	}
}
