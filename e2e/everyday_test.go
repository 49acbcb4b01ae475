//go:build linux

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"boringterminal/internal/sidebar"
	"boringterminal/internal/testbed"
)

func TestShellsNeedNoSetUp(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish"} {
		t.Run(shell, func(t *testing.T) {
			d := newDesk(t)
			d.WriteConfig("shell = " + shell + "\n")
			testbed.WriteFile(t, d.Home+"/.config/fish/config.fish", "set fish_greeting\nfunction fish_prompt; printf '$ '; end\n", 0o600)
			// Without these, fish starts a long job that makes completions from every manual page.
			testbed.WriteFile(t, d.Home+"/.local/share/fish/generated_completions/none", "", 0o600)
			testbed.WriteFile(t, d.Home+"/.cache/fish/generated_completions/none", "", 0o600)
			testbed.WriteFile(t, d.Home+"/src/.git/HEAD", "ref: refs/heads/topic\n", 0o600)
			testbed.WriteFile(t, d.Bin+"/marked", "#!/bin/sh\n"+printRed+"; seq 40; echo printed\n", 0o700)
			testbed.WriteFile(t, d.Bin+"/build", "#!/bin/sh\necho building; read x; exit 2\n", 0o700)
			id := d.shell()
			run := func(line, prints string) {
				t.Helper()
				d.win.Type(line + "\n")
				d.AwaitText(id, prints)
				d.AwaitState(id, "idle")
			}

			run("cd src; marked", "printed")
			testbed.Await(t, "the folder", d.Home+"/src", func() string { return d.Session(id).Cwd })
			run("seq 701 703", "702")
			d.win.Key("ctrl+alt+shift+c")
			testbed.Await(t, "the last output", "701\n702\n703", func() string { return strings.TrimSpace(d.display.Selection("clipboard")) })

			d.awaitNoColour(red)
			d.win.Key("ctrl+shift+Up", "ctrl+shift+Up")
			d.awaitColour(red)
			d.win.Key("ctrl+shift+Down")
			d.awaitNoColour(red)

			d.win.Key("ctrl+shift+k")
			testbed.Await(t, "the text after clearing", "$", func() string { return strings.TrimSpace(d.Text(id)) })

			d.win.Type("build\n")
			d.AwaitText(id, "building")
			d.AwaitState(id, "working")
			d.win.Key("ctrl+shift+t")
			d.awaitFocus(id + 1)
			if cwd := d.Session(id + 1).Cwd; cwd != d.Home+"/src" {
				t.Errorf("the new session is in %s", cwd)
			}
			d.Send(id, "")
			d.awaitMark(0, "a dot")
			if r := d.Session(id).Reason; r.Source != "command" || r.Message != "build: exit 2" {
				t.Errorf("the reason is %+v", r)
			}
		})
	}
}

func TestRows(t *testing.T) {
	d := newDesk(t)
	a, b, c := d.script("a", ""), d.script("b", ""), d.script("c", `boringterminal status blocked --msg 'Approve?'`)
	d.launch()
	d.awaitMark(2, "a dot")

	d.win.Drag(middle(sidebarRow(2)), sidebarRow(0).Min.Add(image.Pt(100, 4)))
	d.awaitTitles("c a b")
	d.awaitMark(0, "a dot") // dragging is not looking
	d.win.Key("alt+1", "alt+2")
	d.awaitFocus(a)
	d.awaitMark(0, "a ring")
	d.awaitBadge(0)

	d.win.Key("ctrl+shift+Next", "ctrl+shift+r")
	d.win.Type("api\n")
	d.awaitTitles("c b api")

	d.win.Move(middle(sidebarRow(1)), "click", "3")
	d.win.Key("Down", "Down", "Return") // Mark as Unread
	d.awaitMark(1, "a dot")
	d.AwaitState(b, "needs-you")

	// A collapsed group of b and api shows b's dot on its header.
	d.win.Key("ctrl+alt+shift+n")
	d.win.Type("Backend\n")
	d.win.Move(middle(sidebarRow(1)), "click", "3")
	d.win.Key("Down", "Down", "Down", "Down", "Return") // Move to “Backend”
	d.awaitTitles("c api b")
	d.win.Key("ctrl+shift+e")
	d.awaitMark(1, "a dot")
	d.win.Drag(image.Pt(sidebar.DefaultWidth, 300), image.Pt(sidebar.DefaultWidth+80, 300))
	d.awaitSize(a, "the terminal to give room to the sidebar", func(s image.Point) bool { return s.X == cols-(80+d.cell.X-1)/d.cell.X })

	d.win.Key("ctrl+shift+q")
	d.win.Wait()
	d.launch()
	d.awaitFocus(a)
	d.awaitMark(0, "a ring")
	d.awaitMark(1, "a dot")
	if got, want := d.win.Bounds().Dx(), sidebar.DefaultWidth+80+20+cols*d.cell.X; got != want {
		t.Errorf("with the wider sidebar the window is %d wide, want %d", got, want)
	}

	d.win.Click(image.Pt(sidebar.DefaultWidth+80-23, middle(sidebarRow(0)).Y)) // c's close target
	d.win.Key("Return")
	d.awaitTitles("api b")
	d.win.Click(image.Pt(60, d.win.Bounds().Dy()-22)) // New Session
	d.awaitFocus(c + 1)
}

func TestInbox(t *testing.T) {
	d := newDesk(t)
	home := d.script("home", "")
	bell := d.script("bell", `printf '\a'`)
	d.AwaitState(bell, "needs-you")
	older := d.script("older", `boringterminal status blocked --msg 'Approve eu-west?'`)
	d.AwaitState(older, "needs-you")
	newer := d.script("newer", `boringterminal status blocked --msg 'Which branch?'`)
	d.AwaitState(newer, "needs-you")
	d.launch()

	for _, want := range []int{older, newer, bell, older} { // the last is a ring by then
		d.win.Key("ctrl+alt+shift+j")
		d.awaitFocus(want)
		testbed.Eventually(t, "the window to learn that it was seen", func() bool { return d.mark(want-home) != "a dot" })
		d.win.Key("ctrl+shift+l")
		d.awaitFocus(home)
	}

	d.win.Key("ctrl+shift+j")
	d.awaitCard(true)
	d.win.Key("Down", "Return")
	d.awaitFocus(newer)
	d.awaitCard(false)
	d.win.Key("ctrl+shift+j")
	d.win.Type("apr euw\n")
	d.awaitFocus(older)
}

func TestSearch(t *testing.T) {
	d := newDesk(t)
	first := d.script("first", `printf 'a Needle '; `+printRed+`; seq 100; printf '%77sneedle\n' ''`)
	d.script("none", "")
	third := d.script("third", "echo a needle too")
	d.launch()
	d.AwaitText(first, "needle")
	d.AwaitText(third, "needle")

	d.win.Key("ctrl+shift+f")
	d.win.Type("needle")
	testbed.Eventually(t, "the match across the wrap", func() bool {
		_, box := d.win.Screenshot().Find(rgba(dark.CurrentMatch))
		return box.Dx() == cols*d.cell.X && box.Dy() == 2*d.cell.Y
	})
	d.win.Key("ctrl+shift+g")
	d.awaitColour(red)
	d.win.Key("ctrl+alt+shift+g")
	d.awaitNoColour(red)

	short := d.win.Screenshot().Count(rgba(dark.Panel))
	d.win.Key("Tab")
	testbed.Eventually(t, "the list of sessions", func() bool { return d.win.Screenshot().Count(rgba(dark.Panel)) > short+5000 })
	d.win.Key("Down")
	d.awaitFocus(third)
	d.awaitColour(rgba(dark.CurrentMatch))
	d.win.Key("Escape")
	d.awaitNoColour(rgba(dark.CurrentMatch))
	if text := d.Text(first); strings.Count(text, "needle") != 1 {
		t.Errorf("the query was typed in the session:\n%s", text)
	}
}

func TestPairs(t *testing.T) {
	d := newDesk(t)
	left := d.launch("-e", "cat")
	d.win.Key("ctrl+shift+d")
	right := left + 1
	d.awaitFocus(right)
	isHalf := func(s image.Point) bool { return s.X < cols/2 && s.X > cols/2-4 && s.Y == rows }
	isWhole := func(s image.Point) bool { return s == image.Pt(cols, rows) }
	d.awaitSize(left, "the left half", isHalf)
	d.awaitSize(right, "the right half", isHalf)

	d.Send(left, "\a") // on screen, but without the keyboard
	d.awaitMark(0, "a dot")
	d.win.Key("ctrl+shift+bracketleft")
	d.awaitFocus(left)
	d.awaitMark(0, "nothing")
	d.win.Click(d.at(60, 10))
	d.awaitFocus(right)

	d.win.Key("ctrl+shift+Return")
	d.awaitSize(right, "the zoomed pane", isWhole)
	d.win.Key("ctrl+shift+Return")
	d.awaitSize(right, "the pane zoomed out", isHalf)

	d.win.Drag(d.at(cols/2, 5), d.at(cols/4, 5))
	d.awaitSize(left, "the divider to move", func(s image.Point) bool { return s.X <= cols/4 })
	narrow := d.size(left)
	d.kill()
	d.launch()
	d.awaitFocus(right)
	if size := d.size(left); size != narrow {
		t.Errorf("in a new window the left pane is %v, want %v", size, narrow)
	}
	d.win.Key("ctrl+alt+shift+d")
	d.awaitSize(left, "the left session on its own", isWhole)
	d.awaitSize(right, "the right session on its own", isWhole)
}

func TestZoomResizeAndHelp(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Key("ctrl+equal", "ctrl+equal")
	d.awaitSize(id, "bigger text", func(s image.Point) bool { return s.X < cols })
	d.win.Key("ctrl+0", "ctrl+minus", "ctrl+minus")
	d.awaitSize(id, "smaller text", func(s image.Point) bool { return s.X > cols })
	d.win.Key("ctrl+shift+0")

	size := d.win.Bounds().Size()
	d.win.Resize(40, 20)
	d.win.Key("ctrl+shift+slash")
	d.win.Resize(size.X+5*d.cell.X, size.Y-2*d.cell.Y)
	d.awaitCard(true)
	d.win.Key("Escape")
	d.awaitCard(false)
	d.win.Type("stty size\n")
	d.AwaitText(id, fmt.Sprint(rows-2, cols+5))
}

func TestConfigReloadsAndThemeFollowsTheSystem(t *testing.T) {
	d := newDesk(t)
	d.bus.SetDark(false)
	id := d.shell()
	awaitBackground := func(want color.RGBA) {
		t.Helper()
		at := d.at(2, 10)
		testbed.Await(t, "the background", want, func() color.RGBA { return d.win.Screenshot().RGBAAt(at.X, at.Y) })
	}
	awaitBackground(rgba(light.Palette.Background))
	d.bus.SetDark(true)
	awaitBackground(rgba(dark.Palette.Background))

	path := d.Dir + "/config"
	d.win.Key("ctrl+shift+comma")
	d.awaitOpened(path)
	if starter, err := os.ReadFile(path); err != nil || !strings.Contains(string(starter), "font-size") {
		t.Fatalf("no starter was written: %v", err)
	}

	saveByRename := func(text string) {
		testbed.WriteFile(t, path+"~", text, 0o600)
		if err := os.Rename(path+"~", path); err != nil {
			t.Fatal(err)
		}
	}
	saveByRename("font-sise = 9\r\nKEY_NEW_SESSION = \"f9\"\r\n")
	d.awaitCard(true)
	d.win.Key("F9")
	d.awaitFocus(id + 1)
	saveByRename("font-size = 20\n")
	d.awaitCard(false)
	d.awaitSize(id, "bigger text", func(s image.Point) bool { return s.X < cols })
	saveByRename("theme = light\nfont-family = DejaVu Sans Mono\n")
	awaitBackground(rgba(light.Palette.Background))
}
