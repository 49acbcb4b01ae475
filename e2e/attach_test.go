//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/testbed"
)

// A tmux is a tmux server of the test's own, with bash in its one pane.
type tmux struct {
	t  *testing.T
	in *testbed.Instance
	// found is the state of the pane's terminal before any attach.
	found string
}

func newTmux(t *testing.T, in *testbed.Instance, cols, rows int) *tmux {
	m := &tmux{t: t, in: in}
	m.run("new-session", "-d", "-x", fmt.Sprint(cols), "-y", fmt.Sprint(rows), "env", "PS1=outer> ", "bash", "--norc", "--noediting")
	t.Cleanup(func() { m.run("kill-server") })
	m.await("outer>")
	m.found = m.state()
	return m
}

func (m *tmux) run(args ...string) string {
	m.t.Helper()
	cmd := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", m.in.Home + "/tmux"}, args...)...)
	cmd.Env, cmd.Dir = m.in.Env, m.in.Home
	return testbed.Output(m.t, cmd)
}

func (m *tmux) keys(keys ...string) { m.run(append([]string{"send-keys"}, keys...)...) }

func (m *tmux) format(format string) string { return strings.TrimSpace(m.run("display", "-p", format)) }

// await waits for some text in the pane. With -e, tmux spells out its colours.
func (m *tmux) await(want string, flags ...string) {
	m.t.Helper()
	testbed.Await(m.t, "the pane", want, func() string {
		screen := m.run(append([]string{"capture-pane", "-p"}, flags...)...)
		if strings.Contains(screen, want) {
			return want
		}
		return screen
	})
}

func (m *tmux) awaitFormat(format, want string) {
	m.t.Helper()
	testbed.Await(m.t, format, want, func() string { return m.format(format) })
}

// attach starts the command, and returns its process id once it has the terminal.
func (m *tmux) attach(args string) int {
	m.t.Helper()
	m.keys("clear; sh -c 'echo $$ >pid; exec boringterminal attach "+args+"'; echo status $?.", "Enter")
	m.awaitFormat("#{alternate_on}#{mouse_any_flag}", "11")
	text, _ := os.ReadFile(m.in.Home + "/pid")
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		m.t.Fatal(err)
	}
	return pid
}

func (m *tmux) state() string {
	modes := m.format("#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag} #{mouse_sgr_flag} #{keypad_flag} #{keypad_cursor_flag}")
	return modes + " " + testbed.Output(m.t, exec.Command("stty", "-g", "-F", m.format("#{pane_tty}")))
}

func (m *tmux) awaitRestored(says string) {
	m.t.Helper()
	m.await(says)
	testbed.Await(m.t, "the terminal's state", m.found, m.state)
}

func awaitTerminalSize(t *testing.T, in *testbed.Instance, id int, want string) {
	t.Helper()
	terminal := fmt.Sprintf("/proc/%d/fd/0", in.Session(id).Pid)
	testbed.Await(t, "the rows and columns", want, func() string {
		return strings.TrimSpace(testbed.Output(t, exec.Command("stty", "size", "-F", terminal)))
	})
}

func TestAttachAnswersFromTheInbox(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	in.Open()
	var agents []int
	for _, question := range []string{"Deploy?", "Delete?"} {
		id := in.Open("--", "sh", "-c", `seq 100; boringterminal status blocked --msg "$0"; read answer
			boringterminal status idle; printf '\033]2;agent\a\033]52;c;aGk=\a'; echo "$0 $answer"; read rest`, question)
		in.AwaitState(id, "needs-you")
		agents = append(agents, id)
	}
	m := newTmux(t, in, 50, 12)
	m.run("set", "-g", "set-clipboard", "on")
	title := m.format("#{pane_title}")
	m.attach("")
	m.await("Delete?")
	m.keys("Enter")
	m.await("100\n")
	awaitTerminalSize(t, in, agents[0], "11 50")
	m.keys("yes", "Enter")
	m.await("Deploy? yes")
	in.Run("service", "upgrade")
	m.keys("C-]", "n", "no", "Enter")
	m.await("Delete? no")
	in.AwaitState(agents[1], "idle")

	m.keys("C-]", "s", "g")
	m.await("1\n2\n3\n")
	m.keys("q")
	m.await("Delete? no")
	m.run("resize-window", "-x", "61", "-y", "15")
	awaitTerminalSize(t, in, agents[1], "14 61")
	m.keys("C-]", "d")
	m.awaitRestored("status 0.")
	if now, copied := m.format("#{pane_title}"), m.run("list-buffers"); now != title || copied != "" {
		t.Errorf("a program set the outer title to %q, or its clipboard to %q", now, copied)
	}
}

func TestAttachRunsNeovim(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Home+"/file", "one 漢字 two\nRED\nlast\n", 0o600)
	id := in.Open("--", "nvim", "--clean", "-c", "set termguicolors mouse=a autoindent | hi Red guifg=#fe0102 | match Red /RED/", "file")
	m := newTmux(t, in, 60, 16)
	m.attach(fmt.Sprint(id))
	m.await("one 漢字 two")
	m.await("38;2;254;1;2m", "-e")
	m.keys("ft")
	m.awaitFormat("#{cursor_x},#{cursor_y},#{cursor_flag}", "9,0,1")
	m.keys("-l", "\x1b[<0;2;3M\x1b[<0;2;3m")
	m.awaitFormat("#{cursor_x},#{cursor_y}", "1,2")
	m.keys("x", "Up", "o", "é")
	m.await("é")
	m.run("set-buffer", "\n  indented\nnot indented", ";", "paste-buffer", "-p")
	m.await("not indented")
	m.keys("Escape")
	m.awaitFormat("#{cursor_x},#{cursor_y}", "11,4")
	m.keys(":wq", "Enter")
	in.AwaitState(id, "exited")
	if text, _ := os.ReadFile(in.Home + "/file"); string(text) != "one 漢字 two\nRED\né\n  indented\nnot indented\nlst\n" {
		t.Errorf("Neovim wrote %q", text)
	}
	m.await("exit 0")
}

func TestAttachLeavesTheTerminalAsFound(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	id := in.Open("--", "sh", "-c", `printf '\033[?1003h\033[?1h\033=\033[?25lready'; exec cat`)
	m := newTmux(t, in, 100, 12)
	attach := func() int {
		pid := m.attach(fmt.Sprint(id))
		m.awaitFormat("#{mouse_all_flag}#{cursor_flag}", "10")
		return pid
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		_ = syscall.Kill(attach(), signal)
		m.awaitRestored(signal.String())
	}

	_ = syscall.Kill(attach(), syscall.SIGTSTP)
	m.awaitRestored("Stopped")
	testbed.Await(t, "the focus while suspended", false, func() bool { return in.Session(id).Focused })
	m.keys("bg; echo got $((6*7))", "Enter")
	m.awaitRestored("got 42")
	m.keys("fg", "Enter")
	m.await("ready")
	m.keys("again")
	m.await("readyagain")

	service := in.ServicePid()
	if service == 0 {
		t.Fatal("no service answers")
	}
	_ = syscall.Kill(service, syscall.SIGKILL)
	m.awaitRestored("detached: ")
}

func TestAttachCropsWhatAWindowShows(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Type("seq 200; stty size >size; echo written\n")
	d.AwaitText(id, "written\n$")
	text, _ := os.ReadFile(d.Home + "/size")
	size := strings.TrimSpace(string(text))
	m := newTmux(t, d.Instance, 40, 10)
	m.attach(fmt.Sprint(id))
	m.keys("echo $((6*7))", "Enter")
	m.await("42\n$")
	m.await("cropped")
	awaitTerminalSize(t, d.Instance, id, size)
	m.keys("C-]", "r")
	awaitTerminalSize(t, d.Instance, id, "9 40")
	m.keys("C-]", "d")
	awaitTerminalSize(t, d.Instance, id, size)
}

func TestAttachRefusesLoops(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	a, b := in.Open("--size", "200x24"), in.Open("--size", "200x24")
	for i, how := range []string{
		"env -u BORINGTERMINAL_SESSION boringterminal attach %d",
		// As at the far end of an ssh, with another terminal and no variable to tell by.
		"env -u BORINGTERMINAL_SESSION script -qec 'boringterminal attach %d' /dev/null",
	} {
		in.Send(a, "clear; "+fmt.Sprintf(how, a)+fmt.Sprintf("; echo try %d: $?", i))
		in.AwaitText(a, fmt.Sprintf("cannot be attached to itself; attach from another terminal\ntry %d: 1", i))
	}

	in.Send(a, fmt.Sprint("boringterminal attach ", b))
	testbed.Eventually(t, "the first attach", func() bool { return len(in.Session(a).Records) > 0 })
	in.Send(b, fmt.Sprint("boringterminal attach ", a))
	in.AwaitText(b, fmt.Sprintf("session %d shows this one", a))
}

func TestAttachSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	if r := in.Try("attach"); r.Code != 1 || !strings.Contains(r.Stderr, "needs a terminal") {
		t.Errorf("without a terminal: %+v", r)
	}
	if r := in.Try("attach", "--prefix", "a"); r.Code != 2 || !strings.Contains(r.Stderr, "cannot be the prefix") {
		t.Errorf("with a letter for a prefix: %+v", r)
	}
	in.Open()
	m := newTmux(t, in, 100, 12)
	m.keys("boringterminal attach 99", "Enter")
	m.awaitRestored("there is no session 99")
}

func TestAttachShowsAHostsSession(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{}).add()
	b.open("sh", "-c", `printf '\033]7501;state=blocked:kind=permission\033\\Go on? '; read answer; echo "got $answer"; read rest`)
	m := newTmux(t, near, 60, 12)
	m.attach("")
	m.await("● 2 [box]")
	m.keys("2", "Enter")
	m.await("Go on?")

	b.cut()
	b.drop()
	m.await("unreachable")
	m.keys("n")
	m.await("box is unreachable, so that was not sent")
	b.mend()
	m.keys("C-]", "i")
	m.await("connected")
	m.keys("Escape")
	m.await("Go on?")
	m.keys("y", "Enter")
	m.await("got y\n")
}
