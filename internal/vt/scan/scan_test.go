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

func TestTheKernelAgreesWithItsPortableTwin(t *testing.T) {
	src := bytes.Repeat([]byte{'~', ' '}, 70)
	for at, old := range src[:100] {
		for b := range 256 {
			src[at] = byte(b)
			for _, limit := range []int{0, 1, 15, 16, 17, 31, 32, 33, at, at + 1, 100, 140} {
				got, want := make([]byte, limit+Slack+1), make([]byte, limit+Slack)
				n, m := CopyPrintable(got[:limit+Slack], src, limit), copyPortable(want, src, limit)
				if n != m || !bytes.Equal(got[:n], want[:m]) || got[limit+Slack] != 0 {
					t.Fatalf("%q up to %d: copied %q, want %q", src, limit, got[:n], want[:m])
				}
			}
		}
		src[at] = old
	}
}
