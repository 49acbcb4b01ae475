package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	scripts "boringterminal/assets/shell"
	"boringterminal/internal/disk"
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
	bin := programs(t, "ksh", "my shell", "o'sh", "bash", "make")
	for name, test := range map[string]struct {
		request      Request
		path, notice string
		args         []string
	}{
		"the client's":       {Request{}, "ksh", "", []string{"-ksh"}},
		"the config's":       {Request{Shell: "~/my shell"}, "my shell", "", []string{"-my shell"}},
		"with arguments":     {Request{Shell: "bash --norc"}, "bash", "", []string{"-bash", "--norc"}},
		"quoted":             {Request{Shell: `"~/my shell" -c 'a b' ""`}, "my shell", "", []string{"-my shell", "-c", "a b", ""}},
		"escaped":            {Request{Shell: `my\ shell -i`}, "my shell", "", []string{"-my shell", "-i"}},
		"an apostrophe":      {Request{Shell: "o'sh -i"}, "o'sh", "", []string{"-o'sh", "-i"}},
		"an unusual bash":    {Request{Shell: "bash -v"}, "bash", "", []string{"bash", "-v"}},
		"a missing one":      {Request{Shell: "/no/such"}, "ksh", `cannot run "/no/such"`, []string{"-ksh"}},
		"no script folder":   {Request{Shell: "bash"}, "bash", "shell integration is off", []string{"bash"}},
		"a command":          {Request{Command: []string{"make", "-j"}}, "make", "", []string{"make", "-j"}},
		"a relative command": {Request{Command: []string{"./make"}}, "make", "", []string{"./make"}},
		"a shell's command":  {Request{Command: []string{"bash", "-c", "l"}}, "bash", "", []string{"bash", "-c", "l"}},
	} {
		r := test.request
		r.Env, r.Dir, r.Integration = []string{"PATH=/no/such:" + bin, "HOME=" + bin, "SHELL=" + bin + "/ksh"}, bin, true
		l, err := prepare(r, linux)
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
	got := sessionEnv(Request{SessionID: 7, Version: "1.2", Token: "ours", Dir: "/srv", Env: []string{
		"HOME=/home/u", "USER=u", "PATH=/bin", "SSH_AUTH_SOCK=/old", "SSH_AUTH_SOCK=/new", "LANG=de_DE.UTF-8", "junk", "OSC7577_TOKEN=theirs",
		"TERM=xterm-kitty", "TMUX=1", "KITTY_PID=2", "ITERM_PROFILE=3", "VTE_VERSION=4", "COLUMNS=5", "BORINGTERMINAL_SESSION=6",
	}}, linux)
	want := environ{
		"HOME=/home/u", "USER=u", "PATH=/bin", "SSH_AUTH_SOCK=/new", "LANG=de_DE.UTF-8", "TERM=xterm-256color", "COLORTERM=truecolor",
		"TERM_PROGRAM=boringterminal", "TERM_PROGRAM_VERSION=1.2", "BORINGTERMINAL_SESSION=7", "OSC7577_TOKEN=ours", "PWD=/srv",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// A launch from a bare service manager has next to no environment.
func TestEmptyEnvironment(t *testing.T) {
	for lang, sys := range map[string]system{"en_US.UTF-8": macOS, "C.UTF-8": linux} {
		l, err := prepare(Request{Dir: "/"}, sys)
		env := environ(l.Env)
		if err != nil || env.get("SHELL") != l.Path || env.get("LANG") != lang || !strings.Contains(env.get("PATH"), "/usr/bin") {
			t.Errorf("%s: got %+v, %v", lang, l, err)
		}
	}
}

func TestALaunchFromTheFinder(t *testing.T) {
	listed, homebrew, etc := programs(t, "another"), programs(t, "a-shell", "an-editor"), t.TempDir()
	if err := os.WriteFile(etc+"/10-nu", []byte("# a note\n\n"+listed+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	sys := macOS
	sys.pathLists, sys.programFolders = []string{etc + "/*"}, []string{homebrew}
	finder := []string{
		"HOME=/Users/u", "USER=u", "SHELL=/bin/sh", "PATH=/usr/bin:/bin:/usr/sbin:/sbin", "XPC_FLAGS=0x0",
		"XPC_SERVICE_NAME=application.boringterminal.1.2",
	}
	for want, r := range map[string]Request{
		listed + "/another": {Shell: "another"}, homebrew + "/a-shell": {Shell: "a-shell -i"}, homebrew + "/an-editor": {Command: []string{"an-editor"}},
	} {
		r.Env, r.Dir = finder, "/"
		l, err := prepare(r, sys)
		if err != nil || l.Path != want || l.Notice != "" || strings.Contains(strings.Join(l.Env, " "), "XPC_") {
			t.Errorf("want %s; got %+v, %v", want, l, err)
		}
	}
}

func TestHungFoldersAreSkipped(t *testing.T) {
	t.Parallel()
	hung, bin := programs(t, "ksh"), programs(t, "ksh")
	release := make(chan struct{})
	defer close(release)
	_, _ = disk.Do(hung, func() (bool, error) { return <-release == struct{}{}, nil }) // all beneath it now counts as hung

	env := []string{"PATH=" + hung + ":" + hung + "/sbin:" + bin, "SHELL=" + bin + "/ksh"}
	for name, r := range map[string]Request{
		"in PATH":          {Command: []string{"ksh"}},
		"under the shell":  {Shell: hung + "/ksh -i"},
		"under the folder": {Shell: "./ksh", Dir: hung},
	} {
		r.Env = env
		if l, err := Prepare(r); err != nil || l.Path != bin+"/ksh" || !strings.Contains(l.Notice, hung) {
			t.Errorf("%s: got %+v, %v", name, l, err)
		}
	}
	if _, err := Prepare(Request{Command: []string{"absent"}, Env: env}); err == nil || !strings.Contains(err.Error(), hung) {
		t.Errorf("a missing command gave %v", err)
	}
}

func TestTheLaunchersVariablesGo(t *testing.T) {
	for name, test := range map[string]struct{ dropped, kept string }{
		"VS Code": {
			`GIT_ASKPASS=/usr/share/code/extensions/git/dist/askpass.sh VSCODE_GIT_ASKPASS_NODE=/n SSH_ASKPASS_REQUIRE=force
			SSH_ASKPASS=/c/vscode.git/ssh-askpass.sh GIT_EDITOR="/moved/git-editor.sh" VSCODE_GIT_EDITOR_MAIN=/moved/main.js`,
			"EDITOR=code VSCODE_PORTABLE=/p",
		},
		"own helpers": {"VSCODE_GIT_ASKPASS_MAIN=/code/main.js", "GIT_ASKPASS=/home/u/askpass.sh GIT_EDITOR=vim SSH_ASKPASS_REQUIRE=force"},
		"Claude Code": {
			"CLAUDECODE=1 CLAUDE_CODE_ENTRYPOINT=cli CLAUDE_CODE_CHILD_SESSION=1 GIT_EDITOR=true",
			"CLAUDE_CODE_USE_BEDROCK=1 CLAUDE_CONFIG_DIR=/c CLAUDE_CODE_OAUTH_TOKEN=k ANTHROPIC_API_KEY=k PAGER=cat",
		},
		"Codex":     {"CODEX_CI=1 CODEX_SANDBOX=seatbelt CODEX_THREAD_ID=7 NO_COLOR=1 PAGER=cat", "CODEX_HOME=/c CODEX_API_KEY=k GIT_PAGER=delta"},
		"others":    {"GEMINI_CLI=1 OPENCODE=1 AGENT=1 CURSOR_AGENT=1", "GEMINI_API_KEY=k OPENCODE_CONFIG=/c PI_CODING_AGENT_DIR=/p"},
		"no agent":  {"OSC7577_TOKEN=theirs", "NO_COLOR=1 GIT_EDITOR=true AGENT=1"},
		"terminals": {"KITTY_WINDOW_ID=1 WEZTERM_PANE=2 ZELLIJ=0", "KITTY_CONFIG_DIRECTORY=/k ZELLIJ_AUTO_ATTACH=true WARP_API_KEY=k"},
	} {
		if got := withoutLauncher(strings.Fields(test.dropped + " " + test.kept)); !slices.Equal(got, strings.Fields(test.kept)) {
			t.Errorf("%s: left %q", name, got)
		}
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
	if _, err := install(dir, dir); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(dir + "/integration.bash")
	want, _ := scripts.Files.ReadDir(".")
	if files, _ := os.ReadDir(dir); len(files) != len(want) || !strings.Contains(string(text), "133;A") {
		t.Errorf("left %v, holding %.40q", files, text)
	}
}
