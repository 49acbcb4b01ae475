package vt

import "bytes"

// maxMessage is the most bytes of a notification that are kept.
const maxMessage = 2048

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
	n := &t.notification
	if !bytes.Equal(id, n.ID) {
		*n = notification{ID: bytes.Clone(id)}
	}
	if string(option(params, ':', "e")) == "1" {
		payload, _ = decodeBase64(payload) // what came before a fault still tells the user something
	}
	switch kind {
	case "", "title":
		n.Title = append(n.Title, payload[:clamp(maxMessage-len(n.Title), 0, len(payload))]...)
	case "body":
		n.Body = append(n.Body, payload[:clamp(maxMessage-len(n.Body), 0, len(payload))]...)
	}
	if string(option(params, ':', "d")) != "0" {
		if len(n.Title)+len(n.Body) > 0 {
			t.notify(n.Title, n.Body)
		}
		*n = notification{}
	}
}

// safeID returns the id of an OSC 99 query for its reply. Only a number is
// repeated, since a word would be a program's free text.
func safeID(id []byte) []byte {
	if number(id) < 0 {
		return []byte("0")
	}
	return id
}
