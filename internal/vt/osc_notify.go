package vt

import (
	"bytes"
	"slices"
)

const (
	maxMessage    = 2048 // bytes of a notification; the rest is cut
	maxUnfinished = 8    // OSC 99 notifications that await chunks; past it the oldest goes
	maxRepeatedID = 64   // bytes of an OSC 99 id that a reply repeats; a UUID fits
)

func (t *Terminal) notify(title, body []byte) {
	first, second := plainText(title, maxMessage/2), plainText(body, maxMessage)
	t.opts.Listener.Notify(first + choose(first != "" && second != "", ": ", "") + second)
}

// notify9 is OSC 9: iTerm2's notification, unless it is one of ConEmu's twelve subcommands.
func (t *Terminal) notify9(args []byte) {
	first, rest, _ := cut(args, ';')
	switch subcommand := number(first); {
	case subcommand == 4:
		first, rest, _ = cut(rest, ';')
		percent, _, _ := cut(rest, ';')
		if state := number(first); len(first) == 0 || 0 <= state && state <= 4 {
			t.opts.Listener.Progress(max(state, 0), min(number(percent), 100))
		}
	case subcommand < 1 || subcommand > 12:
		t.notify(nil, args)
	}
}

// notify777 is rxvt's OSC 777, of whose verbs only "notify" matters.
func (t *Terminal) notify777(args []byte) {
	if verb, rest, _ := cut(args, ';'); string(verb) == "notify" {
		title, body, _ := cut(rest, ';')
		t.notify(title, body)
	}
}

// A notification is an OSC 99 whose last chunk has not come yet.
type notification struct {
	ID, Title, Body []byte
	InBody          bool // the last chunk of text was the body's
	// Group is base64 that is short of four characters: chunks may be cut anywhere.
	Group []byte `json:",omitempty"`
}

// addChunk adds a payload to the title or the body.
func (n *notification) addChunk(payload []byte, inBody, encoded bool) {
	if inBody != n.InBody || !encoded {
		n.endGroup()
	}
	n.InBody = inBody
	if encoded {
		payload = slices.Concat(n.Group, payload)
		whole := len(payload) &^ 3
		n.Group = bytes.Clone(payload[whole:])
		payload, _ = decodeBase64(payload[:whole]) // what came before a fault still tells the user something
	}
	n.addText(payload)
}

// endGroup takes the end of base64 that has no padding.
func (n *notification) endGroup() {
	text, _ := decodeBase64(n.Group)
	n.Group = nil
	n.addText(text)
}

func (n *notification) addText(text []byte) {
	part := &n.Title
	if n.InBody {
		part = &n.Body
	}
	*part = append(*part, text[:clamp(maxMessage-len(*part), 0, len(text))]...)
}

// notify99 is kitty's OSC 99, whose title and body may come in chunks.
func (t *Terminal) notify99(args []byte) {
	params, payload, _ := cut(args, ';')
	id, kind := option(params, ':', "i"), string(option(params, ':', "p"))
	if len(id) > maxLinkID || kind == "close" || kind == "alive" {
		return
	}
	if kind == "?" {
		t.replyOSC("\x1b]99;i=%s:p=?;o=always:p=title,body", safeID(id))
		return
	}
	n := notification{ID: bytes.Clone(id)}
	if i := slices.IndexFunc(t.notifications, func(n notification) bool { return bytes.Equal(n.ID, id) }); i >= 0 {
		n = t.notifications[i]
		t.notifications = slices.Delete(t.notifications, i, i+1)
	}
	if kind == "" || kind == "title" || kind == "body" {
		n.addChunk(payload, kind == "body", string(option(params, ':', "e")) == "1")
	}
	if string(option(params, ':', "d")) == "0" {
		t.notifications = append(t.notifications[max(len(t.notifications)+1-maxUnfinished, 0):], n)
		return
	}
	n.endGroup()
	if len(n.Title)+len(n.Body) > 0 {
		t.notify(n.Title, n.Body)
	}
}

// safeID returns the id of an OSC 99 query for its reply. The protocol allows
// only characters that cannot end the reply or mean anything to a shell.
func safeID(id []byte) []byte {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+.-"
	if len(id) == 0 || len(id) > maxRepeatedID || len(bytes.Trim(id, allowed)) > 0 {
		return []byte("0")
	}
	return id
}
