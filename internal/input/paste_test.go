package input

import "testing"

func TestPaste(t *testing.T) {
	for _, c := range []struct {
		text, want string
		confirm    bool
	}{
		{"ls\t日本", "ls\t日本", false},
		{"a\nb\r\nc\rd\n\n", "a\rb\rc\rd\r\r", true},
		{"rm -rf .\n", "rm -rf .\r", true},
		{"a\x1b[201~b\u009b201~", "a[201~b201~", false},
		{"a\x03\x04\x1a\x00\x7fb", "ab", false},
		{"\xc2\x1b\x9b", "\ufffd\ufffd", false},
	} {
		plain, bracketed := Modes{}, Modes{BracketedPaste: true}
		if got := string(AppendPaste(nil, c.text, plain)); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
		if got := string(AppendPaste(nil, c.text, bracketed)); got != "\x1b[200~"+c.want+"\x1b[201~" {
			t.Errorf("%q bracketed: got %q", c.text, got)
		}
		if PasteNeedsConfirming(c.text, plain) != c.confirm || PasteNeedsConfirming(c.text, bracketed) {
			t.Errorf("%q: want confirming %v, and never when bracketed", c.text, c.confirm)
		}
	}
}
