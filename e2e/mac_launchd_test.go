//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/launchd"
	"boringterminal/internal/launchd/launchdtest"
	"boringterminal/internal/testbed"
)

// underLaunchd returns an instance that starts its service as a Mac does.
func underLaunchd(t *testing.T, l *launchdtest.Launchd) *testbed.Instance {
	in := testbed.NewInstance(t)
	in.Setenv(launchd.EnvLaunchctl, l.Launchctl)
	return in
}

// forceQuit kills a process with all its descendants, as macOS kills an app's coalition.
func forceQuit(t *testing.T, root int) {
	children := map[int][]int{}
	for line := range strings.Lines(testbed.Output(t, exec.Command("ps", "-e", "-o", "pid=,ppid="))) {
		fields := strings.Fields(line)
		pid, _ := strconv.Atoi(fields[0])
		parent, _ := strconv.Atoi(fields[1])
		children[parent] = append(children[parent], pid)
	}
	for tree := []int{root}; len(tree) > 0; tree = append(tree[1:], children[tree[0]]...) {
		_ = syscall.Kill(tree[0], syscall.SIGKILL)
	}
}

func TestForceQuitSparesSessionsOnlyUnderLaunchd(t *testing.T) {
	t.Parallel()
	display := testbed.NewDisplay(t, testbed.DisplayOptions{})
	for _, refuses := range []bool{false, true} {
		in := underLaunchd(t, launchdtest.New(t, launchdtest.Faults{Refuses: refuses}))
		// What the Finder gives an app.
		in.Setenv("PATH", "/usr/bin:/bin:/usr/sbin:/sbin")
		window := in.Launch(display)
		id := in.Focused().ID
		in.Send(id, "kept=$((6*7)); echo set$kept")
		in.AwaitText(id, "set42")

		forceQuit(t, window.Pid())
		window.Wait()
		if refuses {
			testbed.Await(t, "the service that was the window's child", 0, in.ServicePid)
			continue
		}
		in.Send(id, "echo still$kept")
		in.AwaitText(id, "still42")
	}
}

func TestLifeOfALaunchdJob(t *testing.T) {
	t.Parallel()
	l := launchdtest.New(t, launchdtest.Faults{})
	in, other := underLaunchd(t, l), underLaunchd(t, l)
	in.Setenv("API_KEY", "s3cret")
	awaitJobs := func(want int) {
		t.Helper()
		testbed.Await(t, "the number of jobs", want, func() int { return len(l.Loaded()) })
	}

	var starts sync.WaitGroup
	for range 5 {
		starts.Go(func() {
			if r := in.Try("open"); r.Code != 0 {
				t.Errorf("one of five starts at once: %+v", r)
			}
		})
	}
	starts.Wait()
	awaitJobs(1)
	pid := in.ServicePid()
	if n := len(in.List()); n != 5 || !l.Runs(pid) {
		t.Fatalf("there are %d sessions in process %d, and the jobs are %q", n, pid, l.Loaded())
	}

	other.Open()
	in.Run("service", "upgrade")
	if in.ServicePid() != pid || !l.Runs(pid) || !l.Runs(other.ServicePid()) {
		t.Errorf("after an upgrade, and with a second instance, the jobs are %q", l.Loaded())
	}
	wantParts(t, "doctor's report", in.Try("doctor").Stdout, "ok    service  it is a job of launchd")
	other.Run("service", "stop", "--force")
	awaitJobs(1)

	id := in.List()[0].ID
	in.Send(id, "echo before$((6*7))")
	in.AwaitText(id, "before42")
	l.LogOut()
	awaitJobs(0)
	in.Open()
	in.AwaitText(id, "before42")
	in.Send(id, "echo key-$API_KEY-${BORINGTERMINAL_LAUNCHER-none}")
	in.AwaitText(id, "key-s3cret-none")

	_ = syscall.Kill(in.ServicePid(), syscall.SIGKILL)
	awaitJobs(0)
	in.Open()
	in.Run("service", "stop", "--force")
	awaitJobs(0)
	for _, job := range l.History() {
		if _, err := os.Stat(filepath.Dir(job.Path)); err == nil || strings.Contains(job.Text, "s3cret") {
			t.Errorf("%s is still there, or held the key:\n%s", job.Path, job.Text)
		}
	}
}

func TestTheServiceStartsWhateverLaunchdDoes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		faults launchdtest.Faults
		cause  string
	}{
		{launchdtest.Faults{Delay: time.Second}, ""},
		{launchdtest.Faults{Refuses: true}, "Input/output error"},
		{launchdtest.Faults{NoDomain: true}, "Domain does not support"},
	} {
		l := launchdtest.New(t, c.faults)
		in := underLaunchd(t, l)
		in.AwaitText(in.Open("--", "sh", "-c", "echo $((6*7)); cat"), "42")
		if l.Runs(in.ServicePid()) != (c.cause == "") {
			t.Errorf("%+v: the jobs are %q", c.faults, l.Loaded())
		}
		if c.cause != "" {
			wantParts(t, "doctor's report", in.Try("doctor").Stdout, "warn  service  it is not a job of launchd", c.cause)
		}
	}
}

func TestAJobsFailureReachesItsLauncher(t *testing.T) {
	t.Parallel()
	l := launchdtest.New(t, launchdtest.Faults{})
	in := underLaunchd(t, l)
	if err := os.Mkdir(in.Dir+"/service.lock", 0o700); err != nil {
		t.Fatal(err)
	}
	if r := in.Try("open"); r.Code == 0 || !strings.Contains(r.Stderr, "cannot start the service: cannot open the lock") || len(l.History()) != 1 {
		t.Errorf("open gives %+v, after %d jobs", r, len(l.History()))
	}
	testbed.Eventually(t, "the job to be forgotten", func() bool { return slices.Equal(l.Loaded(), nil) })
}
