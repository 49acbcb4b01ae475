// Package clipboard copies and reads text. What is copied has to come from the
// service, so a read straight after a copy waits for that, and finds the new text.
package clipboard

import (
	"fmt"
	"strings"

	"boringterminal/internal/kit"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A System has the clipboard.
type System interface {
	// Copy fails, and leaves the clipboard as it was, if the display cannot take that much.
	Copy(text string, primary bool) error
	// Clipboard calls done later, on the windows' goroutine, with the text to paste.
	// For an image that is the path of a file that holds it, and isPath is true.
	Clipboard(primary bool, done func(text string, isPath bool, err error))
}

// A Clipboard is shared by the windows. With primary, its methods concern X11's selection.
type Clipboard struct {
	system System
	roster *roster.Roster

	awaited int      // copies
	reads   []func() // that wait for them
}

// New returns the system's clipboard.
func New(system System, r *roster.Roster) *Clipboard { return &Clipboard{system: system, roster: r} }

// Copy reports a failure itself.
func (c *Clipboard) Copy(text string, primary bool) {
	c.roster.Notices.Report(c.system.Copy(text, primary))
}

// Read is [System.Clipboard], after the copies that are under way.
func (c *Clipboard) Read(primary bool, done func(text string, isPath bool, err error)) {
	if c.awaited == 0 {
		c.system.Clipboard(primary, done)
		return
	}
	c.reads = append(c.reads, func() { c.Read(primary, done) })
}

func (c *Clipboard) done() {
	c.awaited--
	reads := c.reads
	c.reads = nil
	for _, read := range reads {
		read()
	}
}

// Fetch has a session's view answer with text, for put to copy.
func (c *Clipboard) Fetch(v pane.Viewer, id wire.ID, op view.Op, put func(string)) {
	c.awaited++
	c.roster.Text(v, id, op, func(text string, err error) {
		defer c.done()
		if err != nil {
			c.roster.Notices.Report(err)
			return
		}
		put(text)
	})
}

// CopySelection leaves the clipboard alone if nothing is selected.
func (c *Clipboard) CopySelection(v pane.Viewer, id wire.ID, primary bool) {
	c.Fetch(v, id, view.SelectedText, func(text string) {
		if text != "" {
			c.Copy(text, primary)
		}
	})
}

// CopyLastOutput says how much it copied.
func (c *Clipboard) CopyLastOutput(v pane.Viewer, id wire.ID) {
	c.Fetch(v, id, view.LastOutputState, func(answer string) {
		text, cut := view.ParseOutput(answer)
		if text != "" {
			if err := c.system.Copy(text, false); err != nil {
				c.roster.Notices.Report(err)
				return
			}
		}
		switch {
		case text == "" && cut:
			c.roster.Notices.Notify("Nothing was copied: the last output has scrolled away")
		case text == "":
			c.roster.Notices.Notify("No command's output to copy")
		case cut:
			c.roster.Notices.Notify("Copied only the last " + CountLines(text) + ": the start has scrolled away")
		default:
			c.roster.Notices.Notify("Copied " + CountLines(text))
		}
	})
}

// CountLines says how many lines text has.
func CountLines(text string) string {
	if n := strings.Count(strings.TrimSuffix(text, "\n"), "\n"); n > 0 {
		return fmt.Sprintf("%d lines", n+1)
	}
	return "1 line"
}

// CopyAndSay is for a copy that leaves no selection to show what it took.
func (c *Clipboard) CopyAndSay(text string) {
	switch err := c.system.Copy(text, false); {
	case err != nil:
		c.roster.Notices.Report(err)
	case strings.Contains(strings.TrimSuffix(text, "\n"), "\n"):
		c.roster.Notices.Notify("Copied " + CountLines(text))
	default:
		c.roster.Notices.Notify("Copied “" + safetext.Cut(kit.Safe(strings.TrimSpace(text[:min(len(text), 1024)])), 60) + "”")
	}
}
