package session

import (
	"os"
	"sync"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/config"
	"boringterminal/internal/pty"
	"boringterminal/internal/safetext"
	"boringterminal/internal/version"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/graphics/localfiles"
	"boringterminal/internal/wire"
)

// Settings are what the config and the window ask of every session. They can be compared with ==.
type Settings struct {
	Scrollback  int
	Checksums   bool
	LongCommand time.Duration
	Theme       wire.Theme
}

// SettingsFrom returns the config's settings, with a guess at the theme for until a window says.
func SettingsFrom(c config.Config) Settings {
	colors := c.Colors(true)
	return Settings{c.Scrollback, c.ScreenChecksums, c.LongCommand, wire.Theme{Palette: colors.Palette, Dark: colors.Dark}}
}

// Size is a terminal's size in cells, and a cell's in pixels.
type Size struct {
	Cols       int `json:"cols"`
	Rows       int `json:"rows"`
	CellWidth  int `json:"cell_width"`
	CellHeight int `json:"cell_height"`
}

// DefaultSize is for sessions that no window has sized.
var DefaultSize = Size{Cols: 80, Rows: 24, CellWidth: 8, CellHeight: 16}

// maxCell is above the largest font on the densest display, in pixels.
const maxCell = 1024

// Clamped returns the nearest size that a terminal can have. An unknown cell size becomes the default.
func (z Size) Clamped() Size {
	if z.CellWidth <= 0 || z.CellHeight <= 0 {
		z.CellWidth, z.CellHeight = DefaultSize.CellWidth, DefaultSize.CellHeight
	}
	return Size{min(max(z.Cols, vt.MinCols), vt.MaxCols), min(max(z.Rows, 1), vt.MaxRows), min(z.CellWidth, maxCell), min(z.CellHeight, maxCell)}
}

func (z Size) pty() pty.Size {
	return pty.Size{Cols: z.Cols, Rows: z.Rows, Width: z.Cols * z.CellWidth, Height: z.Rows * z.CellHeight}
}

// A core is a terminal and the attention that follows it: a session with no process and no window.
// It is the terminal's vt.Listener.
type core struct {
	term     *vt.Terminal
	tracker  attention.Tracker
	settings *Settings
	// now is when the output being parsed came. One read can hold 65,536 bells.
	now time.Time
	// reported says that there have been OSC 7501 reports since it was last cleared.
	reported bool
	// live is the session that this is the core of, or nil in a replay.
	live *Session
}

var hostname = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	return name
})

func newCore(size Size, settings *Settings, live *Session) *core {
	c := &core{settings: settings, live: live}
	c.term = vt.New(size.Cols, size.Rows, c.options())
	c.term.SetCellSize(size.CellWidth, size.CellHeight)
	c.configure(settings)
	return c
}

func (c *core) options() vt.Options {
	options := vt.Options{Scrollback: c.settings.Scrollback, Checksums: c.settings.Checksums, Version: version.String(), Hostname: hostname(), Listener: c}
	if c.live != nil {
		options.Files, options.Now = localfiles.Files{}, time.Now
	}
	return options
}

func (c *core) configure(settings *Settings) {
	c.settings, c.tracker.LongCommand = settings, settings.LongCommand
	c.term.SetOptions(c.options())
	c.term.SetTheme(settings.Theme.Palette, settings.Theme.Dark)
}

// write parses output and returns the replies, which are valid until the terminal is next used.
func (c *core) write(output []byte) []byte {
	c.now = time.Now()
	_, _ = c.term.Write(output) // it never fails
	return c.term.TakeReplies()
}

func (c *core) setFocused(focused bool) {
	c.tracker.SetFocused(focused)
	c.term.SetFocused(focused)
}

// say prints a line of our own, faint so as not to pass for a program's.
func (c *core) say(text string) { c.write([]byte("\x1b[2m[" + safetext.Escape(text) + "]\x1b[m\r\n")) }

func (c *core) attended() {
	if c.live != nil {
		c.live.attended()
	}
}

func (c *core) Bell() {
	c.tracker.Bell(c.now)
	c.attended()
}

func (c *core) Notify(message string) {
	c.tracker.Notify(message, c.now)
	c.attended()
}

func (c *core) Progress(state, percent int) {
	c.tracker.Progress(state, percent, c.now)
	c.attended()
}

func (c *core) Report(body []byte) {
	if c.tracker.Report(body, c.now) {
		c.reported = true
		c.attended()
	}
}

func (c *core) Prompt() {
	c.tracker.Prompt()
	c.attended()
}

func (c *core) CommandStart(commandLine string) {
	if c.live != nil { // no look may have come since the prompt
		c.live.IdleTitle = c.term.Title()
	}
	c.tracker.CommandStart(commandLine, c.now)
	c.attended()
}

func (c *core) CommandEnd(code int, hasCode bool) {
	c.tracker.CommandEnd(code, hasCode, c.now)
	c.attended()
}

func (c *core) Reset() {
	c.tracker.Reset()
	c.attended()
}

func (c *core) Clipboard(text string, primary bool) {
	if s := c.live; s != nil {
		s.host.Clipboard(wire.Clipboard{ID: s.id, Text: text, Primary: primary})
	}
}

func (c *core) FrameDone() {
	if c.live != nil {
		c.live.frameDone()
	}
}
