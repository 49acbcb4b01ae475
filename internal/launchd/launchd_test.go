package launchd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"howett.net/plist"

	"boringterminal/internal/launchd/launchdtest"
	"boringterminal/internal/testbed"
)

// As a job, the test binary says on standard error what it finds.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "job" {
		os.Exit(m.Run())
	}
	if err := Join(); err != nil {
		fmt.Fprint(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Fprintf(os.Stderr, "%v %q %q %q", Managed(), os.Args[2:], os.Getenv("TOKEN"), os.Getenv(envLauncher))
}

func jobArgs(t *testing.T, more ...string) []string {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return append([]string{self, "job"}, more...)
}

func start(t *testing.T, l *launchdtest.Launchd, argv, env []string) string {
	t.Helper()
	stderr, err := System{l.Launchctl, testbed.Deadline}.Start(argv, env)
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	said, _ := io.ReadAll(stderr)
	return string(said)
}

func TestAJobGetsItsEnvironmentInPrivateAndLeavesNothing(t *testing.T) {
	l := launchdtest.New(t, launchdtest.Faults{})
	env := []string{"TOKEN=s3cret=\n\xff", "LARGE=" + strings.Repeat("x", 1<<20)}
	if got, want := start(t, l, jobArgs(t, "a <b> & 'é'"), env), `true ["a <b> & 'é'"] "s3cret=\n\xff" ""`; got != want {
		t.Errorf("the job says %s, want %s", got, want)
	}
	job := l.History()[0]
	if strings.Contains(job.Text, "s3cret") || job.KeepAlive || !job.AbandonProcessGroup || job.ProcessType != "Interactive" {
		t.Errorf("the definition is\n%s", job.Text)
	}
	if _, err := os.Stat(filepath.Dir(job.Path)); err == nil {
		t.Errorf("the folder of %s is still there", job.Path)
	}
	testbed.Await(t, "the number of loaded jobs", 0, func() int { return len(l.Loaded()) })
}

func TestFailuresNameTheirCause(t *testing.T) {
	const brief = time.Second
	for _, c := range []struct {
		faults   launchdtest.Faults
		patience time.Duration
		want     string
	}{
		{launchdtest.Faults{NoDomain: true}, testbed.Deadline, "(launchctl bootstrap: Bootstrap failed: 125: Domain does not support specified action)"},
		{launchdtest.Faults{Refuses: true}, testbed.Deadline, "(launchctl bootstrap: Bootstrap failed: 5: Input/output error)"},
		{launchdtest.Faults{Hangs: true}, brief, "no answer in 1s"},
		{launchdtest.Faults{Idle: true}, brief, "in 1s"},
	} {
		_, err := System{launchdtest.New(t, c.faults).Launchctl, c.patience}.Start(jobArgs(t), nil)
		if err == nil {
			t.Fatalf("%+v: it started", c.faults)
		}
		name, value, _ := strings.Cut(WithRefusal(nil, err)[0], "=")
		t.Setenv(name, value)
		if err := Refusal(); err == nil || !strings.Contains(err.Error(), c.want) || Refusal() != nil {
			t.Errorf("%+v: the service is told %v, want %s, once", c.faults, err, c.want)
		}
	}
}

func TestNoLaunchdIsNoRefusal(t *testing.T) {
	t.Setenv(EnvLaunchctl, "")
	if _, err := Host().Start(jobArgs(t), nil); !errors.Is(err, errAbsent) || WithRefusal(nil, err) != nil {
		t.Errorf("Start gives %v", err)
	}
}

func TestAJobWhoseLauncherHasGivenUpEnds(t *testing.T) {
	argv := jobArgs(t)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = []string{envLauncher + "=" + testbed.TempDir(t) + "/socket"}
	if said, err := cmd.CombinedOutput(); err == nil || !strings.HasPrefix(string(said), "cannot reach") {
		t.Errorf("the job says %s, and ends with %v", said, err)
	}
}

func TestAJobsChildIsNotManaged(t *testing.T) {
	t.Setenv(envJob, fmt.Sprint(os.Getppid()))
	if Managed() {
		t.Error("it is")
	}
}

func TestOnlyOurFinishedJobsAreRemoved(t *testing.T) {
	l := launchdtest.New(t, launchdtest.Faults{})
	load := func(label string, running bool) string {
		path := filepath.Join(t.TempDir(), "job.plist")
		text, _ := plist.Marshal(job{Label: label, ProgramArguments: []string{"/bin/sleep", "600"}, RunAtLoad: running}, plist.XMLFormat)
		testbed.WriteFile(t, path, string(text), 0o600)
		testbed.Output(t, exec.Command(l.Launchctl, "bootstrap", domain(), path))
		return label
	}
	yesterday := time.Now().Add(-24 * time.Hour).UnixNano()
	load(fmt.Sprintf(labelFormat, yesterday, 1), false)
	want := []string{
		load(fmt.Sprintf(labelFormat, yesterday, 2), true),
		load(fmt.Sprintf(labelFormat, time.Now().UnixNano(), 3), false), // about to run
		load("com.example.other", false),
	}
	start(t, l, jobArgs(t), nil)
	testbed.Eventually(t, "only the others to be left", func() bool { return slices.Equal(l.Loaded(), want) })
}
