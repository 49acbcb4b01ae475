package pane

import (
	"image"
	"testing"

	"boringterminal/internal/link"
)

// The pane is 20 columns wide.
func TestALinkThatAProgramBrokeAtTheEdge(t *testing.T) {
	for _, c := range []struct {
		name, output string
		at           image.Point
		want         string
	}{
		{"from its head", "https://a.test/12345\r\ntail?x=1 and", at(3, 0), "https://a.test/12345tail?x=1"},
		{"from its tail", "https://a.test/12345\r\ntail?x=1 and", at(3, 1), "https://a.test/12345tail?x=1"},
		{"after its tail", "https://a.test/12345\r\ntail?x=1 and", at(10, 1), ""},
		{"in its scheme", "see the page at http\r\ns://a.test/b", at(6, 1), "https://a.test/b"},
		{"under an indent", "● https://a.test/123\r\n  tail", at(3, 1), "https://a.test/123tail"},
		{"in the indent", "● https://a.test/123\r\n  tail", at(0, 1), ""},
		{"in a box", "│ https://a.test/1 │\r\n│ tail             │", at(3, 0), "https://a.test/1tail"},
		{"short of the edge", "https://a.test/1234\r\nnext", at(3, 0), "https://a.test/1234"},
		{"above an indented row", "https://a.test/12345\r\n  next", at(3, 0), "https://a.test/12345"},
		{"above another", "https://a.test/12345\r\nhttps://b.test", at(3, 0), "https://a.test/12345"},
		{"below prose", "twenty columns, full\r\nhttps://b.test", at(3, 1), "https://b.test"},
		{"a path", "wrote to /src/deep/m\r\nain.go:3", at(12, 0), "file:///src/deep/main.go"},
		{"a path that is whole", "in /src/deep/main.go\r\nnext", at(12, 0), "file:///src/deep/main.go"},
	} {
		got := showing(t, c.output).SpotAt(c.at).LinkFrom(link.Origin{Dir: "/"}, func(path string) bool { return path == "/src/deep/main.go" })
		if got.URI != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got.URI, c.want)
		}
	}
}
