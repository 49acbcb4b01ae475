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

// eachSystem runs a test in this system's way, and with the Waiter, the queue and the names of macOS.
func eachSystem(t *testing.T, test func(*testing.T, System, Waiter)) {
	for _, c := range []struct {
		name      string
		system    System
		newWaiter func() (Waiter, error)
	}{{"native", Native, NewWaiter}, {"mac", Mac, newSelectWaiter}} {
		t.Run(c.name, func(t *testing.T) {
			w, err := c.newWaiter()
			if err != nil {
				t.Fatal(err)
			}
			defer w.Close()
			test(t, c.system, w)
		})
	}
}

func script(text string) Command {
	return Command{Path: "/bin/sh", Args: []string{"sh", "-c", text}, Env: os.Environ(), Dir: "/"}
}

func shell(t testing.TB, system System, text string) *PTY {
	t.Helper()
	command := script(text)
	command.System = system
	return start(t, command)
}

func start(t testing.TB, command Command) *PTY {
	t.Helper()
	p, err := Start(command, Size{Cols: 91, Rows: 17})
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

// await polls until get returns want.
func await[T comparable](t *testing.T, what string, want T, get func() T) {
	t.Helper()
	for deadline := time.Now().Add(patience); get() != want; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s: got %v, want %v", what, get(), want)
		}
	}
}

func reap(t testing.TB, p *PTY) int {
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
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `stty size; read x; stty size; read x; stty -a; read x; stty -echo; echo secret; read x`)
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
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `stty raw -echo; echo ready; head -c 300000 | wc -c; read x`)
		expect(t, p, w, "", "ready")
		expect(t, p, w, strings.Repeat("x", 300000), "300000")
	})
}

func TestWakeAndDeadlineEndAWait(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `read x`)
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
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		dir, _ := filepath.EvalSymlinks(t.TempDir())
		command := script(`stty -echo; echo ready; exec cat`)
		command.Dir = dir
		p := start(t, command)
		expect(t, p, w, "", "ready")
		expect(t, p, w, "ping\r", "ping")
		if group := p.Foreground(); group != p.PID() || system.ProcessName(group) != "cat" || ProcessDir(group) != dir {
			t.Errorf("foreground %d (%q in %q), want %d", group, system.ProcessName(group), ProcessDir(group), p.PID())
		}
	})
}

func TestUnreadInput(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `trap 'head -c 5; echo taken' USR1; echo lines; read x; stty raw -echo; echo raw; while :; do sleep 0.05; done`)
		expect(t, p, w, "", "lines")
		if !p.ReadsLines() {
			t.Error("it does not start in line mode")
		}
		expect(t, p, w, "\r", "raw")
		if _, err := p.Write([]byte("hello")); err != nil || p.ReadsLines() {
			t.Fatalf("writing gave %v, and line mode is %t", err, p.ReadsLines())
		}
		await(t, "unread", 5, p.Unread)
		_ = syscall.Kill(p.PID(), syscall.SIGUSR1)
		expect(t, p, w, "", "taken")
		await(t, "unread", 0, p.Unread)
	})
}

func TestExitCodes(t *testing.T) {
	for script, want := range map[string]int{"exit 0": 0, "exit 7": 7, "kill -9 $$": 137} {
		p := shell(t, Native, script)
		if got := reap(t, p); got != want {
			t.Errorf("%s: code %d, want %d", script, got, want)
		}
		if _, err := p.Read(make([]byte, 64)); err != io.EOF {
			t.Errorf("%s: read after the end gave %v", script, err)
		}
	}
	p := shell(t, Native, "exec sleep 60")
	p.Hangup()
	if got := reap(t, p); got != 129 || GroupExists(p.PID()) {
		t.Errorf("hang-up gave code %d", got)
	}
}
