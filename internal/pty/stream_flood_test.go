package pty

import (
	"testing"
	"time"
)

func TestAFloodIsLargeAndQuick(t *testing.T) {
	for _, c := range []struct {
		size int
		took time.Duration
		want bool
	}{
		{floodSize, time.Millisecond, true},
		{3 << 20, 20 * time.Millisecond, true},
		{floodSize, 3 * time.Millisecond, false},
		{512 << 10, 20 * time.Millisecond, false},
		{4 << 10, time.Microsecond, false},
	} {
		if got := IsFlood(c.size, c.took); got != c.want {
			t.Errorf("%d bytes in %v: got %t", c.size, c.took, got)
		}
	}
}
