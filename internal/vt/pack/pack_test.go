package pack

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/sys/unix"

	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/sgr"
)

// padding lets a kernel reach the text before it.
var padding = strings.Repeat("\n", lookahead)

var short = []string{"", "0", "1;31", "38;5;141", "44", "58;5;9", "4:3", "39", "22", "0;48;5;7;38;5;210;1;3;4"}

// outcome describes all that comes of packing text, a line after each stop.
func outcome(text []byte, cols int, add func(*Packer, *grid.Builder, int)) (string, sgr.Cache) {
	var out []byte
	styles := new(sgr.Cache)
	for p := (Packer{Text: text, Pen: new(grid.Pen), Styles: styles, NothingToErase: cols%4 > 0}); p.Taken < len(text); p.Taken++ {
		var row grid.Row
		b := row.Appender(0, nil)
		add(&p, b, cols)
		out = fmt.Appendf(out, "%d %d %v %v %v %x\n", p.Taken, p.Printed, p.Pen.Style, b.Style(), row.ClusterBefore(b.Cols()), row.Line())
		if len(bytes.TrimLeft(text[p.Taken:], "\n")) == 0 {
			break
		}
	}
	return string(out), *styles
}

func portable(p *Packer, b *grid.Builder, end int) {
	p.allowed = cell
	p.appendPortable(b, end)
}

func agree(t testing.TB, text []byte, cols int) {
	t.Helper()
	got, gotCache := outcome(text, cols, (*Packer).Append)
	want, wantCache := outcome(text, cols, portable)
	if gotCache != wantCache {
		t.Fatalf("%q leaves another cache than the portable twin does", text)
	}
	if got != want {
		t.Fatalf("%q in %d columns gives\n%sbut the portable twin\n%s", text, cols, got, want)
	}
}

func TestWhatIsTakenAndWhatIsLeft(t *testing.T) {
	for _, c := range []struct {
		taken, left string
		cols        int
	}{
		{"a\x1b[1;31mé界\x1b[38;2;1;22;255;48;2;;;m🎉\x1b[m", "\r", 6},
		{"a\u0301界\ufe0f👋🏿", "\u0301", 5}, // a second mark
		{"⚠", "\ufe0f", 1}, // one that widens
		{"a\x1b[m", "\u0301", 1},
		{"", "\u0301", 0},
		{"123456789012345678901234567890123456789", "界", 39},
		{strings.Repeat("─", 40) + "\u0301", "─", 40},
		{"a\x1b[Kb\x1b[44m", "\x1b[K", 2},
		{strings.Repeat("a", 40), "\x1b[K", 40},
		{"a", "\x1b[4:3m", 1},
		{"a", "\x1b[38;2;1;2;256m", 1},
		{"a", "\xe7\x95a", 1},
		{"a", "\U00020000", 1},
		{"a", "\u200d", 1},
	} {
		for _, add := range []func(*Packer, *grid.Builder, int){(*Packer).Append, portable} {
			var b grid.Builder
			p := Packer{Text: []byte(c.taken + c.left + padding), Pen: new(grid.Pen), Styles: new(sgr.Cache), NothingToErase: true}
			if add(&p, &b, 40); p.Taken != len(c.taken) || b.Cols() != c.cols {
				t.Errorf("took %q in %d columns, want %q in %d", p.Text[:p.Taken], b.Cols(), c.taken, c.cols)
			}
		}
	}
}

var pieces = []string{
	"\x1b[K", "a", "bc", "hello, world", strings.Repeat("0123456789", 5), "é", "界", "🎉", "✔", "ж", "e\u0301", "界\u0301", "👋🏿",
	strings.Repeat("─", 12), strings.Repeat("█", 33), strings.Repeat("界", 15), strings.Repeat("éa", 14), strings.Repeat("┌┐", 9),
	strings.Repeat("\x1b[31mé\x1b[42mé", 12), strings.Repeat("\x1b[31ma\x1b[42ma", 12),
	strings.Repeat("─", 11) + "━", "é" + strings.Repeat("\xa9", 40), strings.Repeat("a\u0301", 20),
}

// random returns pieces of text and sequences, with about one fault in each so many bytes.
func random(rng *rand.Rand, n, fault int) []byte {
	var text []byte
	color := func() string {
		number := func() int { return rng.IntN([]int{10, 100, 257}[rng.IntN(3)]) }
		return fmt.Sprintf("%d8;2;%d;%d;%d", 3+rng.IntN(2), number(), number(), number())
	}
	for range n {
		switch rng.IntN(10) {
		case 0, 1:
			text = append(text, "\x1b["+short[rng.IntN(len(short))]+"m"...)
		case 2:
			text = append(text, "\x1b["+strings.Repeat(color()+";", rng.IntN(6)%4)+color()+"m"...)
		default:
			text = append(text, pieces[rng.IntN(len(pieces))]...)
		}
	}
	for range len(text) / fault {
		text[rng.IntN(len(text))] = byte(rng.IntN(256))
	}
	return text
}

func TestTheKernelAgreesWithItsPortableTwin(t *testing.T) {
	for seed := range uint64(600) {
		rng := rand.New(rand.NewPCG(seed, 0))
		agree(t, random(rng, rng.IntN(100), 20+rng.IntN(1000)), 1+rng.IntN(400))
	}
}

func TestTheyAgreeWhateverByteSpoilsASequenceOrACharacter(t *testing.T) {
	for _, sample := range []string{
		"\x1b[38;2;255;0;19;48;2;;250;7m", "\x1b[38;2;;;;48;2;;;;38;2;1;1;1m", "\x1b[38;5;141m", "\x1b[m",
		"\x1b[1;48;5;255;37;59m", "\x1b[" + strings.Repeat(";", 42) + "38;2;255;255;255m",
		"é界👋🏿", strings.Repeat("─", 13),
	} {
		text := []byte("é" + sample + "x" + padding)
		for at, old := range text[:len(text)-len(padding)] {
			for b := range 256 {
				text[at] = byte(b)
				agree(t, text, 80)
			}
			text[at] = old
		}
	}
}

func TestTheTableAgreesWithDecoding(t *testing.T) {
	var table table
	table.fill()
	check := func(text [4]byte) {
		char, size := utf8.DecodeRune(text[:])
		want := kindOf(char)
		if char == utf8.RuneError && size == 1 {
			want = none
		}
		row, rest := 8*int(table.rows[int(text[0])|int(text[1])<<8]), uint32(text[2])|uint32(text[3])<<8
		got := table.kinds[row+int(rest&table.masks[text[0]])]
		if got != want || want != none && int(table.sizes[text[0]]) != size {
			t.Fatalf("%x is of kind %d and %d bytes, want %d and %d", text, got, table.sizes[text[0]], want, size)
		}
	}
	for i := range 1 << 24 {
		check([4]byte{byte(i >> 16), byte(i >> 8), byte(i), 0x80})
		check([4]byte{0xF0, byte(i >> 16), byte(i >> 8), byte(i)})
	}
}

// fenced returns a page of memory between two that fault.
func fenced(t *testing.T) []byte {
	size := os.Getpagesize()
	all, err := unix.Mmap(-1, 0, 3*size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(all) })
	page := all[size : 2*size : 2*size]
	if err := unix.Mprotect(page, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return page
}

func TestTheKernelStaysInsideItsBuffers(t *testing.T) {
	in, out := fenced(t), fenced(t)
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 1))
		text := random(rng, 60, 2000)
		text = text[:min(len(text), lookahead+rng.IntN(200))]
		at := int(seed%2) * (len(in) - len(text)) // against one fence or the other
		text = in[at:][:copy(in[at:], text)]
		agree(t, text, 400)
		if hasKernel && len(text) >= lookahead {
			p := Packer{Text: text, Pen: &grid.Pen{Style: grid.Style{Fg: 1, Bg: 1, UnderlineColor: 1, Attrs: 1}}, Styles: new(sgr.Cache), allowed: cell}
			p.job = job{full: 1 + rng.IntN(100), room: 400}
			p.job.out = &out[len(out)-slack-p.job.full]
			if kernel(&p); p.job.size >= p.job.full+slack {
				t.Fatalf("%q became %d bytes", text, p.job.size)
			}
		}
	}
}

func FuzzKernel(f *testing.F) {
	for seed := range uint64(10) {
		f.Add(random(rand.New(rand.NewPCG(seed, 2)), 20, 200), uint8(120))
	}
	f.Fuzz(func(t *testing.T, text []byte, cols uint8) { agree(t, text, int(cols)) })
}
