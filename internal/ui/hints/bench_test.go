package hints

import (
	"image"
	"strings"
	"testing"

	"boringterminal/internal/wire"
)

// BenchmarkFind reads a full screen of lines, and one that is a single wrapped line.
func BenchmarkFind(b *testing.B) {
	const text = "error in src/main.go:7, see https://a.io/x and e.g. commit 9a27f19. "
	for name, output := range map[string]string{
		"lines":   strings.Repeat(text+text+"\n", 60),
		"wrapped": strings.Repeat(text, 200),
	} {
		b.Run(name, func(b *testing.B) {
			h := New("", nil)
			h.Add(showIn(b, image.Pt(200, 60), output), &wire.Session{Cwd: "/app"})
			for b.Loop() {
				h.Find(onDisk)
			}
		})
	}
}
