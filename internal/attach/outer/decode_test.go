package outer

import (
	"bytes"
	"image/color"
	"reflect"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// decodeAll feeds text in pieces of a size, and then lets time run out.
func decodeAll(text string, size int) (events []Event) {
	var d Decoder
	for ; text != ""; text = text[min(size, len(text)):] {
		events = append(events, d.Feed([]byte(text[:min(size, len(text))]))...)
	}
	return append(events, d.Expire()...)
}

func encode(events []Event, modes input.Modes) string {
	var sent []byte
	for _, event := range events {
		switch e := event.(type) {
		case input.Key:
			sent = input.AppendKey(sent, e, modes)
		case input.Mouse:
			sent = input.AppendMouse(sent, e, modes)
		}
	}
	return string(sent)
}

func TestAProgramGetsWhatTheTerminalSent(t *testing.T) {
	old := []string{
		"Hello, World!", "é漢Ж👩‍💻", "\x1b\x1b", "\x1bé", "\x1b]x\x1bPy\x1b_z", "\x1b\x1b[A", "\x1b[Z", "\x1b[1;5C", "\x1b[1;2R", "\x1b[H\x1b[F",
		"\x1b[2~\x1b[3~\x1b[5~\x1b[6;3~", "\x1bOP\x1bOS\x1b[15~\x1b[24;5~",
	}
	for c := range rune(0x80) {
		old = append(old, string(c), "\x1b"+string(c))
	}
	for modes, texts := range map[input.Modes][]string{
		{AltSendsEscape: true}: old,
		{ModifyOtherKeys: 2}:   {"\x1b[27;2;13~", "\x1b[27;5;105~", "\x1b[27;6;65~", "\x1b[27;5;46~"},
		{Kitty: input.KittyDisambiguate | input.KittyAlternateKeys}: {
			"\x1b[13;2u", "\x1b[27u", "\x1b[105;5u", "\x1b[97:65;6u", "\x1b[1089::99;5u", "\x1b[57414u", "\x1b[97;9u", "\x1b[1;9A", "\x1b[3;9~", "\x1b[13~",
		},
		{MouseTracking: input.TrackMotion, MouseEncoding: input.EncodingSGR}: {
			"\x1b[<0;3;4M\x1b[<32;300;4M\x1b[<0;300;4m", "\x1b[<35;1;1M", "\x1b[<65;2;2M", "\x1b[<26;2;2M",
		},
		{MouseTracking: input.TrackButtons}: {"\x1b[M !\xf0\x1b[M#!\xf0"},
	} {
		for _, text := range texts {
			for _, size := range []int{1, 2, len(text)} {
				if got := encode(decodeAll(text, size), modes); got != text {
					t.Errorf("%q in pieces of %d reached the program as %q", text, size, got)
				}
			}
		}
	}
}

func TestPastesAndFocus(t *testing.T) {
	const text = "漢\r\x1d\x1b[A\x1b[200~d"
	want := []Event{Focus(false), Paste{Text: text}, Paste{}, input.Key{Code: 'x', Text: "x"}, Focus(true), Paste{Text: "cut"}}
	for size := 1; size < 20; size++ {
		got := decodeAll("\x1b[O\x1b[200~"+text+pasteEnd+"\x1b[200~"+pasteEnd+"x\x1b[?1;2c\xff\x1b[I\x1b[200~cut", size)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("in pieces of %d: %+v", size, got)
		}
	}
}

func TestTheBackgroundIsNoKeys(t *testing.T) {
	for _, end := range []string{"\a", "\x1b\\"} {
		got := decodeAll("\x1b]11;rgb:ffff/0000/0000"+end, 1)
		if !reflect.DeepEqual(got, []Event{Background{color.RGBA{0xff, 0, 0, 0xff}}}) {
			t.Errorf("ended by %q: %+v", end, got)
		}
	}
}

func TestTooLongAPasteIsRefusedWhole(t *testing.T) {
	got := decodeAll("\x1b[200~"+strings.Repeat("\r", wire.MaxInput+1<<20)+pasteEnd+"\x1b[I", 1<<19)
	if !reflect.DeepEqual(got, []Event{Paste{TooLong: true}, Focus(true)}) {
		t.Errorf("got %d events", len(got))
	}
}

func TestOnlyEscapeIsHurried(t *testing.T) {
	for text, want := range map[string]time.Duration{"a": 0, "\x1b": keyWait, "\x1b[<0;1": restWait, "\xe6": restWait, "\x1b[200~": pasteWait} {
		var d Decoder
		d.Feed([]byte(text))
		if got := d.Patience(); got != want {
			t.Errorf("after %q it waits %v, want %v", text, got, want)
		}
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add([]byte("\x1b[1;5A\x1b[200~a\x1b[201~\x1bO\xe6\x1b[M a\x1b[97:1:2;3:2;4u\x1b[1;2;3;4;5;6_\x1b[7$"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var d Decoder
		d.Feed(bytes.Clone(data))
		d.Expire()
		if d.Patience() != 0 {
			t.Errorf("%q is still pending", d.pending)
		}
	})
}
