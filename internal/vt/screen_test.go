package vt

import (
	"strings"
	"testing"
	"time"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/sgr"
)

// full fills a 6x4 screen; boxed then sets margins around its middle 4x2.
const (
	full  = "abcdef\r\nghijkl\r\nmnopqr\r\nstuvwx"
	boxed = full + "⟦?69h⟦2;5s⟦2;3r"
)

func TestScreen(t *testing.T) {
	for _, c := range []struct{ name, input, screen, cursor string }{
		{"the last column waits to wrap", "abcdef", "abcdef", "1,6+"},
		{"wrap", "abcdefg", "abcdef↩g", "2,2"},
		{"no wrap", "⟦?7labcdefgh", "abcdeh", "1,6+"},
		{"backspace from the last column", "abcdef\bX", "abcdXf", "1,6"},
		{"a tab keeps a pending wrap", "abcdef\tg", "abcdef↩g", "2,2"},
		{"SGR keeps a pending wrap", "abcdef⟦1mg", "abcdef↩g", "2,2"},
		{"erasing ends a pending wrap", "abcdef⟦Kg", "abcdeg", "1,6+"},
		{"line feed keeps the column", "a\nb", "a| b", "2,3"},
		{"newline mode", "⟦20ha\nb", "a|b", "2,2"},
		{"insert mode", "abcdef\r⟦4hXY", "XYabcd", "1,3"},
		{"CUP is confined", "⟦99;99H", "", "4,6"},
		{"relative moves", "⟦2B⟦3C⟦A⟦2D⟦a⟦e", "", "3,3"},
		{"next and previous line", "abc⟦2Ex⟦Fy", "abc|y|x", "2,2"},
		{"CHA and VPA", "⟦3G⟦2d", "", "2,3"},
		{"tab stops", "⟦3g⟦3G^H⟦5G^H\r\t\tx⟦2Zy", "  y x", "1,4"},
		{"REP", "a⟦7b", "aaaaaa↩aa", "2,3"},
		{"REP of a wide character", "界⟦2b", "界界界", "1,6+"},
		{"a huge REP in a box", boxed + "⟦2;2Hx⟦65534b", "abcdef|gxxxxl|mxxx r|stuvwx", "3,5"},
		{"a huge REP of a mark", "e\u0301⟦65535bx", "e" + strings.Repeat("\u0301", grid.MaxCluster-1) + "x", "1,3"},
		{"a full cluster takes only marks", "👩" + strings.Repeat("\u200d💻", 17), "👩" + strings.Repeat("\u200d💻", 15) + "\u200d💻\u200d💻", "1,5"},
		{"a region scrolls away from a wrap", "abcdefg\r\nh⟦2;3r⟦S", "abcdef|h", "1,1"},
		{"a huge REP ends in the right column", "x⟦65535b", "xxxxxx↩xxxxxx↩xxxxxx↩xxxx", "4,5"},
		{"REP of nothing", "⟦3b", "", "1,1"},
		{"ICH", "abcdef⟦2G⟦2@", "a  bcd", "1,2"},
		{"DCH", "abcdef⟦2G⟦2P", "adef", "1,2"},
		{"ECH", "abcdef⟦2G⟦2X", "a  def", "1,2"},
		{"EL 1", "abcdef⟦3G⟦1K", "   def", "1,3"},
		{"EL ends a wrap", "abcdefg⟦H⟦3G⟦K", "ab|g", "1,3"},
		{"ED 0", full + "⟦2;3H⟦J", "abcdef|gh", "2,3"},
		{"ED 1", full + "⟦2;3H⟦1J", "|   jkl|mnopqr|stuvwx", "2,3"},
		{"IL", full + "⟦2;3H⟦L", "abcdef||ghijkl|mnopqr", "2,1"},
		{"DL", full + "⟦2;3H⟦2M", "abcdef|stuvwx", "2,1"},
		{"IL outside the region", full + "⟦2;3r⟦L", "abcdef|ghijkl|mnopqr|stuvwx", "1,1"},
		{"IL splits a wrapped line", "abcdefg⟦L", "abcdef||g", "2,1"},
		{"RI at the top", full + "⟦H^M", "|abcdef|ghijkl|mnopqr", "1,1"},
		{"a region scrolls alone", full + "⟦2;3r⟦3H\nX", "abcdef|mnopqr|X|stuvwx", "3,2"},
		{"below the region nothing scrolls", full + "⟦1;2r⟦4H\n\nX", "abcdef|ghijkl|mnopqr|Xtuvwx", "4,2"},
		{"a region needs two rows", full + "⟦2;2r", "abcdef|ghijkl|mnopqr|stuvwx", "4,6+"},
		{"SD", full + "⟦2T", "||abcdef|ghijkl", "4,6+"},
		{"SL", "abcdef⟦2 @", "cdef", "1,6+"},
		{"SU in a box", boxed + "⟦S", "abcdef|gnopql|m    r|stuvwx", "1,1"},
		{"SD in a box", boxed + "⟦T", "abcdef|g    l|mhijkr|stuvwx", "1,1"},
		{"text wraps in a box", boxed + "⟦2;4H123", "abcdef|ghi12l|m3opqr|stuvwx", "3,3"},
		{"origin mode", boxed + "⟦?6h⟦9;9HX", "abcdef|ghijkl|mnopXr|stuvwx", "3,5+"},
		{"CR goes to the left margin", boxed + "⟦2;4H\r", "abcdef|ghijkl|mnopqr|stuvwx", "2,2"},
		{"DECIC", boxed + "⟦2;3H⟦'}", "abcdef|gh ijl|mn opr|stuvwx", "2,3"},
		{"DECDC", boxed + "⟦2;3H⟦'~", "abcdef|ghjk l|mnpq r|stuvwx", "2,3"},
		{"DECBI", boxed + "⟦2;2H^6", "abcdef|g hijl|m nopr|stuvwx", "2,2"},
		{"DECFI", boxed + "⟦2;5H^9", "abcdef|gijk l|mopq r|stuvwx", "2,5"},
		{"DECFRA", full + "⟦42;2;2;3;3$x", "abcdef|g**jkl|m**pqr|stuvwx", "4,6+"},
		{"DECFRA refuses a control", "⟦27$x", "", "1,1"},
		{"DECERA", full + "⟦2;2;3;3$z", "abcdef|g  jkl|m  pqr|stuvwx", "4,6+"},
		{"DECCRA, overlapping", full + "⟦1;1;2;3;1;2;2;1$v", "abcdef|gabckl|mghiqr|stuvwx", "4,6+"},
		{"DECCRA is clipped", full + "⟦1;1;2;3;1;4;5;1$v", "abcdef|ghijkl|mnopqr|stuvab", "4,6+"},
		{"DECALN", "x^#8", "EEEEEE|EEEEEE|EEEEEE|EEEEEE", "1,1"},
		{"selective erase spares DECSCA", "a⟦1\"qb⟦0\"qc⟦?2J", " b", "1,4"},
		{"plain erase does not", "a⟦1\"qb⟦2K", "", "1,3"},
		{"SGR 0 keeps protection", "⟦1\"q⟦mb⟦1;1;1;6${", "b", "1,2"},
		{"every erase spares SPA", "a^Vb^Wc⟦2K", " b", "1,4"},
		{"until a soft reset", "a^Vb^Wc⟦!p⟦2K", "", "1,4"},
		{"mode 41 wraps at a tab", "⟦?41habcdef\tg", "abcdef↩     g", "2,6+"},
		{"mode 45 undoes a wrap", "⟦?45habcdefg\b\bX", "abcdeX↩g", "1,6+"},
		{"mode 45 stops at a line end", "⟦?45ha\r\n\b", "a", "2,1"},
		{"mode 1045 goes round", "⟦?1045h\b", "", "4,6"},
		{"DECSC and DECRC", "⟦2;3H^7⟦H^8", "", "2,3"},
		{"DECRC with nothing saved", "⟦2;3H^8", "", "1,1"},
		{"the alternate screen starts blank", "abc⟦?1049hX", "   X", "1,5"},
		{"and gives the primary back", "abc⟦?1049h⟦3HX⟦?1049l", "abc", "1,4"},
		{"mode 47 keeps its contents", "⟦?47hX⟦?47l⟦?47h", "X", "1,2"},
		{"mode 1047 does not", "⟦?1047hX⟦?1047l⟦?1047h", "", "1,2"},
		{"DECCOLM needs mode 40", "a⟦?3h", "a", "1,2"},
		{"DECCOLM clears", "a⟦?40h⟦?3h", "", "1,1"},
		{"DECSTR resets modes only", "ab⟦4h⟦!p\rX", "Xb", "1,2"},
		{"RIS", boxed + "^c", "", "1,1"},
		{"character sets", "^)0^*Aq\x0eq\x0fq^N##", "q─q£#", "1,6"},

		{"a wide character wraps whole", "abcde界", "abcde↩界", "2,3"},
		{"and blanks the column it left", "abcdef⟦6G界", "abcde↩界", "2,3"},
		{"its left half overwritten", "界界\rx", "x 界", "1,2"},
		{"its right half overwritten", "界界⟦2Gx", " x界", "1,3"},
		{"pushed half off the line", "abcd界\r⟦@", " abcd", "1,1"},
		{"half deleted", "界ab\r⟦P", " ab", "1,1"},
		{"split by ICH", "界a⟦2G⟦@", "   a", "1,2"},
		{"a combining mark", "e\u0301x", "e\u0301x", "1,3"},
		{"a mark after a move", "ab⟦2G\u0301", "a\u0301b", "1,2"},
		{"a mark in the last column", "abcdef\u0301", "abcdef\u0301", "1,6+"},
		{"a mark on nothing", "\u0301", "", "1,1"},
		{"a direction mark is dropped", "a\u202eb", "ab", "1,3"},
		{"VS16 widens", "⚠\ufe0fx", "⚠\ufe0fx", "1,4"},
		{"VS16 in the last column", "abcde⚠\ufe0fx", "abcde↩⚠\ufe0fx", "2,4"},
		{"flags pair off", "🇯🇵🇫🇷", "🇯🇵🇫🇷", "1,5"},
		{"a ZWJ sequence", "👩\u200d💻", "👩\u200d💻", "1,3"},
		{"without mode 2027", "⟦?2027l👩\u200d💻", "👩\u200d💻", "1,5"},
		{"an endless cluster", "e" + strings.Repeat("\u0301", 99), "e" + strings.Repeat("\u0301", grid.MaxCluster-1), "1,2"},

		{"bad UTF-8", "a\xffb\xe2\x82c", "a�b�c", "1,6"},
		{"a surrogate", "\xed\xa0\x80", "���", "1,4"},
		{"C1 is not a control", "a\u009b1mb", "a1mb", "1,5"},
		{"unknown sequences", "⟦?9999h⟦1;2;3~^%G⟪9999;x⟫^Pjunk⟫^_junk⟫^Xjunk⟫^ktitle⟫⟦1<2m⟦1 !qa", "a", "1,2"},
		{"a control inside a sequence acts", "ab⟦\r2Cx", "abx", "1,4"},
		{"CAN abandons a sequence", "⟦2\x18Cx", "Cx", "1,3"},
		{"too many parameters", "⟦" + strings.Repeat("2;", 99) + "Hx", "x", "1,2"},
		{"an endless parameter", "⟦" + strings.Repeat("9", 999) + "Hx", "x", "1,2"},
	} {
		term := run(6, 4, c.input)
		expect(t, c.name, screenText(term), c.screen)
		expect(t, c.name+": cursor", cursorText(term), c.cursor)
	}
}

func TestHistory(t *testing.T) {
	for _, c := range []struct{ name, input, history string }{
		{"scrolling", full + "\r\n\n", "abcdef|ghijkl"},
		{"SU", full + "⟦999S", "abcdef|ghijkl|mnopqr|stuvwx"},
		{"a region from the top", full + "⟦1;2r⟦S", "abcdef"},
		{"not a lower region", full + "⟦2;3r⟦S", ""},
		{"not DL", full + "⟦H⟦M", ""},
		{"not the alternate screen", "⟦?1049h" + full + "\n", ""},
		{"RI ends its wrap", "abcdefg\n\n\n⟦H^Mnew", "abcdef"},
		{"ED 3", full + "\n⟦3J", ""},
	} {
		expect(t, c.name, historyText(run(6, 4, c.input)), c.history)
	}
}

func TestStyles(t *testing.T) {
	underline := grid.Attrs(0).WithUnderline
	for params, want := range map[string]grid.Style{
		"1;2;3;5;7;8;9;53":   {Attrs: grid.Bold | grid.Faint | grid.Italic | grid.Blink | grid.Inverse | grid.Invisible | grid.Strike | grid.Overline},
		"1;2;3;4;22;23;24":   {},
		"1;31;;32":           {Fg: grid.Indexed(2)},
		"91;104":             {Fg: grid.Indexed(9), Bg: grid.Indexed(12)},
		"31;41;58;5;1;39;49": {UnderlineColor: grid.Indexed(1)},
		"38;5;208;1":         {Fg: grid.Indexed(208), Attrs: grid.Bold},
		"38;2;1;2;3;48:5:0":  {Fg: grid.Direct(1, 2, 3), Bg: grid.Indexed(0)},
		"38:2::1:2:3;3":      {Fg: grid.Direct(1, 2, 3), Attrs: grid.Italic},
		"58:2:0:0:0":         {UnderlineColor: grid.Direct(0, 0, 0)},
		"38;2;256;0;0;1":     {Attrs: grid.Bold},
		"38;2;1":             {},
		"4:3":                {Attrs: underline(grid.CurlyUnderline)},
		"4;3":                {Attrs: underline(grid.SingleUnderline) | grid.Italic},
		"21":                 {Attrs: underline(grid.DoubleUnderline)},
		"4;4:0":              {},
	} {
		expect(t, params, cellAt(run(6, 4, "⟦"+params+"mx"), 0, 0).Style, want)
		expect(t, "DECRQSS after "+params, cellAt(run(6, 4, "⟦"+sgr.Describe(want)+"mx"), 0, 0).Style, want)
	}
}

func TestErasingUsesOnlyTheBackground(t *testing.T) {
	for _, erase := range []string{"⟦K", "⟦2J", "⟦6X", "⟦6@", "⟦6P", "⟦L", "⟦4S", "⟦$z"} {
		term := run(6, 4, "abc\r⟦1;4;31;44m"+erase)
		expect(t, erase, cellAt(term, 0, 5).Style, grid.Style{Bg: grid.Indexed(4)})
	}
}

func TestRestylingAnArea(t *testing.T) {
	bold := func(input string) (cells string) {
		term := run(6, 4, full+input)
		for i := range 12 {
			cells += choose(cellAt(term, i/6, i%6).Attrs == grid.Bold, "B", ".")
		}
		return cells
	}
	expect(t, "a stream", bold("⟦1;3;2;4;1$r"), "..BBBBBBBB..")
	expect(t, "a rectangle", bold("⟦2*x⟦1;3;2;4;1$r"), "..BB....BB..")
	expect(t, "toggled", bold("⟦1;1;1;3;1$r⟦1;2;1;4;1$t"), "B..B........")
	expect(t, "cleared", bold("⟦1;1;1;3;1$r⟦1;2;1;2;0$r"), "B.B.........")
}

func TestLinks(t *testing.T) {
	term := run(9, 2, "⟪8;id=k;u;v⟫a⟪8;;⟫b⟪8;x=y:id=k;u;v⟫⟦mc⟪8;;w⟫d⟪8;;w⟫e⟪8;;"+strings.Repeat("x", grid.MaxLink)+"⟫f")
	link := func(col int) grid.Link { return cellAt(term, 0, col).Link }
	expect(t, "URI", link(0).URI(), "u;v")
	expect(t, "closed", len(link(1)), 0)
	expect(t, "the same id", link(0).Equal(link(2)), true)
	expect(t, "no id", link(3).Equal(link(4)), false)
	expect(t, "too long", len(link(5)), 0)
	term.send("⟦H⟦@")
	expect(t, "after an edit", link(1).URI()+link(4).URI(), "u;vw")
}

func TestImagesFollowTheText(t *testing.T) {
	const place = "⟦2;3H^_Ga=T,f=24,s=1,v=1,c=2,r=1,C=1;AAAA⟫"
	for input, want := range map[string]int{
		place: 1, place + "⟦4H\n": 0, place + "⟦H^M": 2, place + "⟦2J": -1, place + "⟦?1049h": -1,
		place + "⟦?1049h⟦?1049l": 1, "⟦?1049h" + place + "⟦S": 0, "⟦?1049h" + place + "⟦?1049l⟦?1049h": -1,
		strings.Replace(place, "2;3H", "4;3H", 1) + "⟦1;2r⟦S": 3,
	} {
		term, row := run(6, 4, input), -1
		sprites, _ := term.Sprites(term.Top(), make([]grid.Line, 4), time.Time{})
		if len(sprites) > 0 {
			row = sprites[0].Dst.Min.Y / term.cellHeight
		}
		expect(t, input, row, want)
	}
}

func TestPerCharacterWidths(t *testing.T) {
	const emoji = "\r⚠\ufe0f👩\u200d💻"
	term := New(9, 2, Options{CharWidths: true})
	for _, c := range []struct{ input, cursor string }{{emoji, "1,6"}, {"⟦?2027h" + emoji, "1,5"}, {"^c" + emoji, "1,6"}} {
		term.send(c.input)
		expect(t, c.input, cursorText(term), c.cursor)
	}
	term.SetOptions(Options{})
	term.send(emoji)
	expect(t, "with the setting off", cursorText(term), "1,5")
}

func TestTheCursorsShapeComesBackWithThePrimaryScreen(t *testing.T) {
	const editor = "\x1b[?1049h\x1b[2 q\x1b[?1049l"
	term := New(9, 3, options(nil))
	term.send(editor)
	if !term.DefaultCursor() {
		t.Error("the user's shape is lost")
	}
	term.send("\x1b[5 q" + editor)
	if _, _, shape, _ := term.Cursor(); shape != grid.BarCursor {
		t.Errorf("the shape is %v, want the shell's bar", shape)
	}
}
