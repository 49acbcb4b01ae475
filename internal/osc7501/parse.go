package osc7501

import (
	"bytes"
	"encoding/base64"
	"unicode/utf8"
)

// Classes of byte, as bits of the classes table.
const (
	valueByte   = 1 << iota // may stand in a value
	segmentByte             // may stand in an id segment or an app
	notC0
)

var classes = func() (table [256]uint8) {
	for c := ' '; c < 256; c++ {
		table[c] = notC0
	}
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-" {
		table[c] |= valueByte | segmentByte
	}
	for _, c := range ",/=" {
		table[c] |= valueByte
	}
	return table
}()

// all reports whether every byte of b has the class.
func all(b []byte, class uint8) bool {
	for _, c := range b {
		class &= classes[c]
	}
	return class != 0
}

// fields holds the last well-formed value of each known key.
type fields struct {
	state, id, kind, progress, app, title, msg []byte
}

// Parse reads the body of a report: what follows "7501;". It returns false for a report that
// must be dropped. It keeps no reference to body, and allocates once at most for a body
// free of C0 bytes.
func Parse(body []byte) (Record, bool) {
	if !all(body, notC0) {
		body = withoutC0(body)
	}
	if len(body) > maxBody {
		return Record{}, false
	}
	var f fields
	for len(body) > 0 {
		var pair []byte
		pair, body, _ = cut(body, ':')
		if key, value, ok := cut(pair, '='); ok && !f.set(trim(key), trim(value)) {
			return Record{}, false
		}
	}
	return f.record()
}

// set takes one pair. It returns false if the pair condemns the whole report, which a
// limit or a bad id does even when the pair is malformed or overridden later.
func (f *fields) set(key, value []byte) bool {
	var field *[]byte
	limit := maxBody
	switch string(key) {
	case "id":
		f.id = value
		return validID(value)
	case "state":
		field = &f.state
	case "kind":
		field = &f.kind
	case "progress":
		field = &f.progress
	case "app":
		field, limit = &f.app, maxSegment
	case "title":
		field, limit = &f.title, encodedLimit(value, maxTitle)
	case "msg":
		field, limit = &f.msg, encodedLimit(value, maxMsg)
	default:
		return len(key) <= maxKey
	}
	if all(value, valueByte) {
		*field = value
	}
	return len(value) <= limit
}

// encodedLimit is the longest that value may be if it is to decode to n bytes at most.
func encodedLimit(value []byte, n int) int {
	if bytes.HasSuffix(value, []byte("=")) {
		return base64.StdEncoding.EncodedLen(n)
	}
	return base64.RawStdEncoding.EncodedLen(n)
}

func (f *fields) record() (Record, bool) {
	r := Record{State: parseState(f.state)}
	if r.State == "" {
		return Record{}, false
	}
	if r.State == Blocked {
		r.Kind = parseKind(f.kind)
	}
	if r.State.Busy() {
		r.Progress = parsePercent(f.progress)
	}

	// The four texts are gathered here and share one string.
	var space [maxID + maxSegment + maxTitle + maxMsg + 4]byte
	text := append(space[:0], f.id...)
	id := len(text)
	if all(f.app, segmentByte) {
		text = append(text, f.app...)
	}
	app := len(text)
	text, titleOK := appendText(text, f.title)
	title := len(text)
	text, msgOK := appendText(text, f.msg)
	if !titleOK || !msgOK {
		return Record{}, false
	}
	s := string(text)
	r.ID, r.App, r.Title, r.Msg = s[:id], s[id:app], s[app:title], s[title:]
	return r, true
}

func parseState(value []byte) State {
	for _, s := range [...]State{Working, Idle, Blocked, Done, Error, Clear} {
		if string(value) == string(s) {
			return s
		}
	}
	return ""
}

func parseKind(value []byte) Kind {
	for _, k := range [...]Kind{Permission, Question, Auth} {
		if string(value) == string(k) {
			return k
		}
	}
	return ""
}

func parsePercent(value []byte) Percent {
	n := 0
	for _, c := range value {
		n = n*10 + int(c-'0')
		if c < '0' || c > '9' || n > 100 {
			return Percent{}
		}
	}
	return Percent{Value: n, Known: len(value) > 0}
}

func validID(id []byte) bool {
	if len(id) > maxID {
		return false
	}
	for range maxDepth {
		segment, rest, more := cut(id, '/')
		if !validSegment(segment) {
			return false
		}
		if !more {
			return true
		}
		id = rest
	}
	return false
}

func validSegment(s []byte) bool {
	return len(s) > 0 && len(s) <= maxSegment && all(s, segmentByte)
}

var (
	padded   = base64.StdEncoding.Strict()
	unpadded = base64.RawStdEncoding.Strict()
)

// appendText decodes value onto dst, and reports whether it was base64 of plain text.
func appendText(dst, value []byte) ([]byte, bool) {
	if len(value) == 0 {
		return dst, true
	}
	encoding := unpadded
	if len(value)%4 == 0 {
		encoding = padded
	}
	out, err := encoding.AppendDecode(dst, value)
	return out, err == nil && plain(out[len(dst):])
}

// plain reports whether text is UTF-8 with no C0, DEL or C1.
func plain(text []byte) bool {
	for i, c := range text {
		if c < ' ' || c == 0x7f || c == 0xc2 && i+1 < len(text) && text[i+1] < 0xa0 {
			return false
		}
	}
	return utf8.Valid(text)
}

func withoutC0(body []byte) []byte {
	kept := make([]byte, 0, len(body))
	for _, c := range body {
		if c >= ' ' {
			kept = append(kept, c)
		}
	}
	return kept
}

// cut is bytes.Cut for a single byte, at half the cost.
func cut(b []byte, sep byte) (before, after []byte, found bool) {
	if i := bytes.IndexByte(b, sep); i >= 0 {
		return b[:i], b[i+1:], true
	}
	return b, nil, false
}

// trim removes spaces, the only ASCII whitespace that is not C0.
func trim(b []byte) []byte {
	for len(b) > 0 && b[0] == ' ' {
		b = b[1:]
	}
	for len(b) > 0 && b[len(b)-1] == ' ' {
		b = b[:len(b)-1]
	}
	return b
}
