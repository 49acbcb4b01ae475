package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/testbed"
	"boringterminal/internal/wire"
)

func TestOpenAndGet(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.Setenv("WORD", "passed")
	testbed.WriteFile(t, in.Home+"/sub/file", "", 0o600)
	id := in.Open("--cwd", "sub", "--title", "job", "--size", "10x3", "sh", "-c", `stty size; ls; echo "$WORD along the way"; exit 3`)
	in.Run("wait", "job", "--until", "exited")
	equal(t, "history", strings.TrimSpace(in.Run("get", "job", "--history")), "3 10\nfile\npassed along the way")
	equal(t, "screen", strings.TrimSpace(in.Run("get", fmt.Sprint(id))), "passed along the way")
	contains(t, in.Run("list"), "exited (3)", " ~/sub ")
	fails(t, in, exitFailure, "exited with code 3", "wait", "job", "--until", "working")
	fails(t, in, exitFailure, "no-such-program", "open", "--", "no-such-program")
	for _, command := range []string{"get", "send", "focus", "close"} {
		fails(t, in, exitFailure, "99", command, "99")
	}
}

func TestSendThenWait(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := fmt.Sprint(in.Open())
	for i := range 5 {
		in.Run("send", id, "--enter", fmt.Sprintf("sleep 0.05; echo step$((%d))", i))
		in.Run("wait", id, "--until", "idle", "--timeout", "40")
		contains(t, in.Run("get", id), fmt.Sprintf("step%d\n", i))
	}
	pipe(t, in, "fal", "send", id)
	pipe(t, in, "se", "send", id, "--enter")
	in.Run("wait", id, "--until", "idle,needs-you", "--timeout", "40s")
	equal(t, "state", in.List()[0].State, "needs-you")
	fails(t, in, exitFailure, "timed out after 50ms", "wait", id, "--until", "exited", "--timeout", "50ms")
}

func TestTitles(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	first := in.Open("--title", "twin", "cat")
	second := in.Open("--title", "twin", "cat")
	fails(t, in, exitFailure, fmt.Sprintf("sessions %d, %d", first, second), "close", "twin")
	fails(t, in, exitFailure, `id or title "other"`, "close", "other")
	in.Run("rename", fmt.Sprint(second), "99")
	fails(t, in, exitFailure, "99", "close", "99")
	in.Run("focus", "twin")
	in.Run("close", "twin")
	if left := in.List(); len(left) != 1 || left[0].ID != second || left[0].Title != "99" {
		t.Errorf("left %+v", left)
	}
}

func TestTableEscapesAndAligns(t *testing.T) {
	got := table([][]string{{"日本", "a\x1b[2J"}, {"x\u202e", "b\nc"}, {"", strings.Repeat("y", 99)}})
	equal(t, "table", got, "日本     a\\x1b[2J\nx\\u202e  b\\nc\n         "+strings.Repeat("y", maxColumn-1)+"…\n")
}

func TestListKeepsHowALongCommandEnded(t *testing.T) {
	var s wire.Session
	s.Reason.Source, s.Reason.Message = "command", strings.Repeat("y", 60)+": exit 127"
	contains(t, sessionTable([]wire.Session{s}), " "+strings.Repeat("y", 49)+"…: exit 127\n")
}

func TestListWordsAReasonThatHasNoMessage(t *testing.T) {
	var s wire.Session
	s.Reason.Source, s.Reason.Cause = "user", "unread"
	contains(t, sessionTable([]wire.Session{s}), " Marked as unread\n")
}

func TestListSaysWhereASessionIsAndWhetherItCanBeReached(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	far := wire.Session{Host: "box", CwdHost: "box", Cwd: "/home/me/api", Unreachable: true}
	far.State, far.Blocked = wire.NeedsYou, true
	row := wire.Session{Link: wire.Link{Name: "box", State: wire.Retrying}}
	contains(t, sessionTable([]wire.Session{row, far, {Cwd: "/home/me/web", Resumable: true}}),
		"(retrying)", "needs-you (unreachable)", " box:/home/me/api\n", "(resumable)", " ~/web\n")
}

func TestStatus(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := in.Open("sh", "-c", `boringterminal status blocked --id eu --kind auth --app deploy --progress 0 \
		--title 東京 --msg "$(printf 'two\nlines')" >/dev/null; read -r _`)
	in.Run("wait", fmt.Sprint(id), "--until", "blocked", "--timeout", "40s")
	contains(t, in.Run("list", "--json"), `"state":"needs-you","blocked":true`,
		`{"id":"eu","state":"blocked","kind":"auth","app":"deploy","progress":0,"title":"東京","msg":"two lines"}`)
	contains(t, in.Run("list"), "needs-you (blocked)", "two lines")
}

func TestStatusOutlivesItsOwnJob(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	for _, shell := range []string{"bash", "zsh", "fish"} {
		id := in.Open(shell, "-l")
		in.Send(id, "boringterminal status blocked --msg Deploy; echo 4000''2; read answer")
		in.AwaitText(id, "40002")
		equal(t, shell+" is blocked", in.Session(id).Blocked, true)
		in.Send(id, "yes")
		in.AwaitState(id, "idle")
	}
}

func TestWaitTimesOutOnASuspendedService(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id, pid := fmt.Sprint(in.Open("cat")), in.ServicePid()
	equal(t, "suspending", syscall.Kill(pid, syscall.SIGSTOP), nil)
	defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
	fails(t, in, exitFailure, "timed out after 50ms", "wait", id, "--until", "exited", "--timeout", "50ms")
}

func TestEvents(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	events := testbed.Start(t, in.Command("events"))
	// Nothing says when it has begun to listen, so change something until it hears.
	probe, n := fmt.Sprint(in.Open("cat")), 0
	testbed.Eventually(t, "a first event", func() bool {
		n++
		in.Run("rename", probe, fmt.Sprint("probe", n))
		return events.Log() != ""
	})

	id := in.Open("sh", "-c", `printf '\a'; read -r _`)
	testbed.Eventually(t, "the bell", func() bool { return strings.Contains(events.Log(), "needs-you") })
	in.Run("close", fmt.Sprint(id))
	testbed.Eventually(t, "the close", func() bool { return strings.Contains(events.Log(), `"closed"`) })
	events.Signal(syscall.SIGINT)
	equal(t, "exit status", events.Wait(), exitOK)

	var kinds []string
	for line := range strings.Lines(events.Log()) {
		var change struct {
			Event string
			ID    int
		}
		if err := json.Unmarshal([]byte(line), &change); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if change.ID == id {
			kinds = append(kinds, change.Event)
		}
	}
	equal(t, "events", strings.Join(slices.Compact(kinds), " "), "opened changed closed")
}

func TestServiceCommands(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := in.Open("cat")
	pid := in.ServicePid()
	contains(t, in.Run("service", "status"), fmt.Sprint(pid), "1 (1 live)")
	contains(t, in.Run("service", "upgrade"), fmt.Sprint(pid))
	fails(t, in, exitFailure, "--force", "service", "stop")
	equal(t, "state", in.Session(id).State, "idle")
	in.Run("service", "stop", "--force")
	equal(t, "pid after stop", in.ServicePid(), 0)
	equal(t, "a second stop", in.Run("service", "stop"), "")
}

func TestStopForgetsSavedSessions(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.Open("cat")
	if err := syscall.Kill(in.ServicePid(), syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	testbed.Await(t, "the service's pid", 0, in.ServicePid)
	fails(t, in, exitFailure, "saved sessions", "service", "stop")
	in.Run("service", "stop", "--force")
	in.Open("cat")
	equal(t, "sessions", len(in.List()), 1)
}

func TestDoctorReportsABadConfig(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.WriteConfig("fnot-size = 3\n")
	r := in.Try("doctor")
	equal(t, "exit status", r.Code, exitFailure)
	contains(t, r.Stdout, "fnot-size")
}

func TestDocumentedExample(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/scripting.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```sh\n(.*?)```.*?```text\n(.*?)```").FindStringSubmatch(string(page))
	if example == nil {
		t.Fatal("the page has no script followed by its output")
	}
	in := testbed.NewInstance(t)
	equal(t, "output", script(t, in, "sh", "-c", example[1]), example[2])
	equal(t, "sessions left", len(in.List()), 0)

	for _, cmd := range Command(Window{}).Commands() {
		if !cmd.HasSubCommands() {
			contains(t, string(page), "| `"+cmd.Use+"` |")
		}
	}
}
