package pty

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	creack "github.com/creack/pty"

	"boringterminal/internal/disk"
	"boringterminal/internal/limits"
	"boringterminal/internal/pty/trampoline"
)

func TestAChildGetsExactlyItsCommand(t *testing.T) {
	eachSystem(t, func(t *testing.T, _ System, w Waiter) {
		command := script(`echo "$0|$1|$2|$ODD|${#LONG}|$HOME|$(umask)|$(ulimit -Sn)|$(ulimit -Hn)|$(test -e /dev/fd/3 || echo closed)"; read x`)
		command.Args = append(command.Args, "name", "", "\xff")
		command.Env = []string{"ODD=\xfe", "LONG=" + strings.Repeat("x", 100_000), "GODEBUG=inittrace=1"}
		command.Limits = limits.Set{Umask: new(0o027), Resources: map[string]limits.Limit{"nofile": {Soft: 100, Hard: 200}}}
		started := 0
		command.Started = func(pid int) {
			if started = pid; Native.ProcessName(pid) == "sh" {
				t.Error("the program ran before Started")
			}
		}
		p := start(t, command)
		expect(t, p, w, "", "name||\xff|\xfe|100000||0027|100|200|closed")
		if started != p.PID() {
			t.Errorf("Started was given %d, not %d", started, p.PID())
		}
	})
}

func TestAFailedStartSaysWhyAndLeavesNoChild(t *testing.T) {
	text := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(text, []byte("no program"), 0o700); err != nil {
		t.Fatal(err)
	}
	for want, command := range map[error]Command{
		syscall.ENOENT:  {Path: "/no/such/program"},
		syscall.ENOTDIR: {Path: "/bin/sh", Dir: text},
		syscall.ENOEXEC: {Path: text},
		syscall.EACCES:  {Path: "/"},
		syscall.EINVAL:  {Path: "/bin/sh", Args: []string{"a\x00b"}},
	} {
		child := 0
		command.Started = func(pid int) { child = pid }
		if _, err := Start(command, Size{}); err != want {
			t.Errorf("got %v, want %v", err, want)
		}
		await(t, "signalling the child", error(syscall.ESRCH), func() error { return syscall.Kill(child, 0) })
	}
}

func TestAStalledOrDeadTrampolineEndsTheStart(t *testing.T) {
	command := Command{Dir: "/dead/folder", Path: "/dead/program"}
	for _, c := range []struct {
		says []byte
		dies bool
		want error
	}{
		{[]byte{trampoline.Ready}, false, disk.Hung(command.Dir)},
		{[]byte{trampoline.Ready, trampoline.Entered}, false, disk.Hung(command.Path)},
		{[]byte{trampoline.Ready}, true, errTrampoline},
	} {
		t.Run(fmt.Sprintf("%d steps, dies %t", len(c.says), c.dies), func(t *testing.T) {
			t.Parallel()
			ours, theirs, err := socketPair()
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _, _ = ours.Close(), syscall.Close(theirs) }()
			_, _ = syscall.Write(theirs, c.says)
			if c.dies {
				_ = syscall.Shutdown(theirs, syscall.SHUT_WR)
			}
			if err := direct(ours, command); fmt.Sprint(err) != c.want.Error() || errors.Is(err, disk.ErrHung) == c.dies {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestASessionStartsAfterTheAppWasMoved(t *testing.T) {
	master, slave, err := creack.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = master.Close(), slave.Close() }()
	pid, err := spawn("/no/such/app", script("exit 7"), slave.Fd())
	if err != nil || reap(t, Adopt(-1, pid)) != 7 {
		t.Errorf("the program did not run (%v)", err)
	}
}

// BenchmarkStart is what a session waits before its program begins to load.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		p, err := Start(script("exit"), Size{})
		if err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		reap(b, p)
		p.Close()
		b.StartTimer()
	}
}
