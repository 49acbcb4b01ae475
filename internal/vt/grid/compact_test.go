package grid

import (
	"bytes"
	"testing"
)

func FuzzCompact(f *testing.F) {
	var row Row
	row.Tabs(0, 16, 8)
	row.Put(16, '界', 2, &Pen{Style: Style{Fg: 3}, Link: Link(";https://example.com")})
	row.Put(300, 'e', 1, &Pen{Style: Style{Fg: 3}})
	row.Join(301, '\u0301', true)
	f.Add([]byte(row.Line()))
	f.Add(row.Line().AppendCompact(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		const limit = 1 << 20
		if expanded, ok := Expand(data, 100); ok && len(expanded) > 100 {
			t.Fatalf("it grew to %d bytes", len(expanded))
		}
		line, err := ParseLine(data)
		if err != nil || len(line) == 0 {
			return
		}
		if got, ok := Expand(line.AppendCompact(nil), limit); !ok || !bytes.Equal(got, line) {
			t.Fatalf("got %q, want %q", got, line)
		}
	})
}
