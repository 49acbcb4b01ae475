package session

import (
	"os"
	"sync"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/safetext"
	"boringterminal/internal/version"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// An observer hears what a core has made of output, from inside its write.
type observer interface {
	// attended follows each sequence that concerns attention.
	attended()
	// prompting and commandStarting come before the tracker has taken the mark.
	prompting()
	commandStarting()
	// commandEnded has the code of a command that has one.
	commandEnded(code int)
	resumeReported(body []byte)
	copied(text string, primary bool)
	frameDone()
}

// noObserver is for a core with no session.
type noObserver struct{}

func (noObserver) attended()             {}
func (noObserver) prompting()            {}
func (noObserver) commandStarting()      {}
func (noObserver) commandEnded(int)      {}
func (noObserver) resumeReported([]byte) {}
func (noObserver) copied(string, bool)   {}
func (noObserver) frameDone()            {}

// A core is a terminal and the attention that follows it: a session with no process and no window.
// It is the terminal's vt.Listener.
type core struct {
	term     *vt.Terminal
	tracker  attention.Tracker
	settings *Settings
	observer observer
	// resources are the terminal's options that no setting changes: its files, clock and image budget.
	resources vt.Options
	// now is when the output being parsed came. One read can hold 65,536 bells.
	now time.Time
	// reported says that there have been reports of status or progress since it was last cleared.
	reported bool
}

var hostname = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	return name
})

func newCore(size Size, settings *Settings, observer observer, resources vt.Options) *core {
	c := &core{observer: observer, resources: resources}
	c.renew(size, settings)
	return c
}

// renew gives the core a blank terminal and tracker. Those who point at the core need not know.
func (c *core) renew(size Size, settings *Settings) {
	*c = core{settings: settings, observer: c.observer, resources: c.resources}
	c.term = vt.New(size.Cols, size.Rows, c.options())
	c.term.SetCellSize(size.CellWidth, size.CellHeight)
	c.configure(settings)
}

func (c *core) options() vt.Options {
	options := c.resources
	options.Scrollback, options.Checksums, options.CharWidths = c.settings.Scrollback, c.settings.Checksums, c.settings.CharWidths
	options.Version, options.Hostname = version.String(), hostname()
	options.Listener, options.Resume = c, c.observer.resumeReported
	return options
}

func (c *core) configure(settings *Settings) {
	c.settings = settings
	c.setTracker(c.tracker)
	c.term.SetOptions(c.options())
	c.term.SetTheme(settings.Theme.Palette, settings.Theme.Dark)
}

// setTracker gives a tracker the settings, which it does not save.
func (c *core) setTracker(tracker attention.Tracker) {
	tracker.LongCommand, tracker.Silence = c.settings.LongCommand, c.settings.Silence
	c.tracker = tracker
}

// write parses output and returns the replies, which are valid until the terminal is next used.
func (c *core) write(output []byte) []byte {
	c.now = time.Now()
	_, _ = c.term.Write(output) // it never fails
	return c.term.TakeReplies()
}

func (c *core) setFocused(focused bool) {
	c.tracker.SetFocused(focused)
	c.tracker.ExpectRedraw(time.Now())
	c.term.SetFocused(focused)
}

// say prints a line of our own, faint so as not to pass for a program's.
func (c *core) say(text string) { c.write([]byte("\x1b[2m[" + safetext.Escape(text) + "]\x1b[m\r\n")) }

// betweenCommands reports whether a shell is at its prompt, and would have said so if it were not.
func (c *core) betweenCommands() bool { return c.tracker.AtPrompt() && c.tracker.MarksCommands() }

// cursorAfterText reports whether the cursor stands where a prompt would leave it.
func (c *core) cursorAfterText() bool {
	row, col, _, _ := c.term.Cursor()
	return col > 0 && c.term.Line(c.term.Top()+int64(row)).String() != ""
}

// holds reports whether the session is in a state, or is Blocked or Ready.
func (c *core) holds(state wire.State) bool {
	switch state {
	case wire.Blocked:
		return c.tracker.Blocked()
	case wire.Ready:
		return c.tracker.Ready()
	}
	return c.tracker.Summary().State == state
}

func (c *core) Bell() {
	c.tracker.Bell(c.now)
	c.observer.attended()
}

func (c *core) Notify(message string) {
	c.tracker.Notify(message, c.now)
	c.observer.attended()
}

func (c *core) Progress(state, percent int) {
	c.tracker.Progress(state, percent, c.now)
	c.reported = true
	c.observer.attended()
}

func (c *core) Report(body []byte) {
	if c.tracker.Report(body, c.now) {
		c.reported = true
		c.observer.attended()
	}
}

func (c *core) Prompt() {
	c.observer.prompting()
	c.tracker.Prompt()
	c.observer.attended()
}

func (c *core) CommandStart(commandLine string) {
	c.observer.commandStarting()
	c.tracker.CommandStart(commandLine, c.now)
	c.observer.attended()
}

func (c *core) CommandEnd(code int, hasCode bool) {
	c.tracker.CommandEnd(code, hasCode, c.now)
	if hasCode {
		c.observer.commandEnded(code)
	}
	c.observer.attended()
}

func (c *core) Reset() {
	c.tracker.Reset()
	c.observer.attended()
}

func (c *core) Clipboard(text string, primary bool) { c.observer.copied(text, primary) }

func (c *core) FrameDone() { c.observer.frameDone() }
