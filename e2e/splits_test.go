//go:build linux

package e2e

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestSplitTree(t *testing.T) {
	d := newDesk(t)
	editor := d.script("editor", "")
	server := d.Open("--beside", fmt.Sprint(editor), "--title", "server", "--", "cat")
	logs := d.script("logs", printRed)
	d.launch()
	d.awaitSize(server, "the right half", func(s image.Point) bool { return s.X < cols/2 && s.Y == rows })

	d.win.Drag(middle(sidebarRow(2)), d.at(60, rows-2))
	d.awaitSize(logs, "the lower right quarter", func(s image.Point) bool { return s.X < cols/2 && s.Y < rows/2 })

	d.win.Key("ctrl+alt+Right", "ctrl+alt+Down")
	d.awaitFocus(logs)
	if box := d.awaitColour(red); box.Min.X < d.at(cols/2, 0).X || box.Min.Y < d.at(0, rows/2-1).Y {
		t.Errorf("the dropped session shows at %v", box)
	}
	d.win.Key("ctrl+super+Left")
	d.awaitTitles("logs server editor")
	d.awaitSize(logs, "the left half", func(s image.Point) bool { return s.Y == rows })

	divider := image.Pt(d.at(60, 0).X, d.win.Bounds().Dy()/2)
	d.win.Drag(divider, d.at(60, 5))
	d.awaitSize(server, "the divider to move up", func(s image.Point) bool { return s.Y <= 5 })
	d.win.Key("ctrl+alt+equal")
	d.awaitSize(server, "even panes", func(s image.Point) bool { return s.Y == rows/2-1 })

	d.win.Key("ctrl+shift+s", "x")
	d.AwaitText(logs+1, "x")
	d.awaitTitles("logs ~ server editor")

	d.win.Resize(420, 300)
	d.win.Key("ctrl+shift+Return")
	d.awaitSize(logs+1, "the sidebar to give way", func(s image.Point) bool { return s.X == (420-20)/d.cell.X })
}

func TestAnsweringFromTheInbox(t *testing.T) {
	d := newDesk(t)
	home := d.script("home", "")
	var asking []int
	for i := range 3 {
		id := d.Open("--size", "60x40", "--", "sh", "-c", fmt.Sprintf(`seq 50; %s; boringterminal status blocked --msg 'Approve %d?'
			read answer; echo "got $answer"; boringterminal status working; exec cat`, printRed, i))
		d.AwaitState(id, "needs-you")
		asking = append(asking, id)
	}
	d.launch()

	d.win.Key("ctrl+shift+j")
	d.awaitColour(red) // on the last of more rows than the preview has
	d.win.Key("Tab")
	if s := d.Session(asking[0]); s.Reason == nil || s.Focused || d.size(s.ID) != image.Pt(60, 40) {
		t.Errorf("the preview left the session as %+v, of %v cells", s, d.size(s.ID))
	}
	for _, id := range asking {
		// Keys that come before the question can have been read are refused, so repeat them after a pause.
		testbed.Eventually(t, "the answer", func() bool {
			d.display.Xdotool("sleep", "0.6")
			if strings.Contains(d.Text(id), "got") {
				return true
			}
			d.win.Type("y\n")
			return strings.Contains(d.Text(id), "y")
		})
		d.AwaitText(id, "got y\n")
		d.AwaitState(id, "working")
	}
	d.awaitCard(false)
	d.awaitFocus(home)
	if text := d.Text(home); strings.TrimSpace(text) != "" {
		t.Errorf("the session behind the inbox got %q", text)
	}
}

func TestARuleMarksWhereReadingStopped(t *testing.T) {
	d := newDesk(t)
	agent := d.script("agent", printRed+"; echo; read x; seq 100")
	other := d.script("other", "")
	d.launch()
	d.awaitColour(red)
	d.win.Key("alt+2")
	d.awaitFocus(other)
	d.Send(agent, "")
	d.AwaitText(agent, "100")
	d.win.Key("alt+1")
	d.awaitFocus(agent)

	d.win.Key("ctrl+shift+y")
	read := d.awaitColour(red)
	blank := image.Rect(d.at(40, 0).X, read.Max.Y, d.at(41, 0).X, read.Max.Y+3*d.cell.Y)
	rule := blank.Dx()*blank.Dy() - d.win.Screenshot().Crop(blank).Count(rgba(dark.Palette.Background))
	if rule != blank.Dx() {
		t.Errorf("%d pixels below the last line read are not background, want a line of %d", rule, blank.Dx())
	}
}

func TestClosingAsksAboutAStoppedJob(t *testing.T) {
	d := newDesk(t)
	id := d.shell()
	d.win.Type("sleep 600\n")
	d.AwaitState(id, "working")
	d.win.Key("ctrl+z")
	testbed.Eventually(t, "the job to be listed", func() bool { return strings.Contains(d.Run("list", "--json"), `"jobs":["sleep`) })
	d.win.Key("ctrl+shift+w")
	d.awaitCard(true)
	d.win.Key("Return")
	d.awaitTitles("")
}
