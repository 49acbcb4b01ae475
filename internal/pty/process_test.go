package pty

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAProcessHasTheNameThatItWasStartedBy(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("/bin/cat", filepath.Join(dir, "linked")); err != nil {
		t.Fatal(err)
	}
	for name, line := range map[string]string{"direct": "/bin/sh", "with option": "/bin/sh -u", "by-env": "/usr/bin/env sh"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!"+line+"\nread x\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	eachSystem(t, func(t *testing.T, system System, _ Waiter) {
		for _, name := range []string{"linked", "direct", "with option", "by-env"} {
			p := shell(t, system, fmt.Sprintf(`exec '%s/%s'`, dir, name))
			await(t, "the name", name, func() string { return system.ProcessName(p.PID()) })
		}
		p := shell(t, system, "exit")
		reap(t, p)
		if name := system.ProcessName(p.PID()); name != "" {
			t.Errorf("a process that has gone is named %q", name)
		}
	})
}

func TestNameFromArgs(t *testing.T) {
	for line, want := range map[string]string{
		"-zsh": "zsh", "-/bin/bash": "bash", "/opt/my tools/claude|--resume": "claude", "./run": "run", "/usr/bin/vim|/etc/hosts": "vim",
		"sshd: me@pts/0": "sshd: me@pts/0", "node|/opt/bin/codex|exec": "codex", "node|--no-warnings=x|/opt/bin/gemini": "gemini",
		"python3.12|-u|./serve.py": "serve.py", "python3|-m|pytest|tests/a.py": "python3", "sh|-ec|/bin/sleep 9": "sh",
		"bash|--rcfile|/etc/rc": "bash", "deno|run|./main.ts": "deno", "": "",
	} {
		if got := nameFromArgs(strings.Split(line, "|")); got != want {
			t.Errorf("%q is named %q, want %q", line, got, want)
		}
	}
}

func TestParseProcargs(t *testing.T) {
	block := append(binary.NativeEndian.AppendUint32(nil, 3), "/v/2.1.295\x00\x00\x00\x00claude\x00\x00-c\x00KEY=secret\x00"...)
	if got := parseProcargs(block); !slices.Equal(got, []string{"claude", "", "-c"}) {
		t.Errorf("got %q", got)
	}
	for size := range block {
		if got := parseProcargs(block[:size]); len(got) > 3 {
			t.Errorf("cut at %d it gave %q", size, got)
		}
	}
}

func TestAnExecChangesTheImage(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `echo first; read x; cd /usr; echo still; read x; exec sh -c 'echo second; read x'`)
		expect(t, p, w, "", "first")
		first := ProcessImage(p.PID())
		expect(t, p, w, "\r", "still")
		still := ProcessImage(p.PID())
		expect(t, p, w, "\r", "second")
		if second := ProcessImage(p.PID()); first == 0 || still != first || second == first {
			t.Errorf("the images are %d, %d and %d", first, still, second)
		}
	})
}

func TestJobs(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, w Waiter) {
		p := shell(t, system, `PS1='outer> ' exec bash --norc -i`)
		jobs := func() (list string) {
			for _, job := range system.Jobs(p.PID()) {
				list += fmt.Sprintf("%s:%t ", job.Name, job.Stopped)
			}
			return list
		}
		front := func() string { return system.ProcessName(p.Foreground()) }
		defer func() {
			for _, job := range system.Jobs(p.PID()) {
				_ = syscall.Kill(-job.Group, syscall.SIGKILL)
			}
			_ = syscall.Kill(-p.Foreground(), syscall.SIGKILL)
		}()
		expect(t, p, w, "", "outer> ")
		await(t, "at a prompt", "", jobs)
		expect(t, p, w, "sleep 600 | sleep 600 &\r", "outer> ")
		await(t, "a pipeline", "sleep:false ", jobs)

		expect(t, p, w, "PS1=inner'> ' bash --norc -i\r", "inner> ")
		expect(t, p, w, "cat\r", "cat")
		await(t, "in front", "cat", front)
		await(t, "beside a nested shell's command", "sleep:false ", jobs)
		if ancestors := Ancestors(p.Foreground()); len(ancestors) < 3 || ancestors[1] != p.PID() || ancestors[2] != os.Getpid() {
			t.Errorf("its ancestors are %v", ancestors)
		}
		expect(t, p, w, "\x1a", "inner> ")
		await(t, "after Ctrl-Z", "sleep:false cat:true ", jobs)
	})
}
