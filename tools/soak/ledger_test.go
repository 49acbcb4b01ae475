//go:build linux

package main

import "testing"

func TestLedger(t *testing.T) {
	for history, want := range map[string]string{
		"1\n2\n3\n":       "",
		"1\n2\n3\n4\n5\n": "",
		"4\n5\n6\n7\n":    "",
		"1\n2\n3\n5\n":    `"5" follows line 3`,
		"1\n2\n3\n3\n4\n": `"3" follows line 3`,
		"1\n2\n3\n\n4\n":  `"" follows line 3`,
		"1\n2\n3\n4x\n":   `"4x" follows line 3`,
		"1\n2\n":          "it ends at line 2, after having reached 3",
		"":                "it ends at line 0, after having reached 3",
		"6\n7\n8\n9\n":    "lines 4 to 5 were never seen",
		"3\n4\n5\n":       "it starts at line 3, though it is not full",
	} {
		got := ""
		if err := (&ledger{kept: 4, last: 3}).add(history); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", history, got, want)
		}
	}
}
