package vt

import (
	"bytes"
	"encoding/hex"
	"fmt"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/sgr"
)

// maxQuery is the longest string of queries that is answered. Answers are
// longer than questions, so this bounds the replies to one sequence.
const maxQuery = 8 << 10

// dcs carries out a device control string.
func (t *Terminal) dcs(body []byte) {
	if len(body) < 2 || len(body) > maxQuery {
		return
	}
	switch rest := body[2:]; string(body[:2]) {
	case "$q": // DECRQSS
		if value, ok := t.setting(string(rest)); ok {
			t.reply("\x1bP1$r%s%s\x1b\\", value, rest)
		} else {
			t.reply("\x1bP0$r\x1b\\")
		}
	case "+q": // XTGETTCAP
		for name := range bytes.SplitSeq(rest, []byte{';'}) {
			t.reportCapability(name)
		}
	}
}

// setting returns the parameters with which the named sequence would restore its setting.
func (t *Terminal) setting(name string) (value string, ok bool) {
	switch name {
	case "m":
		return sgr.Describe(t.cursor.Pen.Style), true
	case "r":
		return fmt.Sprintf("%d;%d", t.margins.Top+1, t.margins.Bottom), true
	case "s":
		return fmt.Sprintf("%d;%d", t.margins.Left+1, t.margins.Right), true
	case " q":
		if t.cursorStyle == 0 {
			return "2", true // a steady block
		}
		return fmt.Sprint(t.cursorStyle), true
	case `"p`:
		return fmt.Sprintf("%d;1", 60+t.level), true
	case `"q`:
		return choose(t.cursor.Pen.Attrs&grid.Protected != 0, "1", "0"), true
	case "*x":
		return choose(t.boxExtent, "2", "0"), true
	case "t", "*|":
		return fmt.Sprint(t.rows), true
	case "$|":
		return fmt.Sprint(t.cols), true
	case "$}", "$~": // there is no status line
		return "0", true
	}
	return "", false
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// capabilities are the terminfo entries that programs ask for because
// xterm-256color lacks them or may be wrong about them. A flag has no value.
var capabilities = map[string]string{
	"TN": "xterm-256color", "name": "xterm-256color", "Co": "256", "colors": "256",
	"RGB": "8/8/8", "Tc": "", "Su": "", "bce": "", "fullkbd": "",
	"setrgbf": `\E[38:2::%p1%d:%p2%d:%p3%dm`,
	"setrgbb": `\E[48:2::%p1%d:%p2%d:%p3%dm`,
	"Smulx":   `\E[4:%p1%dm`,
	"Setulc":  `\E[58:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%dm`,
	"Ss":      `\E[%p1%d q`,
	"Ms":      `\E]52;%p1%s;%p2%s\E\\`,
	"Sync":    `\E[?2026%?%p1%{1}%-%tl%eh%;`,
	"Pst":     `\E]7501;%p1%s\E\\`,
	"indn":    `\E[%p1%dS`,
	"Se":      "\x1b[0 q", "sitm": "\x1b[3m", "ritm": "\x1b[23m", "smxx": "\x1b[9m", "rmxx": "\x1b[29m",
	"BE": "\x1b[?2004h", "BD": "\x1b[?2004l", "PS": "\x1b[200~", "PE": "\x1b[201~",
	"kbs": "\x7f", "kb": "\x7f",
}

func (t *Terminal) reportCapability(hexName []byte) {
	name, err := hex.DecodeString(string(hexName))
	switch value, known := capabilities[string(name)]; {
	case err != nil || !known:
		t.reply("\x1bP0+r\x1b\\")
	case value == "":
		t.reply("\x1bP1+r%s\x1b\\", hexName)
	default:
		t.reply("\x1bP1+r%s=%X\x1b\\", hexName, value)
	}
}
