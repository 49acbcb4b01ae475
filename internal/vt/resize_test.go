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
		{"fish ends a full row with a line feed", known + "out\r\n⟪133;A⟫$ abcdefghij\r\n", 14, 4, "\r⟦2A$ abcdefghij⟦J", "", "out|$ abcdefghij", "2,13"},
		{"and so may readline", known + "⟪133;A;redraw=last⟫$ abcd\n\refg", 4, 4, "\r⟦K⟦A⟦K$ abcdefg", "", "$ ab↩cdef↩g", "3,2"},
		{"readline redraws its last line", known + "⟪133;A;redraw=last⟫~/src\r\n$ abc", 3, 4, "\r⟦K$ abc", "", "~/s↩rc|$ a↩bc", "4,3"},
		{"output is no prompt, even unmarked", "⟪133;A⟫$ ⟪133;B⟫ls\r\nabcde", 3, 5, "", "", "$ l↩s|abc↩de", "4,3"},
		{"nor is an unfinished line before one", known + "abcdefg⟪133;A;redraw=last⟫$ ", 3, 4, "", "", "abc↩def↩g$", "3,3+"},
		{"nor one that fills its row", known + "abcdef⟪133;A;redraw=last⟫$ ", 3, 4, "", "", "abc↩def↩$", "3,3"},
		{"nor one that zsh pads", known + "abcd%     \r \r⟪133;A⟫⟦J$ ", 3, 4, "", "", "abc↩d%|$", "3,3"},
		{"which the prompt does not join", "abcd%     \r \r⟪133;A⟫⟦J$ x\r\n", 20, 4, "", "", "abcd%|$ x", "3,1"},
		{"nor is a background job's output", known + "⟪133;A⟫$ ⟪133;B⟫ab\r\ncdefg\r\n", 3, 5, "", "", "$ a↩b|cde↩fg", "5,1"},
		{"nor when it is typed after", known + "⟪133;A⟫$ ⟪133;B⟫ab\r\ncdefg\r\nx", 3, 6, "\r⟦J$ x", "", "$ a↩b|cde↩fg|$ x", "5,3+"},
		{"nor when it ends no line", known + "⟪133;A⟫$ ⟪133;B⟫abcdefgh", 4, 4, "\r⟦K$ ", "", "$ ab↩cd|$", "3,3"},
		{"nor a key binding's, under the cursor", known + "⟪133;A⟫$ ⟪133;B⟫^7\r\nabcde^8", 3, 4, "", "", "$|abc↩de", "1,3"},
		{"nor the lines above a secondary prompt", known + "⟪133;A⟫$ ⟪133;B⟫abc\r\n⟪133;A;k=s⟫> ⟪133;B⟫", 3, 4, "", "", "$ a↩bc|>", "3,3"},
		{"more of it goes on below", known + "⟪133;A⟫$ ⟪133;B⟫\r\nabcde", 3, 4, "\r\nf", "", "$|abc↩de|f", "4,2"},
		{"but a second line of input is redrawn", known + "⟪133;A⟫$ ⟪133;B⟫ab\r\ncdefg", 3, 5, "\r^M⟦Jnew", "", "new", "1,3+"},
		{"also after moves that were on their way", known + "⟪133;A⟫$ ⟪133;B⟫ab\r\ncdefg", 3, 5, "⟦A\r\n⟦5C\r⟦A⟦Jn", "", "n", "1,2"},
		{"also by erasing each row", known + "⟪133;A⟫$ ⟪133;B⟫ab\r\ncdefg⟦A", 3, 5, "\r\n⟦K⟦A⟦Kn", "", "n", "1,2"},
		{"a cleared screen does not continue the history", "abcdefg\n\n\n⟦H⟦2Jnew", 9, 4, "", "abcdef", "new", "1,4"},
		{"nor one erased from its corner", "abcdefg\n\n\n⟦H⟦Jnew", 9, 4, "", "abcdef", "new", "1,4"},
		{"clearing the alternate screen breaks no line", "abcdefg\n\n\n⟦?1049h⟦?1049l", 9, 4, "", "", "abcdefg", "4,2"},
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
	expect(t, "last output", lastOutput(term), "abcdefg")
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

func TestLastOutputAfterClearing(t *testing.T) {
	const ran = "⟪133;A⟫$ x\r\n⟪133;C⟫"
	for input, want := range map[string]string{
		ran + "old⟦H⟦2Ja\r\nb\r\n⟪133;D;0⟫":              "a\nb",
		ran + "old\r\n⟪133;D;0⟫⟦H⟦2J⟪133;A⟫~\r\n$ typed": "",
		ran + "a⟦?1049h⟦2J⟦?1049l\r\n⟪133;D;0⟫":          "a",
	} {
		expect(t, input, lastOutput(run(9, 4, input)), want)
	}
}

func TestASessionDoesNotContinueItsTranscriptsLastLine(t *testing.T) {
	term := run(9, 3, "")
	if err := term.LoadTranscript(run(6, 4, "abcdef \r").AppendTranscript(nil, 4)); err != nil {
		t.Fatal(err)
	}
	term.send("new")
	expect(t, "text", term.Contents(true), "abcdef\nnew\n")
}

func TestASnapshotCannotRepeatWhatIsNoCharacter(t *testing.T) {
	for _, char := range []rune{-1, '\x1b', 0xD800, 0x110000} {
		term := run(6, 4, "")
		term.lastChar = char
		_, err := Restore(term.snapshotBytes(), options(nil))
		expect(t, "error", err, errDamaged)
	}
}

func TestTranscript(t *testing.T) {
	old := run(6, 4, "one\r\ntwo\r\n⟦1mabcdefgh⟦m\r\nlast\r\n⟦?1049h⟦Hvim")
	term := run(9, 3, "")
	if err := term.LoadTranscript(old.AppendTranscript(nil, 4)); err != nil {
		t.Fatal(err)
	}
	term.send("new")
	expect(t, "text", term.Contents(true), "abcdefgh\nlast\nvim\nnew\n")
	expect(t, "style", cellAt(term, -1, 7).Attrs, grid.Bold)
	if term.LoadTranscript([]byte{transcriptVersion, 9, 0}) == nil {
		t.Error("a cut transcript was accepted")
	}
}
