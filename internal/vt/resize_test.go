package vt

import (
	"strings"
	"testing"

	"boringterminal/internal/vt/grid"
)

func TestResize(t *testing.T) {
	const known = "⟪133;C⟫⟪133;D;0⟫" // a shell that marks its commands
	for _, c := range []struct {
		name, before            string
		cols, rows              int
		after                   string
		history, screen, cursor string
	}{
		{"narrower", "abcde\r\nfg", 3, 4, "", "", "abc↩de|fg", "3,3"},
		{"wider", "abcdefgh\r\ni", 9, 4, "", "", "abcdefgh|i", "2,2"},
		{"spaces at a wrap stay", "abcd    e", 9, 4, "", "", "abcd    e", "1,9+"},
		{"a wide character's padding goes", "abcde界", 9, 4, "", "", "abcde界", "1,8"},
		{"and comes", "ab界", 3, 4, "", "", "ab↩界", "2,3"},
		{"a pending wrap", "abcdef", 9, 4, "g", "", "abcdefg", "1,8"},
		{"a new pending wrap", "abc", 3, 4, "d", "", "abc↩d", "2,2"},
		{"the cursor in the middle", "abcdef⟦5G", 3, 4, "X", "", "abc↩dXf", "2,3"},
		{"the saved cursor", "abcde^7f\r\n", 3, 4, "^8X", "", "abc↩deX", "2,3+"},
		{"overflow goes to the history", full, 3, 4, "", "abc↩def|ghi↩jkl", "mno↩pqr|stu↩vwx", "4,3+"},
		{"shorter drops blank rows first", "a\r\nb", 6, 2, "", "", "a|b", "2,2"},
		{"shorter", full, 6, 2, "", "abcdef|ghijkl", "mnopqr|stuvwx", "2,6+"},
		{"taller draws on the history", full + "\r\ny", 6, 6, "", "", "abcdef|ghijkl|mnopqr|stuvwx|y", "5,2"},
		{"but not after clear", full + "\r\n⟦H⟦2Jy", 9, 6, "", "abcdef", "y", "1,2"},
		{"text under the cursor is kept", full + "⟦H", 6, 2, "", "abcdef|ghijkl", "mnopqr|stuvwx", "1,1"},
		{"a background makes no lines", "a⟦44m⟦K⟦m\r\nb", 3, 4, "", "", "a|b", "2,2"},
		{"the alternate screen is cut", "⟦?1049h" + full, 3, 2, "", "", "mno|stu", "2,3"},
		{"the primary is wrapped behind it", "abcde⟦?1049h", 3, 4, "⟦?1049lX", "", "abc↩deX", "2,3+"},
		{"also with mode 47", "a\r\nbcde⟦?47h⟦H", 3, 4, "⟦?47l", "", "a|bcd↩e", "1,1"},
		{"a prompt is redrawn in place", known + "⟪133;A⟫~/src\r\n$ ", 3, 4, "\r⟦A⟦J~/s\r\n$ ", "", "~/s|$", "2,3"},
		{"readline redraws its last line", known + "⟪133;A;redraw=last⟫~/src\r\n$ abc", 3, 4, "\r⟦K$ abc", "", "~/s↩rc|$ a↩bc", "4,3"},
		{"output is no prompt, even unmarked", "⟪133;A⟫$ ⟪133;B⟫ls\r\nabcde", 3, 5, "", "", "$ l↩s|abc↩de", "4,3"},
	} {
		term := run(6, 4, c.before)
		term.Resize(c.cols, c.rows)
		term.send(c.after)
		expect(t, c.name, screenText(term), c.screen)
		expect(t, c.name+": history", historyText(term), c.history)
		expect(t, c.name+": cursor", cursorText(term), c.cursor)
	}
}

func TestResizeKeepsStylesLinksAndOutput(t *testing.T) {
	term := run(6, 4, "⟪133;A⟫$ x\r\n⟪133;C⟫ab⟪8;;u⟫⟦1mcd⟦m⟪8;;⟫efg\r\n⟪133;D;0⟫")
	term.Resize(3, 6)
	cell := cellAt(term, 2, 0)
	expect(t, "cell", string(cell.Text())+cell.Link.URI(), "du")
	expect(t, "style", cell.Attrs, grid.Bold)
	expect(t, "prompt", term.Line(0).Flags(), grid.Prompt)
	expect(t, "last output", term.LastOutput(), "abcdefg")
}

func TestNarrowingAFullHistoryLosesNothing(t *testing.T) {
	term := run(6, 4, strings.Repeat("abcdef\r\n", 2000))
	expect(t, "history", term.Top()-term.First(), 1000)
	before := term.Contents(true)
	term.Resize(2, 4)
	term.Resize(6, 4)
	expect(t, "text", term.Contents(true), before)
}

func TestClear(t *testing.T) {
	term := run(6, 4, full+"\r\n⟪133;C⟫⟪133;A⟫~\r\n$ a")
	term.Clear()
	expect(t, "text", term.Contents(true), "~\n$ a\n")
	expect(t, "cursor", cursorText(term), "2,4")
}

func TestTranscript(t *testing.T) {
	old := run(6, 4, "one\r\ntwo\r\n⟦1mabcdefgh⟦m\r\nlast\r\n⟦?1049hvim")
	term := run(9, 3, "")
	if err := term.LoadTranscript(old.AppendTranscript(nil, 4)); err != nil {
		t.Fatal(err)
	}
	term.send("new")
	expect(t, "text", term.Contents(true), "two\nabcdefgh\nlast\nnew\n")
	expect(t, "style", cellAt(term, 0, 7).Attrs, grid.Bold)
	if term.LoadTranscript([]byte{transcriptVersion, 9, 0}) == nil {
		t.Error("a cut transcript was accepted")
	}
}
