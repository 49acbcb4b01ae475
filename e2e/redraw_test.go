//go:build linux

package e2e

import (
	"image"
	"testing"

	"boringterminal/internal/testbed"
)

func TestHiddenAgentsRedrawOnlyRowsWhoseTextChanges(t *testing.T) {
	d := newDesk(t)
	d.launch(append([]string{"-e"}, program("keys")...)...)
	top := d.awaitColour(shades[0])
	other := d.script("", `printf '\033]2;the first title\a'`)
	var agents []int
	for range 10 {
		// A name that the user gave hides the titles that the program sets.
		agents = append(agents, d.Open(append([]string{"--title", "agent", "--"}, program("agent", "titles")...)...))
	}
	awaitFrames := func() {
		for _, id := range agents {
			screens := map[string]bool{}
			testbed.Eventually(t, "an agent to redraw five times", func() bool {
				screens[d.Text(id)] = true
				return len(screens) > 5
			})
		}
	}
	keys := 0
	catchUp := func() { // the echo of a key is drawn after all that came before it
		keys++
		d.win.Key("a")
		d.awaitColour(shades[keys%2])
	}
	awaitFrames()
	catchUp()
	redraws := d.win.WatchRedraws()
	expect := func(row image.Rectangle) {
		t.Helper()
		inRow := false
		for _, part := range redraws() {
			switch {
			case part.In(row):
				inRow = true
			case !part.Overlaps(top) || part.Dy() > 2*d.cell.Y:
				t.Errorf("%v was drawn, which is neither the echo at %v nor in %v", part, top, row)
			}
		}
		if !row.Empty() && !inRow {
			t.Errorf("nothing was drawn in %v", row)
		}
	}

	awaitFrames()
	catchUp()
	expect(image.Rectangle{})

	d.Send(other, "\x1b]2;a new title\a")
	testbed.Await(t, "the title", "a new title", func() string { return d.Session(other).Title })
	catchUp()
	expect(sidebarRow(1))
}
