package doctor

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/internal/wire"
)

func TestRun(t *testing.T) {
	works := func() (string, error) { return "Test renderer", nil }
	type testCase struct {
		name   string
		config string
		env    map[string]string
		probe  Probe
		passes bool
		want   string
	}
	cases := []testCase{
		{name: "no window", passes: true, want: `(?s)ok +config .*ok +service +not running.*ok +shell +/bin/bash, with.*ok +display +not needed`},
		{name: "bad line", config: "\nfont-sise = 12\n", want: `FAIL +config .*line 2.*font-size`},
		{name: "missing shell", config: "shell = /no/such/shell\n", want: `FAIL +shell .*/no/such/shell`},
		{name: "integration off", config: "shell-integration = false\n", passes: true, want: `ok +shell .*turned off`},
	}
	if runtime.GOOS == "linux" { // on macOS a probe implies GLFW's classes
		cases = append(cases, []testCase{
			{name: "window", probe: works, passes: true, want: `ok +opengl +Test renderer\nok +fonts +the embedded font\n(.*Nerd Font.*\n)*warn +badge`},
			{name: "plain shell", env: map[string]string{"SHELL": "/bin/sh"}, passes: true, want: `warn +shell +/bin/sh has no`},
			{name: "no display", probe: works, env: map[string]string{"DISPLAY": ""}, want: `FAIL +display`},
			{name: "no OpenGL", probe: func() (string, error) { return "", errors.New("no 4.1\x1b[2J") }, want: `FAIL +opengl +no 4.1[^\x1b]+\n`},
			{name: "missing font", probe: works, config: "font-family = No Such Font\n", want: `FAIL +fonts .*No Such Font`},
		}...)
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			for name, value := range map[string]string{
				"BORINGTERMINAL_DIR": dir, "XDG_RUNTIME_DIR": dir, "SHELL": "/bin/bash",
				"DISPLAY": ":unused", "WAYLAND_DISPLAY": "", "DBUS_SESSION_BUS_ADDRESS": "",
			} {
				t.Setenv(name, value)
			}
			for name, value := range c.env {
				t.Setenv(name, value)
			}
			if err := os.WriteFile(filepath.Join(dir, "config"), []byte(c.config), 0o600); err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if passes := Run(&out, c.probe); passes != c.passes || !regexp.MustCompile(c.want).MatchString(out.String()) {
				t.Errorf("passes = %v, want %v and a match of %s:\n%s", passes, c.passes, c.want, &out)
			}
			lines := strings.Split(out.String(), "\n")
			for i, line := range lines {
				if (strings.HasPrefix(line, "FAIL") || strings.HasPrefix(line, "warn")) && !strings.Contains(lines[i+1], "Remedy: ") {
					t.Errorf("no remedy for %q", line)
				}
			}
			if entries, _ := os.ReadDir(dir); len(entries) != 1 {
				t.Errorf("the instance's folder now holds %v", entries)
			}
		})
	}
}

func printed(findings []finding) string {
	var out strings.Builder
	(&report{w: &out}).add("topic", findings...)
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestHosts(t *testing.T) {
	got := printed(checkHosts([]wire.Session{
		{Link: wire.Link{Name: "box", State: wire.Connected, Version: "1.2.3"}},
		{Host: "box"},
		{Link: wire.Link{Name: "far", State: wire.Retrying, Error: "No route to host"}},
		{Link: wire.Link{Name: "shut", State: wire.Failed, Error: "Permission denied\x1b[2J"}},
	}))
	want := `^ok topic box: connected, version 1.2.3 warn topic far: No route to host Remedy: .* FAIL topic shut: Permission denied[^\x1b]+ host connect shut$`
	if !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("the report is %q", got)
	}
}

func TestLingering(t *testing.T) {
	root := t.TempDir()
	for _, step := range [][2]string{
		{"etc/no-systemd", `^$`},
		{"run/systemd/system/unit", `^warn .* loginctl enable-linger ann$`},
		{"var/lib/systemd/linger/other", `^warn `},
		{"var/lib/systemd/linger/ann", `^ok `},
	} {
		testbed.WriteFile(t, filepath.Join(root, step[0]), "", 0o600)
		if got := printed(checkLingering(root, "ann")); !regexp.MustCompile(step[1]).MatchString(got) {
			t.Errorf("with %s the report is %q", step[0], got)
		}
	}
}

func TestACheckThatHangsIsLeftBehind(t *testing.T) {
	stuck, late := make(chan []finding), fail("no answer", "mend it")
	defer close(stuck)
	if got := within(time.Millisecond, func() []finding { return <-stuck }, late); len(got) != 1 || got[0] != late {
		t.Errorf("found %v", got)
	}
}
