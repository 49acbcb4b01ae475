package pty

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAWindowStreamBringsEveryByte(t *testing.T) {
	for _, crowded := range []bool{false, true} {
		stream := &windowStream{fd: shell(t, Native, counting).FD(), crowded: crowded}
		readsEveryByte(t, stream.Read)
	}
}

func TestOnlyACrowdedStreamLeavesATail(t *testing.T) {
	for _, c := range []struct {
		crowded bool
		waiting int
		reads   []int
	}{
		{true, window, []int{window - tail, tail}},
		{true, window - 1, []int{window - 1}},
		{false, window, []int{window}},
	} {
		var pipe [2]int
		if err := unix.Pipe2(pipe[:], unix.O_NONBLOCK|unix.O_CLOEXEC); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = unix.Close(pipe[0]), unix.Close(pipe[1]) })
		if _, err := unix.Write(pipe[1], make([]byte, c.waiting)); err != nil {
			t.Fatal(err)
		}
		stream, buf := &windowStream{fd: pipe[0], crowded: c.crowded}, make([]byte, 8192)
		var reads []int
		for n := stream.Read(buf, time.Now()); n > 0; n = stream.Read(buf, time.Now()) {
			reads = append(reads, n)
		}
		if !slices.Equal(reads, c.reads) {
			t.Errorf("crowded %t, with %d waiting: it read %v, not %v", c.crowded, c.waiting, reads, c.reads)
		}
	}
}

func TestAStreamIsAloneAfterARoundOfManyMisses(t *testing.T) {
	var stream windowStream
	for _, c := range []struct {
		slow, large int // how many of the round's reads waited long, and brought more than a window
		want        bool
	}{
		{maxMisses + 1, 0, true},
		{maxMisses, 0, false},
		{maxMisses, 1, true},
		{0, 0, false},
	} {
		for i := range round {
			n, yields := window, 1
			if i < c.slow {
				yields++
			} else if i < c.slow+c.large {
				n++
			}
			if got := stream.alone(n, yields); got != (c.want && i == round-1) {
				t.Errorf("%+v: got %t at read %d", c, got, i)
			}
		}
	}
}
