//go:build linux

package e2e

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/testbed"
)

func TestBellGivesADotAndABadge(t *testing.T) {
	d := newDesk(t)
	first := d.shell()
	second := d.script("other", "echo ready")
	d.AwaitText(second, "ready")

	d.win.Type(`printf '\a'; echo $((6*7))` + "\n")
	d.AwaitText(first, "42")
	d.Send(second, "\a")
	d.AwaitState(second, "needs-you")
	d.awaitMark(1, "a dot")
	d.awaitBadge(1)
	testbed.Await(t, "the title, with no dock", "(1) "+d.Session(first).Title, d.win.Title)
	if s := d.Session(first); s.Reason != nil || d.mark(0) != "nothing" {
		t.Fatalf("the focused session got %s, reason %+v", d.mark(0), s.Reason)
	}

	d.win.Key("ctrl+shift+b")
	d.awaitSize(first, "the terminal to take the sidebar's room", func(s image.Point) bool { return s.X > cols })
	testbed.Eventually(t, "a small dot in the corner", func() bool {
		count, box := d.win.Screenshot().Find(testbed.Orange)
		return count > 0 && box.In(image.Rect(0, 0, 10, 30))
	})
	d.win.Key("ctrl+shift+b")
	d.awaitMark(1, "a dot")

	d.win.Click(middle(sidebarRow(1)))
	d.awaitFocus(second)
	d.awaitMark(1, "nothing")
	d.awaitBadge(0)
	testbed.Await(t, "the window's title", "other", d.win.Title)

	d.display.Unfocus()
	d.awaitFocus(0)
	d.Send(second, "\a")
	d.awaitMark(1, "a dot")
	d.awaitBadge(1)
	d.win.Focus()
	d.awaitMark(1, "nothing")
	d.awaitBadge(0)
}

func TestSessionShortcuts(t *testing.T) {
	d := newDesk(t)
	first := d.shell()
	d.win.Type("mkdir 'a b' && cd 'a b'\n")
	testbed.Await(t, "the folder", d.Home+"/a b", func() string { return d.Session(first).Cwd })

	// What is typed straight after the shortcut belongs to the new session.
	d.win.Key("ctrl+shift+t", "p", "w", "d", "Return")
	second := first + 1
	d.awaitFocus(second)
	d.AwaitText(second, d.Home+"/a b")
	if text := d.Text(first); strings.Contains(text, "pwd") {
		t.Errorf("keys reached the old session:\n%s", text)
	}
	d.win.Key("super+t")
	third := second + 1
	d.awaitFocus(third)
	for _, step := range []struct {
		key  string
		want int
	}{
		{"alt+1", first}, {"super+2", second}, {"ctrl+Next", third}, {"ctrl+Next", first},
		{"ctrl+Prior", third}, {"super+shift+bracketleft", second}, {"ctrl+shift+l", third},
	} {
		d.win.Key(step.key)
		d.awaitFocus(step.want)
	}

	d.win.Type("sleep 600\n")
	testbed.Await(t, "the title", "sleep", func() string { return d.Session(third).Title })
	d.win.Key("ctrl+shift+w")
	d.awaitCard(true)
	d.win.Key("Escape")
	d.awaitCard(false)
	if d.Session(third).ID == 0 {
		t.Fatal("Escape closed the session")
	}
	d.win.Key("ctrl+shift+w", "Return")
	d.awaitFocus(second)

	d.win.Key("ctrl+shift+w")
	d.awaitFocus(first)
	d.win.Type("exit 3\n")
	d.AwaitState(first, "exited")
	d.win.Key("ctrl+shift+w")
	if code := d.win.Wait(); code != 0 || len(d.List()) != 0 {
		t.Errorf("after the last session closed: exit %d, sessions %v", code, d.List())
	}
}

func TestSecondLaunchHandsOver(t *testing.T) {
	d := newDesk(t)
	first := d.shell()
	d.Run("-e", "sh", "-c", "echo handed; exec cat")
	d.awaitFocus(first + 1)
	d.AwaitText(first+1, "handed")

	d.display.Unfocus()
	d.awaitFocus(0)
	d.Run()
	d.awaitFocus(first + 1)
	if list := d.List(); len(list) != 2 {
		t.Errorf("a plain second launch left %d sessions, want 2", len(list))
	}
}

func TestLaunchingOnANewSessionKeepsTheOldOnesDot(t *testing.T) {
	d := newDesk(t)
	waiting := d.script("waiting", `printf '\a'`)
	d.AwaitState(waiting, "needs-you")
	if id := d.launch("--cwd", d.Home); id == waiting {
		t.Fatal("--cwd made no new session")
	}
	d.awaitMark(0, "a dot")
	d.awaitBadge(1)
}

func TestFirstShellStartsWhereTheWindowWasLaunched(t *testing.T) {
	d := newDesk(t)
	d.Setenv("DISPLAY", d.display.Name)
	launch := d.Command()
	launch.Dir = d.Bin
	d.display.Window(testbed.Start(t, launch))
	if cwd := d.Focused().Cwd; cwd != d.Bin {
		t.Errorf("the shell is in %s, want %s", cwd, d.Bin)
	}
}

func TestSizeIsExactAtEachScale(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	var widths []int
	for _, scale := range []float64{1, 1.25, 2} {
		display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: 1600, Height: 1000, Scale: scale})
		win := in.Launch(display, "--size", "57x13", "-e", "sh", "-c", "stty size; exec cat")
		in.AwaitText(in.Focused().ID, "13 57")
		widths = append(widths, win.Bounds().Dx())
		win.Close()
		if code := win.Wait(); code != 0 {
			t.Fatalf("closing the window: exit %d: %s", code, win.Log())
		}
	}
	if widths[1] <= widths[0] || widths[2] < widths[0]*19/10 {
		t.Errorf("widths at scales 1, 1.25 and 2 are %v", widths)
	}
}

func TestLaunchErrorsAreOneLine(t *testing.T) {
	d := newDesk(t)
	refused := func(want string, args ...string) {
		t.Helper()
		r := d.Try(args...)
		if r.Code != 1 || strings.Count(r.Stderr, "\n") != 1 || !strings.Contains(r.Stderr, want) {
			t.Errorf("want exit 1 and one line with %q; got exit %d and %q", want, r.Code, r.Stderr)
		}
	}
	refused("no display", "-e", "touch", "ran")
	d.Setenv("DISPLAY", d.display.Name)
	refused("no-such-command", "-e", "no-such-command")
	refused("/no/such/folder", "--cwd", "/no/such/folder")
	d.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
	d.Setenv("BORINGTERMINAL_RENDERER", "gpu")
	refused("no OpenGL 4.1", "-e", "touch", "ran")
	if _, err := os.Stat(d.Home + "/ran"); err == nil || len(d.List()) != 0 {
		t.Errorf("a launch that failed ran its command, or left sessions: %v", d.List())
	}
}

func TestFiftyKillsOfTheWindowLoseNothing(t *testing.T) {
	d := newDesk(t)
	waiting := d.script("waiting", `boringterminal status blocked --msg 'Approve?'`)
	d.AwaitState(waiting, "needs-you")
	id := d.launch("-e", "sh", "-c", "stty -echo; "+printRed+"; echo; exec cat")
	d.awaitColour(red)
	pid, service := d.Session(id).Pid, d.ServicePid()

	var want strings.Builder
	for i := range 50 {
		line := fmt.Sprintf("line %d\n", i)
		want.WriteString(line)
		d.win.Type(line)
		d.AwaitText(id, line)
		d.kill()
		if got := d.launch(); got != id {
			t.Fatalf("window %d opened on session %d, want %d", i, got, id)
		}
	}
	if text := d.Text(id); strings.TrimSpace(text) != strings.TrimSpace(want.String()) {
		t.Errorf("the session holds:\n%s", text)
	}
	if d.Session(id).Pid != pid || d.ServicePid() != service {
		t.Error("the process or the service was replaced")
	}
	d.awaitMark(0, "a dot")
	d.awaitBadge(1)
	d.win.Key("ctrl+shift+Home")
	d.awaitColour(red)
}

func TestWindowReconnects(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Key("ctrl+shift+d")
	d.awaitFocus(id + 1)
	d.Run("rename", fmt.Sprint(id+1), "kept")
	half, pid := d.size(id+1), d.Session(id+1).Pid

	d.Run("service", "upgrade")
	d.win.Type(printRed + "; read\n")
	d.awaitColour(red)
	d.awaitCard(false)
	if d.Session(id+1).Pid != pid {
		t.Fatal("the upgrade replaced the shell")
	}

	testbed.Eventually(t, "the name and the pair to be saved", func() bool { return d.saved("kept") })
	old := d.ServicePid()
	if err := syscall.Kill(old, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	d.awaitCard(true)
	testbed.Eventually(t, "a new service", func() bool { now := d.ServicePid(); return now != 0 && now != old })
	d.awaitFocus(id + 1)
	d.win.Type("echo $((6*7))\n")
	d.AwaitText(id+1, "42")
	if s := d.Session(id + 1); s.Title != "kept" || d.size(s.ID) != half {
		t.Errorf("restored as %q of %v cells, want kept and %v", s.Title, d.size(s.ID), half)
	}

	d.Run("service", "stop", "--force")
	if code := d.win.Wait(); code != 0 {
		t.Errorf("after service stop the window exited with %d: %s", code, d.win.Log())
	}
}

// saved reports whether any of the instance's files holds text.
func (d *desk) saved(text string) (found bool) {
	_ = filepath.WalkDir(d.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !strings.Contains(entry.Name(), "tmp") {
			data, _ := os.ReadFile(path)
			found = found || strings.Contains(string(data), `"`+text+`"`)
		}
		return nil
	})
	return found
}

func TestResumeByKeyAfterTheServiceIsKilled(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Type(`sh -c 'boringterminal resume-with -- touch resumed-marker; sleep 600'` + "\n")
	testbed.Eventually(t, "the command to be saved", func() bool { return d.saved("touch") })
	if err := syscall.Kill(d.ServicePid(), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	testbed.Eventually(t, "the offer", func() bool { return strings.Contains(d.Try("list", "--json").Stdout, `"resumable":true`) })
	d.awaitFocus(id)
	ran := func() bool { _, err := os.Stat(d.Home + "/resumed-marker"); return err == nil }
	if ran() {
		t.Fatal("the command ran unasked")
	}
	d.win.Key("ctrl+alt+shift+r")
	testbed.Eventually(t, "the command to run", ran)
}
