//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// newManagedDesk has a window manager, and so frames, workspaces and maximising.
func newManagedDesk(t *testing.T) *desk {
	t.Parallel()
	d := &desk{Instance: testbed.NewInstance(t), t: t, display: testbed.NewDisplay(t, testbed.DisplayOptions{WindowManager: true})}
	d.Setenv("DISPLAY", d.display.Name)
	return d
}

// windows returns the X ids of the windows on show, by their titles.
func (d *desk) windows() map[string]string {
	ids, _ := d.display.Command("xdotool", "search", "--onlyvisible", "--class", "boringterminal").Output() // fails if there are none
	windows := map[string]string{}
	for id := range strings.FieldsSeq(string(ids)) {
		if title, err := d.display.Command("xdotool", "getwindowname", id).Output(); err == nil {
			windows[strings.TrimSpace(string(title))] = id
		}
	}
	return windows
}

func (d *desk) awaitWindows(want ...string) (windows map[string]string) {
	d.t.Helper()
	testbed.Eventually(d.t, fmt.Sprint("the windows ", want), func() bool {
		windows = d.windows()
		return len(windows) == len(want) && !slices.ContainsFunc(want, func(title string) bool { return windows[title] == "" })
	})
	return windows
}

func (d *desk) geometry(window string) string {
	_, where, _ := strings.Cut(d.display.Xdotool("getwindowgeometry", window), "\n")
	return where
}

func TestWindowsHaveTheirOwnSelectionsAndComeBack(t *testing.T) {
	d := newManagedDesk(t)
	one := d.script("one", "")
	d.launch()
	d.win.Key("ctrl+shift+n", "p", "w", "d", "Return")
	two := one + 1
	d.awaitFocus(two)
	d.AwaitText(two, d.Home)
	d.Run("rename", fmt.Sprint(two), "two")
	windows := d.awaitWindows("one", "two")
	if text := d.Text(one); strings.TrimSpace(text) != "" {
		t.Errorf("keys for the new window reached the old one: %q", text)
	}

	d.display.Xdotool("windowmove", windows["two"], "300", "200", "windowsize", windows["two"], "611", "333")
	d.win.Key("ctrl+shift+b")
	narrow := (611 - 20) / d.cell.X
	testbed.Await(t, "the second window's columns", narrow, func() int { return d.size(two).X })
	if got := d.size(one).X; got != cols {
		t.Errorf("the first window's session has %d columns", got)
	}
	place := d.geometry(windows["two"])

	d.Run("--new-window", "--title", "three")
	windows = d.awaitWindows("one", "two", "three")
	d.awaitFocus(two + 1)
	d.display.Xdotool("mousemove", "--window", windows["three"], "--", "200", "-10", "click", "--repeat", "2", "--delay", "30", "1") // maximises
	testbed.Eventually(t, "the window to be maximised", func() bool { return d.size(two+1).X > 120 })
	full := d.geometry(windows["three"])
	d.win.Key("ctrl+shift+q")
	d.win.Wait()

	testbed.Start(t, d.Command())
	windows = d.awaitWindows("one", "two", "three")
	d.awaitFocus(two + 1)
	testbed.Await(t, "the second window's place", place, func() string { return d.geometry(windows["two"]) })
	testbed.Await(t, "the maximised window's place", full, func() string { return d.geometry(windows["three"]) })
	testbed.Await(t, "the second window's columns", narrow, func() int { return d.size(two).X })

	d.display.Key("ctrl+alt+shift+w")
	d.awaitWindows("one", "two")
	if len(d.List()) != 3 {
		t.Errorf("closing a window left the sessions %v", d.List())
	}

	d.display.Xdotool("set_desktop", "1")
	d.awaitWindows()
	d.Run("--title", "four")
	d.awaitWindows("four")
}

func TestWaitServesAsAnEditor(t *testing.T) {
	d := newManagedDesk(t)
	home := d.script("home", "")
	wait := func(cmd *exec.Cmd, answer string, windows ...string) int {
		t.Helper()
		waiter := testbed.Start(t, cmd)
		d.awaitWindows(windows...)
		testbed.Eventually(t, "the editor to have the keyboard", func() bool { return d.Focused().Title == "editor" })
		d.display.Type(answer + "\n")
		return waiter.Wait()
	}
	editor := []string{"--title", "editor", "-e", "sh", "-c", `read status; exit "$status"`}

	// No window is open, and the one that opens outlives the wait.
	if code := wait(d.Command(append([]string{"--wait"}, editor...)...), "0", "editor"); code != 0 {
		t.Errorf("a clean exit gave %d", code)
	}
	d.awaitTitles("home")
	d.awaitFocus(home)

	// Under Debian's name it has a window of its own, which goes with it.
	debian := d.Command(editor...)
	debian.Args[0] = "/usr/bin/x-terminal-emulator"
	wait(debian, "0", "home", "editor")
	d.awaitWindows("home")

	if code := wait(d.Command(append([]string{"--wait"}, editor...)...), "7", "editor"); code != 7 {
		t.Errorf("exit 7 gave %d", code)
	}
	d.awaitTitles("home editor")

	d.Setenv("DISPLAY", "")
	d.Run("service", "stop", "--force")
	d.awaitWindows()
	r := d.Try("--wait", "-e", "touch", "ran")
	if _, err := os.Stat(d.Home + "/ran"); err == nil || r.Code != 1 || strings.Count(r.Stderr, "\n") != 1 || !strings.Contains(r.Stderr, "no display") {
		t.Errorf("without a display: exit %d and %q", r.Code, r.Stderr)
	}
}
