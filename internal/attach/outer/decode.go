package outer

import (
	"bytes"
	"image/color"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"

	"boringterminal/internal/wire"
)

// An Event is an input.Key, an input.Mouse, a Paste, a Focus or a Background.
type Event any

// A Paste is pasted text. One that is TooLong for a session has none.
type Paste struct {
	Text    string
	TooLong bool
}

// A Focus says whether the terminal has the keyboard.
type Focus bool

// A Background is the terminal's answer when asked for that colour. It is nil if the answer makes no sense.
type Background struct{ Color color.Color }

const (
	escape   = 0x1b
	pasteEnd = "\x1b[201~"
	// backgroundStart begins both the question and its answer.
	backgroundStart = "\x1b]11;"

	// keyWait tells Escape, and Alt with [ or O, from the start of a sequence.
	keyWait = 30 * time.Millisecond
	// restWait is for the rest of a sequence or character that a slow link has cut.
	restWait = time.Second
	// pasteWait is for the rest of a paste, which taken as keys could run commands.
	pasteWait = 10 * time.Second
	// maxSequence is far longer than any key or mouse report.
	maxSequence = 256
)

// A Decoder turns a terminal's input into events, however it is cut up on the way.
// The zero value is ready.
type Decoder struct {
	pending []byte
	pasting bool
	tooLong bool
}

// Feed takes input and returns the events that are complete.
func (d *Decoder) Feed(data []byte) []Event {
	searched := max(len(d.pending)-len(pasteEnd), 0)
	d.pending = append(d.pending, data...)
	if d.pasting && !bytes.Contains(d.pending[searched:], []byte(pasteEnd)) {
		if len(d.pending) > wire.MaxInput+len(pasteEnd) {
			d.pending, d.tooLong = bytes.Clone(d.pending[len(d.pending)-len(pasteEnd):]), true
		}
		return nil
	}
	return d.drain(false)
}

// Patience returns how long to wait for more input before calling Expire, or zero if none is lacking.
func (d *Decoder) Patience() time.Duration {
	switch {
	case d.pasting:
		return pasteWait
	case len(d.pending) == 0:
		return 0
	case d.pending[0] == escape && len(d.pending) <= 2:
		return keyWait
	}
	return restWait
}

// Expire takes what is pending as complete.
func (d *Decoder) Expire() []Event { return d.drain(true) }

func (d *Decoder) drain(expired bool) (events []Event) {
	for len(d.pending) > 0 || d.pasting {
		if d.pasting {
			text, rest, ended := bytes.Cut(d.pending, []byte(pasteEnd))
			if !ended && !expired {
				break
			}
			paste := Paste{TooLong: d.tooLong || len(text) > wire.MaxInput}
			if !paste.TooLong {
				paste.Text = string(text)
			}
			events = append(events, paste)
			*d = Decoder{pending: bytes.Clone(rest)}
			continue
		}
		if !expired && unfinished(d.pending) {
			break
		}
		size, decoded := decode(d.pending)
		d.pending = d.pending[size:]
		_, d.pasting = decoded.(uv.PasteStartEvent)
		if event := translate(decoded); event != nil {
			events = append(events, event)
		}
	}
	return events
}

// unfinished reports whether more input could change what data starts with.
func unfinished(data []byte) bool {
	switch {
	case data[0] != escape:
		return !utf8.FullRune(data)
	case len(data) == 1:
		return true
	case len(data) > maxSequence:
		return false
	case bytes.HasPrefix(data, []byte("\x1b[M")): // a mouse report in X10's form
		return len(data) < 6
	case bytes.HasPrefix([]byte(backgroundStart), data):
		return true
	case bytes.HasPrefix(data, []byte(backgroundStart)):
		return !bytes.ContainsAny(data, "\a\\")
	case data[1] == '[' || data[1] == 'O':
		return !bytes.ContainsFunc(data[2:], func(r rune) bool { return r < '0' || r > '?' })
	}
	return data[1] != escape && !utf8.FullRune(data[1:])
}

// decode reads the first event of data, which is not empty. Only CSI, SS3 and the
// one answer that is asked for start a sequence: ESC before anything else is Alt.
func decode(data []byte) (size int, event uv.Event) {
	var library uv.EventDecoder
	r, size := utf8.DecodeRune(data)
	switch {
	case r == utf8.RuneError && size == 1:
		return 1, nil
	case r != escape:
		return library.Decode(data[:size])
	case len(data) == 1 || data[1] == escape:
		return library.Decode(data[:1])
	case data[1] == '[' || data[1] == 'O' || bytes.HasPrefix(data, []byte(backgroundStart)):
		return library.Decode(data[:min(len(data), maxSequence)])
	}
	size, event = decode(data[1:])
	if key, ok := event.(uv.KeyPressEvent); ok {
		key.Mod |= uv.ModAlt
		key.Text = ""
		event = key
	}
	return 1 + size, event
}
