package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// programs makes a folder of executable files.
func programs(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestChoosingTheProgram(t *testing.T) {
	bin := programs(t, "ksh", "my shell", "bash", "make")
	for name, test := range map[string]struct {
		request      Request
		path, notice string
		args         []string
	}{
		"the client's":       {Request{}, "ksh", "", []string{"-ksh"}},
		"the config's":       {Request{Shell: "~/my shell"}, "my shell", "", []string{"-my shell"}},
		"with arguments":     {Request{Shell: "bash --norc"}, "bash", "", []string{"-bash", "--norc"}},
		"a missing one":      {Request{Shell: "/no/such"}, "ksh", `cannot run "/no/such"`, []string{"-ksh"}},
		"no script folder":   {Request{Shell: "bash"}, "bash", "shell integration is off", []string{"-bash"}},
		"a command":          {Request{Command: []string{"make", "-j"}}, "make", "", []string{"make", "-j"}},
		"a relative command": {Request{Command: []string{"./make"}}, "make", "", []string{"./make"}},
		"a shell's command":  {Request{Command: []string{"bash", "-c", "l"}}, "bash", "", []string{"bash", "-c", "l"}},
	} {
		r := test.request
		r.Env, r.Dir, r.Integration = []string{"PATH=/no/such:" + bin, "HOME=" + bin, "SHELL=" + bin + "/ksh"}, bin, true
		l, err := Prepare(r)
		if err != nil || l.Path != filepath.Join(bin, test.path) || !slices.Equal(l.Args, test.args) || l.Marks ||
			!strings.HasPrefix(l.Notice, test.notice) || (l.Notice == "") != (test.notice == "") {
			t.Errorf("%s: got %+v, %v", name, l, err)
		}
	}
}

func TestCommandsThatCannotRun(t *testing.T) {
	dir := programs(t, "data")
	if err := os.Chmod(filepath.Join(dir, "data"), 0o600); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{
		"nosuch": "no such command", "": "no such command", "./nosuch": "no such file", "./": "a folder", "./data": "not executable",
	} {
		if _, err := Prepare(Request{Command: []string{command}, Dir: dir}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q fails with %v; want %q", command, err, want)
		}
	}
}

func TestEnvironment(t *testing.T) {
	got := sessionEnv(Request{SessionID: 7, Version: "1.2", Dir: "/srv", Env: []string{
		"HOME=/home/u", "USER=u", "PATH=/bin", "SSH_AUTH_SOCK=/old", "SSH_AUTH_SOCK=/new", "LANG=de_DE.UTF-8", "junk",
		"TERM=xterm-kitty", "TMUX=1", "KITTY_PID=2", "ITERM_PROFILE=3", "VTE_VERSION=4", "COLUMNS=5", "BORINGTERMINAL_SESSION=6",
	}}, "linux")
	want := environ{
		"HOME=/home/u", "USER=u", "PATH=/bin", "SSH_AUTH_SOCK=/new", "LANG=de_DE.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor",
		"TERM_PROGRAM=boringterminal", "TERM_PROGRAM_VERSION=1.2", "BORINGTERMINAL_SESSION=7", "PWD=/srv",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// A launch from Finder, or from a bare service manager, has next to no environment.
func TestEmptyEnvironment(t *testing.T) {
	for goos, lang := range map[string]string{"darwin": "en_US.UTF-8", "linux": "C.UTF-8"} {
		if env := sessionEnv(Request{}, goos); env.get("LANG") != lang || !strings.Contains(env.get("PATH"), "/usr/bin") {
			t.Errorf("%s: got %q", goos, env)
		}
	}
	l, err := Prepare(Request{Dir: "/"})
	if err != nil || runnable(l.Path) != nil || l.Args[0][0] != '-' || environ(l.Env).get("SHELL") != l.Path {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestPasswdShell(t *testing.T) {
	const entries = "# comment\nroot:x:0:501:root:/root:/bin/bash\nu:********:501:20::0:0:U:/Users/u:/bin/zsh\n"
	for uid, want := range map[string]string{"0": "/bin/bash", "501": "/bin/zsh", "9": ""} {
		if got := passwdShell(entries, uid); got != want {
			t.Errorf("uid %s has %q; want %q", uid, got, want)
		}
	}
}

func TestStaleScriptsAreReplaced(t *testing.T) {
	dir := programs(t, "integration.bash")
	path, err := install(dir, "integration.bash")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); len(files) != 1 || !strings.Contains(string(text), "133;A") {
		t.Errorf("left %v, holding %.40q", files, text)
	}
}
