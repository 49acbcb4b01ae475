package vt

import (
	"fmt"
	"slices"
	"testing"

	"boringterminal/internal/vt/workload"
)

// warm returns a terminal whose history is already full of kind, and more of it.
func warm(kind workload.Kind, cols, rows, scrollback int) (*Terminal, []byte) {
	term, data := New(cols, rows, Options{Scrollback: scrollback}), kind.Generate(1, 1<<20)
	term.feed([]byte(kind.Setup))
	for term.feed(data); term.First() == 0 && term.Top() > 0; {
		term.feed(data)
	}
	term.feed(data)
	return term, data
}

func TestSteadyOutputDoesNotAllocate(t *testing.T) {
	for _, kind := range workload.Kinds {
		term, data := warm(kind, workload.Cols, workload.Rows, 1000)
		// A row's buffer still grows on the rare day that it meets its longest line.
		if allocs := testing.AllocsPerRun(2, func() { term.feed(data) }); allocs > 2 {
			t.Errorf("%s: %v allocations for a megabyte", kind.Name, allocs)
		}
	}
}

// BenchmarkWrite measures the core alone, in reads of 64 KB, beside a plain copy.
func BenchmarkWrite(b *testing.B) {
	b.Run("memory-copy", func(b *testing.B) {
		from, to := workload.Named("log").Generate(1, 1<<20), make([]byte, 1<<20)
		b.SetBytes(1 << 20)
		for b.Loop() {
			copy(to, from)
		}
	})
	for _, kind := range workload.Kinds {
		b.Run(kind.Name, func(b *testing.B) { benchmarkWrite(b, kind, workload.Cols, workload.Rows, 10_000) })
	}
	b.Run("log-400x120-100000-lines", func(b *testing.B) { benchmarkWrite(b, workload.Named("log"), 400, 120, 100_000) })
}

func benchmarkWrite(b *testing.B, kind workload.Kind, cols, rows, scrollback int) {
	term, data := warm(kind, cols, rows, scrollback)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		for read := range slices.Chunk(data, 64<<10) {
			term.feed(read)
		}
	}
}

func BenchmarkReflow(b *testing.B) {
	for _, kind := range []workload.Kind{workload.Named("log"), workload.Named("coloured"), workload.Named("unicode")} {
		for _, lines := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(kind.Name, "-", lines), func(b *testing.B) {
				term, _ := warm(kind, workload.Cols, workload.Rows, lines)
				for cols := 80; b.Loop(); cols = 80 + workload.Cols - cols {
					term.Resize(cols, workload.Rows)
				}
			})
		}
	}
}
