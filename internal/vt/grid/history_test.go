package grid

import (
	"fmt"
	"strings"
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
