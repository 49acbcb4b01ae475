package scan

import (
	"bytes"
	"testing"
)

// Every byte value is tried at every place in runs of every length around the block sizes.
func TestEveryByteAtEveryPlace(t *testing.T) {
	for size := range 100 {
		p := bytes.Repeat([]byte{'~', ' '}, 50)[:size]
		for at, old := range p {
			for b := range 256 {
				p[at] = byte(b)
				printable, nonControl := size, size
				if b < ' ' || b > '~' {
					printable = at
				}
				if b < ' ' {
					nonControl = at
				}
				if got := Printable(p); got != printable {
					t.Fatalf("Printable(%q) = %d, want %d", p, got, printable)
				}
				if got := NonControl(p); got != nonControl {
					t.Fatalf("NonControl(%q) = %d, want %d", p, got, nonControl)
				}
			}
			p[at] = old
		}
	}
}
