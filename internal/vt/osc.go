package vt

import (
	"bytes"
	"encoding/base64"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/scan"
)

const (
	maxTitle      = 1024 // bytes; a longer title is cut
	maxTitleStack = 10   // as in xterm; past it the oldest goes
	maxLinkID     = 256
)

const statusSupport = "\x1b]7501;?:states=idle,working,done,blocked,error:kinds=permission,question,auth"

// osc carries out an operating system command.
func (t *Terminal) osc(body []byte) {
	command, rest, hasArgs := cut(body, ';')
	for len(command) > 1 && command[0] == '0' {
		command = command[1:]
	}
	switch string(command) {
	case "", "0", "2":
		if hasArgs && t.title != string(rest) {
			t.title = strings.TrimSpace(plainText(bytes.TrimSpace(rest), maxTitle))
		}
	case "4", "10", "11", "12", "104", "110", "111", "112":
		if len(rest) <= maxQuery {
			t.colorCommand(number(command), string(rest))
		}
	case "7":
		t.setCwd(string(rest))
	case "8":
		t.setLink(rest)
	case "9":
		t.notify9(rest)
	case "22":
		if len(rest) <= maxQuery {
			t.pointerCommand(string(rest))
		}
	case "52":
		t.writeClipboard(rest)
	case "99":
		t.notify99(rest)
	case "133":
		t.mark(rest)
	case "777":
		t.notify777(rest)
	case "7501":
		if string(rest) == "?" {
			t.replyOSC(statusSupport)
		} else {
			t.opts.Listener.Report(rest)
		}
	case "7577":
		if t.opts.Resume != nil {
			t.opts.Resume(rest)
		}
	}
}

// replyOSC replies to the OSC just read, ending the way that it did.
func (t *Terminal) replyOSC(format string, args ...any) {
	t.reply(format+choose(t.parser.Bell, "\a", "\x1b\\"), args...)
}

func cut(p []byte, separator byte) (before, after []byte, found bool) {
	if i := bytes.IndexByte(p, separator); i >= 0 {
		return p[:i], p[i+1:], true
	}
	return p, nil, false
}

// option returns the value of key in a list of key=value pairs.
func option(list []byte, separator byte, key string) (value []byte) {
	for len(list) > 0 {
		var pair []byte
		pair, list, _ = cut(list, separator)
		if k, v, _ := cut(pair, '='); string(k) == key {
			value = v
		}
	}
	return value
}

// number returns the value of a short string of digits, or -1 for anything else.
func number[T string | []byte](digits T) int {
	n, err := strconv.ParseUint(string(digits), 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

// plainText returns at most limit bytes of text as valid UTF-8 with no
// controls. Line ends and tabs become spaces.
func plainText(text []byte, limit int) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if out.Len()+utf8.RuneLen(r) > limit {
			break
		}
		if !unicode.IsControl(r) {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (t *Terminal) pushTitle() {
	if len(t.titles) >= maxTitleStack {
		t.titles = t.titles[1:]
	}
	t.titles = append(t.titles, t.title)
}

func (t *Terminal) popTitle() {
	if last := len(t.titles) - 1; last >= 0 {
		t.title, t.titles = t.titles[last], t.titles[:last]
	}
}

// setLink is OSC 8. The URI is kept as it came: whoever opens it must judge it.
func (t *Terminal) setLink(args []byte) {
	params, uri, _ := cut(args, ';')
	id := option(params, ':', "id")
	link := t.cursor.Pen.Link[:0]
	if len(uri) > 0 && len(uri) < grid.MaxLink-maxLinkID {
		if len(id) > 0 && len(id) < maxLinkID && scan.Printable(id) == len(id) {
			link = append(link, id...)
		} else { // a link of its own: no id that a program gives holds a colon
			t.links++
			link = strconv.AppendUint(append(link, ':'), t.links, 36)
		}
		link = append(append(link, ';'), uri...)
	}
	t.cursor.Pen.Link = link
}

// writeClipboard is OSC 52. A query is not base64, so it gets no answer. Of the
// targets, the configurable one (s, or none) is the clipboard, and the secondary
// selection and the cut buffers do not exist.
func (t *Terminal) writeClipboard(args []byte) {
	targets, data, ok := cut(args, ';')
	text, err := decodeBase64(data)
	if !ok || err != nil {
		return
	}
	clean := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t' {
			return -1
		}
		return r
	}, string(text))
	if len(targets) == 0 || bytes.ContainsAny(targets, "cs") {
		t.opts.Listener.Clipboard(clean, false)
	}
	if bytes.ContainsRune(targets, 'p') {
		t.opts.Listener.Clipboard(clean, true)
	}
}

// decodeBase64 takes base64 with or without its padding.
func decodeBase64(data []byte) ([]byte, error) {
	return base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(data, "="))
}
