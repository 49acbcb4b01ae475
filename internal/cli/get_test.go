package cli

import (
	"fmt"
	"testing"

	"boringterminal/internal/testbed"
)

func TestGetLinesAndLastOutput(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := fmt.Sprint(in.Open("--size", "40x3"))
	in.Run("wait", id, "--until", "ready", "--timeout", "40s")
	for _, command := range []string{"echo earlier", "seq 6"} {
		in.Run("send", id, "--enter", command)
		in.Run("wait", id, "--until", "idle", "--timeout", "40s")
	}
	equal(t, "the last output", in.Run("get", id, "--last-output"), "1\n2\n3\n4\n5\n6\n")
	equal(t, "its end", in.Run("get", id, "--last-output", "--lines", "2"), "5\n6\n")

	plain := fmt.Sprint(in.Open("--size", "40x3", "seq", "6"))
	in.Run("wait", plain, "--until", "exited", "--timeout", "40s")
	equal(t, "more lines than the screen has", in.Run("get", plain, "--lines", "4"), "3\n4\n5\n6\n")
	equal(t, "more lines than there are", in.Run("get", plain, "--lines", "99"), "1\n2\n3\n4\n5\n6\n")
	fails(t, in, exitFailure, "no shell marks", "get", plain, "--last-output")
}
