package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"boringterminal/internal/testbed"
	"boringterminal/tools/agents/model"
)

// A lab is what every run needs: the program, the installed agents and their model.
type lab struct {
	t             testbed.T
	binary, cache string
	model         *model.Model
}

// instance returns a fresh one, with these agents set up and a repository in ~/project.
func (l *lab) instance(with ...agent) *testbed.Instance {
	in := testbed.NewInstanceOf(l.t, l.binary)
	in.Setenv("XDG_CACHE_HOME", in.Home+"/.cache")
	in.Setenv("TMPDIR", testbed.TempDir(l.t)) // Codex objects to a home beneath it
	for _, a := range with {
		must(l.t, os.Symlink(filepath.Join(a.modules(l.cache), ".bin", a.name), filepath.Join(in.Bin, a.name)))
		fill := strings.NewReplacer("{home}", in.Home, "{modules}", a.modules(l.cache))
		for path, text := range a.files {
			testbed.WriteFile(l.t, filepath.Join(in.Home, path), fill.Replace(text), 0o600)
		}
		in.Env = append(in.Env, a.env...)
	}
	l.git(in, "init", "--initial-branch", "main", "project")
	return in
}

func (l *lab) git(in *testbed.Instance, args ...string) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = in.Home, in.Env
	testbed.Output(l.t, cmd)
}

// A row is a session that runs an agent. A step that fails ends the run, and shows the screen.
type row struct {
	*lab
	agent agent
	in    *testbed.Instance
	id    int
}

const (
	cols, rows = 110, 40
	// patience is for each wait, and less than the testbed's own so that the failure is the program's.
	patience = "40s"
)

// open starts a session in a folder of the home, with a command or else a shell.
func (l *lab) open(in *testbed.Instance, a agent, folder string, command ...string) *row {
	size := strconv.Itoa(cols) + "x" + strconv.Itoa(rows)
	return &row{l, a, in, in.Open(append([]string{"--size", size, "--cwd", folder, "--"}, command...)...)}
}

// openShell starts a shell, and types a command at its prompt.
func (l *lab) openShell(in *testbed.Instance, a agent, folder, command string) *row {
	r := l.open(in, a, folder)
	r.wait("ready")
	r.run("send", "--enter", command)
	return r
}

func (r *row) fail(why string) {
	screen := r.in.Try("get", strconv.Itoa(r.id)).Stdout
	r.t.Fatalf("%s: %s\n%s\n%s", r.agent.name, why, strings.TrimRight(screen, "\n"), r.in.Try("list", "--json").Stdout)
}

// run runs a subcommand on the session.
func (r *row) run(subcommand string, args ...string) string {
	result := r.in.Try(append([]string{subcommand, strconv.Itoa(r.id)}, args...)...)
	if result.Code != 0 {
		r.fail(subcommand + " " + strings.Join(args, " ") + ": " + result.Stderr)
	}
	return result.Stdout
}

func (r *row) wait(states string) { r.run("wait", "--until", states, "--timeout", patience) }

// waitForTurn returns when the agent has finished or wants something.
func (r *row) waitForTurn() { r.wait("idle,needs-you,blocked") }

// waitForStart returns when the agent takes a prompt.
func (r *row) waitForStart() {
	if r.agent.reports() {
		r.wait("ready")
		return
	}
	r.waitForText(r.agent.banner)
	// It draws its input box before it listens, and says nothing when it does.
	for last, screen := "", r.run("get"); screen != last; last, screen = screen, r.run("get") {
		time.Sleep(2 * settleTime)
	}
	if r.agent.needsBlur {
		r.run("send", "\x1b[I\x1b[O") // as a window would
	}
}

func (r *row) prompt(task model.Task) {
	r.model.Expect(task)
	r.run("send", "--paste", "--enter", task.Prompt)
}

// approve takes the first choice of a dialog.
func (r *row) approve() {
	if r.agent.reports() {
		r.run("send", "--if", "blocked", "--key", "enter")
		return
	}
	// A notification says nothing of a dialog, so only the screen can.
	r.waitForText("Allow once")
	time.Sleep(settleTime)
	r.run("send", "--if", "needs-you", "--key", "enter")
}

// waitForText is more patient than the testbed, since an agent can take a minute to start on a busy machine.
func (r *row) waitForText(text string) {
	for deadline := time.Now().Add(2 * time.Minute); !strings.Contains(r.run("get", "--history"), text); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.fail("it never showed " + text)
		}
	}
}
