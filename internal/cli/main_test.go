package cli

import (
	"os"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/service"
	"boringterminal/internal/testbed"
)

func TestMain(m *testing.M) {
	// A test that calls Main makes this binary its disk worker, which must not run the tests again.
	if slices.Equal(os.Args[1:], service.WorkerArgs()) {
		service.Worker()
		return
	}
	os.Exit(testbed.Run(m.Run))
}

// fails checks that a command exits with code, prints nothing, and has one line
// on standard error that holds want.
func fails(t *testing.T, in *testbed.Instance, code int, want string, args ...string) {
	t.Helper()
	r := in.Try(args...)
	if r.Code != code || r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 ||
		!strings.HasPrefix(r.Stderr, "boringterminal: ") || !strings.Contains(r.Stderr, want) {
		t.Errorf("%q: got %+v, want exit %d and one line with %q", args, r, code, want)
	}
}

// pipe runs the program with input as its standard input, and returns its output.
func pipe(t *testing.T, in *testbed.Instance, input string, args ...string) string {
	t.Helper()
	cmd := in.Command(args...)
	cmd.Stdin = strings.NewReader(input)
	return testbed.Output(t, cmd)
}

// script runs another program in the instance's environment, and returns its output.
func script(t *testing.T, in *testbed.Instance, args ...string) string {
	t.Helper()
	cmd := in.Command()
	cmd.Path, cmd.Args = "/usr/bin/env", append([]string{"env"}, args...)
	return testbed.Output(t, cmd)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}
