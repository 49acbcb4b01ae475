package version

import "testing"

func TestCompare(t *testing.T) {
	ascending := []Build{
		{Version: "0.1.0", Commit: 900},
		{Version: "0.1.0", Commit: 901},
		{Version: "v0.1.0-2-gabcdef0"},
		{Version: "0.1.0+14.gabcdef0"},
		{Version: "0.2.0", Commit: 5},
		{Version: "0.10.0"},
		{Version: "1.0"},
	}
	for i, older := range ascending {
		for _, newer := range ascending[i+1:] {
			if older.Compare(newer) >= 0 || newer.Compare(older) <= 0 {
				t.Errorf("%v is not before %v", older, newer)
			}
		}
	}
	if order := (Build{Version: "0.1.0"}).Compare(Build{Version: "v0.1.0", Commit: 7}); order != 0 {
		t.Errorf("a build of unknown age compares as %d, want 0", order)
	}
}
