package attach

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"boringterminal/internal/attach/outer"
	"boringterminal/internal/attention"
	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/osc7501"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/wire"
)

var now = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

// A harness is an app with one terminal, which stands for whichever session is shown.
type harness struct {
	*app
	t    rapid.TB
	term *vt.Terminal
	view *view.View

	told    wire.Show
	first   bool
	credits int
	sent    []byte
}

func (h *harness) Show(show wire.Show) {
	h.first = h.first || show.Selected != h.told.Selected
	h.told = show
}
func (h *harness) Credit(wire.ID)    { h.credits++ }
func (h *harness) PasteHeld(wire.ID) { h.sent = append(h.sent, "held"...) }
func (h *harness) Key(_ wire.ID, k input.Key) {
	h.sent = input.AppendKey(h.sent, k, h.term.InputModes())
}
func (h *harness) Mouse(_ wire.ID, m input.Mouse) {
	h.sent = input.AppendMouse(h.sent, m, h.term.InputModes())
}
func (h *harness) Paste(_ wire.ID, text string) error {
	h.sent = input.AppendPaste(h.sent, text, h.term.InputModes())
	return nil
}
func (h *harness) Command(_ wire.ID, c view.Command) { h.view.Do(c) }

func blocked(id wire.ID, title, question string, wait time.Duration) wire.Session {
	reason := attention.Reason{Source: attention.FromStatus, Cause: attention.Block, Message: question, Since: now.Add(-wait)}
	return wire.Session{ID: id, Title: title, Summary: attention.Summary{State: wire.NeedsYou, Blocked: true, Reason: reason}}
}

func fourSessions() []wire.Session {
	idle := attention.Summary{State: wire.Idle}
	return []wire.Session{
		{ID: 1, Title: "zsh", Cwd: "/home/me/api", Branch: "main", Summary: idle},
		blocked(2, "codex", "Run 1\x1b[2J?", 5*time.Second),
		{ID: 3, Title: "logs", Host: "box", Unreachable: true, Cwd: "/home/me", Summary: idle},
		blocked(14, "claude", "Allow the command make install to write outside the project?", 3*time.Minute),
	}
}

func newHarness(t rapid.TB, size image.Point, id wire.ID) *harness {
	h := &harness{t: t, term: vt.New(60, 12, vt.Options{Scrollback: 100})}
	h.view = view.New(h.term)
	prefix, _ := ParsePrefix(DefaultPrefix)
	var err error
	if h.app, err = newApp(h, fourSessions(), nesting{parent: "attach-1", record: "attach-1/me"}, Options{Session: id, Prefix: prefix}); err != nil {
		t.Fatal(err)
	}
	h.inbox.home = "/home/me"
	h.resize(size)
	return h
}

// screen delivers a frame and returns what is drawn.
func (h *harness) screen() string {
	if h.first {
		h.view.Forget()
	}
	if err := h.news(client.Frame{ID: h.told.Selected, First: h.first, Data: h.view.Capture(now).Data}); err != nil {
		h.t.Fatal(err)
	}
	h.first = false
	return h.draw(now).String()
}

func (h *harness) print(output string) {
	_, _ = h.term.Write([]byte(output))
	h.screen()
}

func (h *harness) press(typed string) {
	var d outer.Decoder
	for _, event := range append(d.Feed([]byte(typed)), d.Expire()...) {
		h.input(event)
		h.screen()
	}
}

func (h *harness) expect(rows ...string) {
	h.t.Helper()
	if got, want := h.screen(), strings.Join(rows, "\n"); !strings.Contains(got, want) {
		h.t.Fatalf("the screen is\n%s\nwhich lacks\n%s", got, want)
	}
}

func (h *harness) expectSent(want string) {
	h.t.Helper()
	if string(h.sent) != want {
		h.t.Fatalf("the program got %q, want %q", h.sent, want)
	}
	h.sent = nil
}

func (h *harness) expectShown(want wire.ID) {
	h.t.Helper()
	if h.told.Selected != want {
		h.t.Fatalf("session %d is shown, want %d", h.told.Selected, want)
	}
}

func TestInbox(t *testing.T) {
	h := newHarness(t, image.Pt(44, 10), 0)
	h.expect(
		" Inbox  type to filter",
		"",
		" ● 14 claude                     waiting 3m",
		"      Allow the command make install to",
		"      write outside the project?",
		" ●  2 codex                      waiting 5s",
		"      Run 1�[2J?",
		"    1 zsh  ~/api · main                idle",
		"    3 [box] logs  /home/me      unreachable",
		" Enter open  Ctrl+C detach",
	)
	for _, c := range []struct {
		typed string
		want  wire.ID
	}{{"\r", 14}, {"\x1b[B\r", 2}, {"1\r", 1}, {"BOXx\x7f\r", 3}, {"\x1b", 3}, {"\x1b[<0;9;7M\x1b[<0;9;7m", 2}, {"nothing\r", 0}} {
		h.press("\x1di" + c.typed)
		h.expectShown(c.want)
	}
	h.expect("No session matches")
	h.expectSent("")
}

func TestTheChoiceStaysWithItsSessionAndInView(t *testing.T) {
	h := newHarness(t, image.Pt(44, 6), 0)
	h.press("\x1b[6~")
	if err := h.update(append(fourSessions(), blocked(20, "new", "Question?", time.Hour))); err != nil {
		t.Fatal(err)
	}
	h.expect("[box] logs")
	h.press("\r")
	h.expectShown(3)
}

func TestPrefix(t *testing.T) {
	h := newHarness(t, image.Pt(30, 8), 1)
	h.press("a\x1d\x1db\x1dx\x1b[93;5u\x1b[27;5;93~\x1b[200~\x1dd\x1b[201~\x1d")
	h.expectSent("a\x1db\x1dd")
	h.expect(" i inbox  n next  s scroll", " r resize  d detach")
	h.press("n")
	h.expectShown(14)
	if h.told.Role != wire.Guest || h.told.Claim || !h.told.Keyboard {
		t.Errorf("unasked, it shows %+v", h.told)
	}
	h.press("\x1dr")
	if !h.told.Claim || h.told.Panes[0] != (wire.Pane{ID: 14, Cols: 30, Rows: 7}) {
		t.Errorf("asked to resize, it shows %+v", h.told)
	}
	h.press("\x1b[O\x1d\x04")
	if h.told.Keyboard || !h.done {
		t.Errorf("after a blur and a detach: %+v, done %v", h.told, h.done)
	}
	for _, bad := range []string{"a", "enter", "ctrl+[", "ctrl+m", "alt+a", "f1", "ctrl+nothing"} {
		if _, err := ParsePrefix(bad); err == nil {
			t.Errorf("%q is accepted as the prefix", bad)
		}
	}
}

func numbered(from, to int) string {
	var lines []string
	for n := from; n <= to; n++ {
		lines = append(lines, fmt.Sprint("line ", n))
	}
	return strings.Join(lines, "\r\n")
}

func TestCropFollowsTheCursor(t *testing.T) {
	h := newHarness(t, image.Pt(32, 6), 1)
	h.print(numbered(1, 12))
	h.expect("line 8", "line 9", "line 10", "line 11", "line 12", " 1 zsh       cropped 60x12  ● 2")
	h.print("\x1b[4H")
	h.expect("line 2", "line 3", "line 4", "line 5", "line 6")
	h.print("\x1b[?25l")
	h.expect("line 11", "line 12", " 1 zsh")
	h.print("\x1b[?25h\x1b[H\x1b[J" + strings.Repeat("漢", 20) + "!")
	h.expect(" " + strings.Repeat("漢", 11) + "!\n")
	h.print("\x1b[?1000;1006h")
	h.press("\x1b[<0;2;1M\x1b[<0;2;6m\x1b[<0;2;6M")
	h.expectSent("\x1b[<0;19;1M\x1b[<0;19;5m")
}

func TestScrollingBack(t *testing.T) {
	h := newHarness(t, image.Pt(40, 6), 1)
	h.print(numbered(1, 30))
	for _, c := range []struct {
		typed string
		top   int
	}{{"\x1dsk", 25}, {"bb", 17}, {"j", 18}, {"f", 22}, {"g", 1}, {"q", 26}, {"\x1b[<64;1;1M", 23}, {"\x1b[<65;1;1M", 26}} {
		h.press(c.typed)
		h.expect(strings.Split(numbered(c.top, c.top+4), "\r\n")...)
	}
	h.expectSent("")
}

func TestTextStaysReadableOnAnotherBackground(t *testing.T) {
	screen := &view.Screen{Palette: grid.NewPalette([16]grid.RGB{1: {R: 200}}, grid.RGB{R: 220, G: 220, B: 220}, grid.RGB{})}
	screen.Rows = 1
	text, ground, panel := grid.Direct(220, 220, 220), grid.Direct(0, 0, 0), grid.Direct(30, 30, 30)
	for _, c := range []struct {
		background  color.Color
		style, want grid.Style
	}{
		{color.Black, grid.Style{Bg: panel}, grid.Style{Bg: panel}},
		{color.White, grid.Style{Bg: panel}, grid.Style{Fg: text, Bg: panel}},
		{color.White, grid.Style{Fg: grid.Indexed(1)}, grid.Style{Fg: grid.Direct(200, 0, 0), Bg: ground}},
		{nil, grid.Style{Bg: panel}, grid.Style{Fg: text, Bg: panel}},
		{nil, grid.Style{Bg: grid.Indexed(1)}, grid.Style{Bg: grid.Indexed(1)}},
	} {
		if got := fitColors(screen, c.background).style(c.style); got != c.want {
			t.Errorf("%+v on %v is %+v, want %+v", c.style, c.background, got, c.want)
		}
	}
}

func TestCreditsWaitForTheTerminal(t *testing.T) {
	h := newHarness(t, image.Pt(40, 6), 1)
	h.screen()
	if err := h.news(client.Frame{ID: 1}); err != nil || h.credits != 1 {
		t.Fatalf("%d credits for one frame drawn (%v)", h.credits, err)
	}
	h.draw(now)
	if h.credits != 2 {
		t.Errorf("%d credits for two frames drawn", h.credits)
	}
}

func TestAClosedSessionPassesNoKeysOn(t *testing.T) {
	h := newHarness(t, image.Pt(40, 10), 1)
	if err := h.update(fourSessions()[1:]); err != nil {
		t.Fatal(err)
	}
	h.expect("Session 1 has closed")
	h.press("y")
	h.expectShown(0)
	h.expectSent("")
}

func TestAHostsRowSaysHowItsLinkStands(t *testing.T) {
	h := newHarness(t, image.Pt(30, 6), 0)
	row := wire.Session{ID: 5, Title: "box", Link: wire.Link{Name: "box", State: wire.Failed, Error: "Permission denied"}}
	if err := h.update([]wire.Session{row}); err != nil {
		t.Fatal(err)
	}
	h.expect("   5 box               failed", "     Permission denied")
}

func TestKeysForAnUnreachableHostAreVisiblyDropped(t *testing.T) {
	h := newHarness(t, image.Pt(80, 14), 3)
	h.expect("3 [box] logs")
	for _, typed := range []string{"y", "\x1b[200~yes\x1b[201~"} {
		h.press(typed)
		h.expect("box is unreachable, so that was not sent")
	}
	h.expectSent("")
}

func TestTheTypingGuardIsExplained(t *testing.T) {
	h := newHarness(t, image.Pt(80, 14), 2)
	s := find(h.sessions, 2)
	s.Guarding, s.Held = true, 5
	h.expect("keys are held until you pause")
	s.Guarding = false
	h.expect("5 held  Ctrl+] p pastes")
	h.press("\x1dp")
	h.expectSent("held")
}

func TestNoSessionIsShownInsideItself(t *testing.T) {
	h, sessions := newHarness(t, image.Pt(80, 10), 0), fourSessions()
	sessions[3].Records = []osc7501.Record{{ID: "attach-1/me"}}
	sessions[1].Records = []osc7501.Record{{ID: "attach-1/a", Msg: "Showing session 1"}}
	sessions[0].Records = []osc7501.Record{{ID: "attach-1/b", Msg: "Showing session 14"}, {ID: "attach-1/c", Msg: "Showing session 2"}}
	sessions[2].Records = []osc7501.Record{{ID: "attach-10/other-service", Msg: "Showing session 14"}}
	if err := h.update(sessions); err != nil {
		t.Fatal(err)
	}
	h.press("\r")
	h.expect("cannot be attached to itself")
	h.press("\x1b[B\r")
	h.expect("session 2 shows this one")
	h.expectShown(0)
	h.press("\x1dn")
	h.expectShown(3)
}

func TestAnySizeDraws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := func() image.Point {
			return image.Pt(rapid.IntRange(1, 70).Draw(t, "cols"), rapid.IntRange(1, 15).Draw(t, "rows"))
		}
		h := newHarness(t, size(), 1)
		h.print(numbered(1, 20) + strings.Repeat("漢", 25))
		for range 10 {
			h.press(rapid.SampledFrom([]string{"\x1d", "\x1di", "\x1dn", "\x1ds", "\x1dr", "l", "b", "漢", "\r", "\x1b[B"}).Draw(t, "keys"))
			h.resize(size())
			if c := h.draw(now).Cursor; c.Visible && !image.Pt(c.Col, c.Row).In(image.Rectangle{Max: h.size}) {
				t.Fatalf("the cursor is at %+v in %v", c, h.size)
			}
		}
	})
}
