package pty

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const patience = 30 * time.Second

// eachWaiter runs a test with this system's Waiter and with the one that macOS uses.
func eachWaiter(t *testing.T, test func(*testing.T, Waiter)) {
	for name, create := range map[string]func() (Waiter, error){"native": NewWaiter, "select": newSelectWaiter} {
		t.Run(name, func(t *testing.T) {
			w, err := create()
			if err != nil {
				t.Fatal(err)
			}
			defer w.Close()
			test(t, w)
		})
	}
}

func shell(t *testing.T, dir, script string) *PTY {
	t.Helper()
	p, err := Start(Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}, Env: os.Environ(), Dir: dir}, Size{Cols: 91, Rows: 17})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.Signal(syscall.SIGKILL)
		p.Close()
		reap(t, p)
	})
	return p
}

func reap(t *testing.T, p *PTY) int {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if code, ended := p.Reap(); ended {
			return code
		}
	}
	t.Fatal("the child did not end")
	return 0
}

// expect writes input while it reads, until the output holds want.
func expect(t *testing.T, p *PTY, w Waiter, input, want string) {
	t.Helper()
	var output []byte
	buf, deadline := make([]byte, 4096), time.Now().Add(patience)
	for !strings.Contains(string(output), want) {
		w.Wait(Want{FD: p.FD(), Read: true, Write: input != ""}, deadline)
		if input != "" {
			n, _ := p.Write([]byte(input[:min(len(input), 4096)]))
			input = input[n:]
		}
		n, err := p.Read(buf)
		output = append(output, buf[:n]...)
		if err != nil || time.Now().After(deadline) {
			t.Fatalf("got %q (%v), want %q", output, err, want)
		}
	}
}

func TestSizeAndModes(t *testing.T) {
	eachWaiter(t, func(t *testing.T, w Waiter) {
		p := shell(t, "/", `stty size; read x; stty size; read x; stty -a; read x; stty -echo; echo secret; read x`)
		expect(t, p, w, "", "17 91")
		if err := p.Resize(Size{Cols: 40, Rows: 9}); err != nil {
			t.Fatal(err)
		}
		expect(t, p, w, "\r", "9 40")
		expect(t, p, w, "\r", " iutf8")
		if p.ReadsPassword() {
			t.Error("reads a password with echo on")
		}
		expect(t, p, w, "\r", "secret")
		if !p.ReadsPassword() {
			t.Error("does not read a password with echo off")
		}
	})
}

func TestWriteLargerThanTheKernelTakes(t *testing.T) {
	eachWaiter(t, func(t *testing.T, w Waiter) {
		p := shell(t, "/", `stty raw -echo; echo ready; head -c 300000 | wc -c; read x`)
		expect(t, p, w, "", "ready")
		expect(t, p, w, strings.Repeat("x", 300000), "300000")
	})
}

func TestWakeAndDeadlineEndAWait(t *testing.T) {
	eachWaiter(t, func(t *testing.T, w Waiter) {
		p := shell(t, "/", `read x`)
		want := Want{FD: p.FD(), Read: true}
		deadline := time.Now().Add(patience)
		for range 500 {
			sent := make(chan struct{})
			go func() { w.Wake(); close(sent) }()
			w.Wait(want, deadline)
			<-sent
		}
		w.Wait(want, time.Now().Add(time.Millisecond))
		w.Wait(Want{}, time.Now().Add(time.Millisecond))
		if time.Now().After(deadline) {
			t.Fatal("a wake-up was lost")
		}
	})
}

func TestForegroundProcess(t *testing.T) {
	eachWaiter(t, func(t *testing.T, w Waiter) {
		dir, _ := filepath.EvalSymlinks(t.TempDir())
		p := shell(t, dir, `stty -echo; echo ready; exec cat`)
		expect(t, p, w, "", "ready")
		expect(t, p, w, "ping\r", "ping")
		if group := p.Foreground(); group != p.PID() || ProcessName(group) != "cat" || ProcessDir(group) != dir {
			t.Errorf("foreground %d (%q in %q), want %d", group, ProcessName(group), ProcessDir(group), p.PID())
		}
	})
}

func TestOutputAfterTheChildClosedItsTerminal(t *testing.T) {
	eachWaiter(t, func(t *testing.T, w Waiter) {
		p := shell(t, "/", `exec </dev/null >/dev/null 2>&1; sleep 0.1; echo back >/dev/tty; sleep 60`)
		expect(t, p, w, "", "back")
	})
}

func TestExitCodes(t *testing.T) {
	for script, want := range map[string]int{"exit 0": 0, "exit 7": 7, "kill -9 $$": 137} {
		p := shell(t, "/", script)
		if got := reap(t, p); got != want {
			t.Errorf("%s: code %d, want %d", script, got, want)
		}
		if _, err := p.Read(make([]byte, 64)); err != io.EOF {
			t.Errorf("%s: read after the end gave %v", script, err)
		}
	}
	p := shell(t, "/", "exec sleep 60")
	p.Hangup()
	if got := reap(t, p); got != 129 || GroupExists(p.PID()) {
		t.Errorf("hang-up gave code %d", got)
	}
}
