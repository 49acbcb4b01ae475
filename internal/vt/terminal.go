// Package vt is the terminal itself: a program's bytes go in, and a screen, a
// history, replies and semantic events come out. It does no I/O and has no
// clock. Where xterm and DEC's manuals differ, it follows xterm.
//
// Read write.go first. It takes the parser's sequences to the files that are
// named after them: esc, csi, osc and dcs.
package vt

import (
	"time"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
	"boringterminal/internal/vt/sgr"
)

// The limits of a terminal's size; others are moved inside them. A wide
// character needs two columns.
const (
	MinCols = 2
	MaxCols = 2000
	MaxRows = 1000
)

// Options are a Terminal's settings.
type Options struct {
	Scrollback int    // lines of history
	Version    string // reported by XTVERSION
	Hostname   string // this machine's, to judge OSC 7 by
	Checksums  bool   // answer DECRQCRA, which lets a program read the screen
	// CharWidths has mode 2027 off at first, so that each code point has a width of its own, as shells count.
	CharWidths bool
	Listener   Listener // may be nil
	// Resume, if set, is called as a Listener is, with the body of each OSC 7577.
	Resume func(body []byte)

	// For images: Files opens those that are sent by name, and Now meters the
	// work spent on them. Without Files such images are refused.
	Files graphics.Files
	Now   func() time.Time
	// Images, if set, bounds this terminal's images together with those of others.
	// It must stay the same for the terminal's life.
	Images graphics.Budget
}

// A Terminal is one emulated terminal. It is not safe for concurrent use.
type Terminal struct {
	opts    Options
	parser  parser.Parser
	styles  sgr.Cache
	replies []byte

	cols, rows         int
	cellWidth          int // in pixels
	cellHeight         int
	screen             *screen // one of the next two
	primary, alternate screen
	history            grid.History
	images             graphics.Store
	erasures           Erasures
	onReflow           hooks[Follower]
	onShift            hooks[func(Shift)]
	unread             unread

	cursor      cursor
	cursorStyle int // as DECSCUSR numbers it
	// primaryCursorStyle comes back with the primary screen, because terminfo has programs "reset" the style to a block.
	primaryCursorStyle int
	margins            rect
	tabs               []bool
	modes              modes
	savedModes         modes
	level              int  // of conformance: 1 for a VT100 to 4 for a VT420
	boxExtent          bool // DECSACE: attribute changes cover a rectangle, not a stream
	guarding           bool // SPA was used, so erasing has to look at each cell
	otherKeys          uint8
	lastChar           rune // for REP

	focused       bool
	colors        colors
	title         string
	titles        []string
	cwd           string
	cwdReport     CwdReport
	shell         shell
	links         uint64 // how many have been opened without an id
	notifications []notification
}

// New returns a blank terminal.
func New(cols, rows int, opts Options) *Terminal {
	t := &Terminal{history: grid.NewHistory(0, opts.Scrollback), cellWidth: 8, cellHeight: 16}
	t.cols, t.rows = clampSize(cols, rows)
	t.colors.setTheme(xtermPalette, true)
	t.SetOptions(opts)
	t.reset()
	return t
}

func clampSize(cols, rows int) (int, int) {
	return clamp(cols, MinCols, MaxCols), clamp(rows, 1, MaxRows)
}

func clamp(n, low, high int) int { return max(low, min(n, high)) }

// SetOptions changes the settings. A smaller Scrollback drops lines at once.
func (t *Terminal) SetOptions(opts Options) {
	if opts.Listener == nil {
		opts.Listener = NopListener{}
	}
	if opts.CharWidths != t.opts.CharWidths {
		t.modes.set(clustering, !opts.CharWidths)
	}
	t.opts, t.images.Files, t.images.Budget = opts, opts.Files, opts.Images
	t.history.SetLimit(max(opts.Scrollback, 0))
}

// Size returns the size of the screen in cells.
func (t *Terminal) Size() (cols, rows int) { return t.cols, t.rows }

// Title returns the title that the program set, with no controls and no space around it.
func (t *Terminal) Title() string { return t.title }

// AlternateScreen reports whether the alternate screen is showing.
func (t *Terminal) AlternateScreen() bool { return t.screen == &t.alternate }

// ReverseVideo reports whether the default colours are swapped (DECSCNM).
func (t *Terminal) ReverseVideo() bool { return t.modes.has(reverseVideo) }

// Synchronized reports whether the program is in the middle of drawing a
// frame (mode 2026), so that the screen should not be shown yet.
func (t *Terminal) Synchronized() bool { return t.modes.has(synchronized) }

// EndSynchronized gives up on a frame that the program did not finish. It does
// not call the Listener.
func (t *Terminal) EndSynchronized() { t.modes.set(synchronized, false) }

// TakeReplies returns what should be written to the program, in order. Call it
// after Write, Resize, SetCellSize, SetFocused and SetTheme. The bytes are
// valid until the next of those calls.
func (t *Terminal) TakeReplies() []byte {
	replies := t.replies
	t.replies = replies[:0]
	if cap(replies) > 64<<10 {
		t.replies = nil
	}
	return replies
}

// reset is RIS, the full reset. As in xterm, it empties the history too.
func (t *Terminal) reset() {
	t.eraseHistory()
	t.images.Reset()
	t.primary, t.alternate = newScreen(t.rows), screen{}
	t.screen = &t.primary
	t.erasures.Screen++
	t.dropUnread(0)
	t.cursor, t.cursorStyle, t.primaryCursorStyle, t.margins = cursor{}, 0, 0, t.bounds()
	t.tabs = nil
	t.resizeTabs()
	t.modes = defaultModes
	t.modes.set(clustering, !t.opts.CharWidths)
	t.savedModes = t.modes
	t.level, t.boxExtent, t.guarding, t.otherKeys, t.lastChar = 4, false, false, 0, 0
	t.colors.resetRange(0, colorCount)
	t.title, t.titles, t.notifications = "", nil, nil
	t.shell = shell{MarksCommands: t.shell.MarksCommands}
}

// softReset is DECSTR. It leaves the screen and the cursor's place alone.
func (t *Terminal) softReset() {
	const affected = insert | origin | appCursor | appKeypad | reverseWrap | reverseWrapAny |
		sideMargins | cursorVisible | autowrap
	t.modes = t.modes&^affected | defaultModes&affected
	t.cursor = cursor{X: t.cursor.X, Y: t.cursor.Y, PendingWrap: t.cursor.PendingWrap}
	t.screen.saved = savedCursor{}
	t.margins, t.cursorStyle, t.otherKeys, t.guarding = t.bounds(), 0, 0, false
}
