package vt

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

// A snapshot is a version byte, a state in JSON, and then lines: the history,
// the primary screen, and the alternate screen if it is in use. The images take
// the rest. The JSON's field names are part of the format, as are the values of
// the modes; a new field needs no new version if its zero value is right.
const snapshotVersion = 1

// state is all of a Terminal but its lines, images and options.
type state struct {
	Cols, Rows, CellWidth, CellHeight int
	First, Top                        int64
	Primary, Alternate                screenState
	OnAlternate                       bool
	PrimaryCursorStyle                int `json:",omitempty"`

	Cursor            cursor
	CursorStyle       int
	Margins           rect
	Tabs              []byte
	Modes, SavedModes modes
	Level             int
	BoxExtent         bool
	Guarding          bool
	OtherKeys         uint8
	LastChar          rune

	Focused       bool
	Theme         []byte
	Dark          bool
	Colors        map[int]grid.RGB
	Title         string
	Titles        []string
	Cwd           string
	CwdReport     CwdReport `json:",omitzero"`
	Shell         shell
	Unread        unread `json:",omitzero"`
	Links         uint64
	Notifications []notification

	Pending, Replies []byte // a sequence half read, and replies not yet taken
}

type screenState struct {
	InUse    bool
	Saved    savedCursor
	Left     cursor
	Keyboard []uint8
	Pointers []string `json:",omitempty"`
}

func (s *screen) state() screenState {
	return screenState{s.rows != nil, s.saved, s.left, append([]uint8{}, s.keyboard...), s.pointers}
}

var errDamaged = errors.New("the terminal's snapshot is damaged")

// Snapshot returns prefix and then all that Restore needs to carry on as if nothing had
// happened, even from the middle of a sequence. The pieces are to be written end to end.
// Images are the terminal's own memory, and so are valid only until it changes.
func (t *Terminal) Snapshot(prefix []byte) [][]byte {
	s := state{
		Cols: t.cols, Rows: t.rows, CellWidth: t.cellWidth, CellHeight: t.cellHeight, First: t.First(), Top: t.Top(),
		Primary: t.primary.state(), Alternate: t.alternate.state(), OnAlternate: t.AlternateScreen(), PrimaryCursorStyle: t.primaryCursorStyle,
		Cursor: t.cursor, CursorStyle: t.cursorStyle, Margins: t.margins, Modes: t.modes, SavedModes: t.savedModes,
		Level: t.level, BoxExtent: t.boxExtent, Guarding: t.guarding, OtherKeys: t.otherKeys, LastChar: t.lastChar,
		Focused: t.focused, Theme: t.colors.Theme.Append(nil), Dark: t.colors.Dark, Colors: map[int]grid.RGB{},
		Title: t.title, Titles: append([]string{}, t.titles...), Cwd: t.cwd, CwdReport: t.cwdReport, Shell: t.shell, Unread: t.unread, Links: t.links,
		Notifications: append([]notification{}, t.notifications...),
		Pending:       t.parser.Pending(), Replies: append([]byte{}, t.replies...),
	}
	// Empty and nil must give the same bytes, so that snapshots can be compared.
	s.Cursor.Pen.Link = append(grid.Link{}, t.cursor.Pen.Link...)
	maps.Copy(s.Colors, t.colors.Changed)
	s.Tabs, _ = binary.Append(nil, binary.LittleEndian, t.tabs) // cannot fail on bools
	text, _ := json.Marshal(s)                                  // nor this on plain data
	dst := append(binary.LittleEndian.AppendUint32(append(prefix, snapshotVersion), uint32(len(text))), text...)
	dst = t.history.AppendLines(dst, t.First())
	for _, row := range slices.Concat(t.primary.rows, t.alternate.rows) {
		dst = grid.AppendLine(dst, row.Line())
	}
	return append([][]byte{dst}, t.images.Snapshot()...)
}

// Restore returns the terminal that a snapshot describes. It does not keep data.
func Restore(data []byte, opts Options) (*Terminal, error) {
	t, images, err := restoreText(data, opts)
	if err != nil {
		return nil, err
	}
	if err := t.images.Restore(images); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return t, nil
}

// CheckSnapshot returns the error that Restore would. It keeps no history and does not
// look at pixels, so where data is a mapped file, most of it is never read.
func CheckSnapshot(data []byte) error {
	_, images, err := restoreText(data, Options{})
	if err != nil {
		return err
	}
	if err := graphics.Check(images); err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return nil
}

// restoreText restores all but the images, whose part of data it returns.
func restoreText(data []byte, opts Options) (t *Terminal, images []byte, err error) {
	if len(data) > 0 && data[0] != snapshotVersion {
		return nil, nil, fmt.Errorf("the terminal's snapshot has version %d, and this build reads %d", data[0], snapshotVersion)
	}
	if len(data) < 5 || int(binary.LittleEndian.Uint32(data[1:])) > len(data)-5 {
		return nil, nil, errDamaged
	}
	end := 5 + int(binary.LittleEndian.Uint32(data[1:]))
	var s state
	if json.Unmarshal(data[5:end], &s) != nil || !s.valid() {
		return nil, nil, errDamaged
	}
	t = New(s.Cols, s.Rows, opts)
	t.adopt(&s)
	images, err = t.restoreLines(data[end:], s.Top-s.First)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	if n, _ := t.parser.Advance(s.Pending); n < len(s.Pending) {
		return nil, nil, errDamaged
	}
	return t, images, nil
}

// valid checks whatever the rest of the package would index by.
func (s *state) valid() bool {
	cols, rows := clampSize(s.Cols, s.Rows)
	for _, c := range []cursor{s.Cursor, s.Primary.Left, s.Primary.Saved.Cursor, s.Alternate.Left, s.Alternate.Saved.Cursor} {
		if c.X < 0 || c.X >= cols || c.Y < 0 || c.Y >= rows || len(c.Pen.Link) > grid.MaxLink {
			return false
		}
	}
	for _, p := range append(s.Shell.places(), &s.Unread.At, &grid.Pos{Line: s.Unread.Top}) {
		if p.Line < 0 || p.Line > 1<<61 || p.Col < 0 || p.Col > 1<<30 {
			return false
		}
	}
	m := s.Margins
	return s.Shell.Old.valid() && cols == s.Cols && rows == s.Rows && s.CellWidth > 0 && s.CellHeight > 0 &&
		!m.empty() && m.Top >= 0 && m.Left >= 0 && m.Bottom <= rows && m.Right <= cols && m.Right-m.Left >= MinCols &&
		0 <= s.First && s.First <= s.Top && s.Top < 1<<60 && len(s.Tabs) >= cols && len(s.Theme) == grid.PaletteSize &&
		(s.Alternate.InUse || !s.OnAlternate) && (s.LastChar == 0 || s.LastChar >= ' ' && utf8.ValidRune(s.LastChar))
}

func (t *Terminal) adopt(s *state) {
	t.SetCellSize(s.CellWidth, s.CellHeight)
	t.history = grid.NewHistory(s.First, t.history.Limit())
	for screen, from := range map[*screen]screenState{&t.primary: s.Primary, &t.alternate: s.Alternate} {
		screen.saved = from.Saved
		screen.left = from.Left
		screen.keyboard = from.Keyboard
		screen.pointers = from.Pointers
	}
	if s.Alternate.InUse {
		t.alternate.allocate(t.rows)
	}
	if s.OnAlternate {
		t.screen = &t.alternate
	}
	t.primaryCursorStyle = s.PrimaryCursorStyle
	t.tabs = t.tabs[:0]
	for _, stop := range s.Tabs {
		t.tabs = append(t.tabs, stop != 0)
	}
	t.cursor = s.Cursor
	t.cursorStyle = s.CursorStyle
	t.margins = s.Margins
	t.modes = s.Modes
	t.savedModes = s.SavedModes
	t.level = s.Level
	t.boxExtent = s.BoxExtent
	t.guarding = s.Guarding
	t.otherKeys = s.OtherKeys
	t.lastChar = s.LastChar
	t.focused, t.colors = s.Focused, colors{grid.ParsePalette(s.Theme), s.Dark, s.Colors}
	t.title = s.Title
	t.titles = s.Titles
	t.cwd = s.Cwd
	t.shell = s.Shell
	t.links = s.Links
	t.notifications = s.Notifications
	t.replies = s.Replies
	t.cwdReport = s.CwdReport
	t.unread = s.Unread
	if s.CwdReport.Count == 0 && s.Cwd != "" { // the first release kept only this
		t.cwdReport = CwdReport{Path: s.Cwd, Count: 1}
	}
}

func (t *Terminal) restoreLines(data []byte, history int64) (rest []byte, err error) {
	var line grid.Line
	for range history {
		line, data, err = grid.CutLine(data)
		if err != nil {
			return nil, err
		}
		t.history.Restore(line)
	}
	for _, row := range slices.Concat(t.primary.rows, t.alternate.rows) {
		line, data, err = grid.CutLine(data)
		if err != nil {
			return nil, err
		}
		row.Set(line, t.cols)
	}
	return data, nil
}
