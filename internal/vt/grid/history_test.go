package grid

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func rowOf(line Line) *Row {
	var r Row
	r.Set(line, line.Cols())
	return &r
}

func TestHistoryKeepsTheNewestLines(t *testing.T) {
	h := NewHistory(0, 5000)
	text := func(n int64) string { return fmt.Sprint(n, strings.Repeat("x", int(n%90))) }
	check := func(first, end int64) {
		t.Helper()
		if h.First() != first || h.End() != end || h.Line(first-1) != nil || h.Line(end) != nil {
			t.Fatalf("it holds [%d, %d), want [%d, %d)", h.First(), h.End(), first, end)
		}
		for n := first; n < end; n++ {
			if got := h.Line(n).String(); got != text(n) {
				t.Fatalf("line %d is %q", n, got)
			}
		}
	}
	push := func(n int) {
		for range n {
			h.Push(rowOf(Text(text(h.End()))))
		}
	}
	push(20_000)
	check(15_000, 20_000)
	h.Truncate(17_000)
	push(10)
	check(15_000, 17_010)
	h.SetLimit(100)
	check(16_910, 17_010)
	h.Clear()
	push(1)
	check(17_010, 17_011)
}

func TestHistoryIsBoundedInBytes(t *testing.T) {
	h, line := NewHistory(0, 1000), Text(strings.Repeat("界", 10_000))
	for range 1000 {
		h.Push(rowOf(line))
	}
	if kept := int(h.End()-h.First()) * len(line); kept > 1000*bytesPerLine+2<<20 || kept == 0 {
		t.Errorf("it keeps %d bytes", kept)
	}
}

// Whatever is done to two histories, they hold the same although one is compressed in between.
func TestCompressionChangesNoLine(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	plain, small := NewHistory(0, 3000), NewHistory(0, 3000)
	for step := range 150 {
		action, n := rng.IntN(6), rng.IntN(2000)
		for _, h := range []*History{&plain, &small} {
			switch action {
			case 0:
				h.Truncate(max(h.End()-int64(n), h.First()))
			case 1: // the newest line is then in a full page
				h.Truncate(max(h.tail.first, h.First()))
				h.EndLine()
			case 2:
				h.Reflow(40+n%80, h.End())
			default:
				for i := range n {
					row := rowOf(Text(fmt.Sprint(step, strings.Repeat("é", i%70), i)))
					row.Flags |= Wrapped
					h.Push(row)
				}
			}
		}
		for small.Compress() {
		}
		runtime.GC()
		if plain.First() != small.First() || plain.size != small.size || !bytes.Equal(plain.AppendLines(nil, 0), small.AppendLines(nil, 0)) {
			t.Fatalf("they differ after step %d, action %d", step, action)
		}
	}
}

func TestCompressedHistoryStaysSmallAfterItIsRead(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // pools take two
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	text := func(n int64) string {
		return fmt.Sprintf("%d: compiling package number %d of the workspace, with the features that are on by default", n, n%977)
	}
	empty, h := heap(), NewHistory(0, 50_000)
	for n := range int64(50_000) {
		h.Restore(Text(text(n)))
	}
	whole := heap() - empty
	for h.Compress() {
	}
	var readers sync.WaitGroup
	for range 2 {
		readers.Go(func() {
			for n := range h.End() {
				if got := h.Line(n).String(); got != text(n) {
					t.Errorf("line %d is %q", n, got)
					return
				}
			}
		})
	}
	readers.Wait()
	if now := heap() - empty; now > whole/3 {
		t.Errorf("%d lines take %d bytes, and took %d before", h.End(), now, whole)
	}
	runtime.KeepAlive(&h)
}
