//go:build linux

package e2e

import (
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestAConfigSlipCutsNoHistory(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.WriteConfig("scrollback = 30000\n")
	id := in.Open("--", "sh", "-c", "seq 20000; exec cat")
	in.AwaitText(id, "20000")
	lines := func() int { return strings.Count(in.Run("get", "1", "--history"), "\n") }
	want := lines()
	for _, slip := range []string{"scrollback = 30k\n", "scrolback = 30000\n", "", "scrollback = 3"} {
		in.WriteConfig(slip)
		in.Open("--", "true") // which reads the file
		if got := lines(); got != want {
			t.Fatalf("%q left %d of %d lines", slip, got, want)
		}
	}
	in.WriteConfig("theme = dark\n")
	testbed.Eventually(t, "the default to return", func() bool { return lines() < 11000 })
}
