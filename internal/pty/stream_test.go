package pty

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestAStreamWaitsForOutputOrItsDeadline(t *testing.T) {
	eachSystem(t, func(t *testing.T, system System, _ Waiter) {
		p := shell(t, system, `read x`)
		stream, buf := p.stream(), make([]byte, 8)
		deadline := time.Now().Add(20 * time.Millisecond)
		if n := stream.Read(buf, deadline); n != 0 || time.Now().Before(deadline) {
			t.Errorf("with no output it read %d bytes, or returned early", n)
		}
		if _, err := p.Write([]byte("a")); err != nil {
			t.Fatal(err)
		}
		deadline = time.Now().Add(patience)
		if n := stream.Read(buf, deadline); string(buf[:n]) != "a" || !time.Now().Before(deadline) {
			t.Errorf("the echo is %q, or it did not end the wait", buf[:n])
		}
	})
}

// counting stays alive, so the end of its output is not pushed out by a hang-up.
const counting = `stty raw; seq 200000; exec sleep 600`

func readsEveryByte(t *testing.T, read func(buf []byte, deadline time.Time) int) {
	t.Helper()
	var want strings.Builder
	for i := 1; i <= 200_000; i++ {
		fmt.Fprintf(&want, "%d\n", i)
	}
	var got []byte
	buf, deadline := make([]byte, 8000), time.Now().Add(patience)
	for len(got) < want.Len() && time.Now().Before(deadline) {
		got = append(got, buf[:read(buf, deadline)]...)
	}
	if string(got) != want.String() {
		t.Errorf("the text differs, in %d bytes of %d", len(got), want.Len())
	}
}

func TestASmallQueueBringsEveryByte(t *testing.T) {
	readsEveryByte(t, shell(t, Mac, counting).stream().Read)
	p := shell(t, Mac, counting)
	readsEveryByte(t, func(buf []byte, _ time.Time) int {
		n, _ := p.Read(buf)
		return n
	})
}

func TestOnlyAFullQueueIsReadAgain(t *testing.T) {
	for _, c := range []struct {
		waiting, room int
		reads, polls  []int // after each read, how many polls are left
	}{
		{1, 4096, []int{1}, []int{0}},
		{2*macQueue + 5, 4096, []int{2*macQueue + 5}, []int{0}},
		{2 * macQueue, 4096, []int{2 * macQueue}, []int{0}},
		{3*macQueue + 1, 2 * macQueue, []int{2 * macQueue, macQueue + 1}, []int{refillPolls, 0}},
	} {
		var pipe [2]int
		if err := unix.Pipe(pipe[:]); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = unix.Close(pipe[0]), unix.Close(pipe[1]) })
		if _, err := unix.Write(pipe[1], make([]byte, c.waiting)); err != nil || unix.SetNonblock(pipe[0], true) != nil {
			t.Fatal(err)
		}
		var (
			queue        smallQueue
			reads, polls []int
		)
		buf := make([]byte, c.room)
		for n, err := queue.read(pipe[0], buf); err == nil; n, err = queue.read(pipe[0], buf) {
			reads, polls = append(reads, n), append(polls, queue.polls)
		}
		if !slices.Equal(reads, c.reads) || !slices.Equal(polls, c.polls) {
			t.Errorf("%+v: it read %v, with %v polls left", c, reads, polls)
		}
	}
}

// BenchmarkSmallQueue reads a flood a kilobyte at a time: sleeping whenever a read finds nothing,
// and as a smallQueue does. On Linux the kernel still holds more than macOS would.
func BenchmarkSmallQueue(b *testing.B) {
	const size = 1 << 20
	for name, read := range map[string]func(*PTY, []byte) (int, error){
		"sleeping": func(p *PTY, buf []byte) (int, error) { return readNow(p.fd, buf[:macQueue]) },
		"polling":  (*PTY).Read,
	} {
		b.Run(name, func(b *testing.B) {
			w, err := newSelectWaiter()
			if err != nil {
				b.Fatal(err)
			}
			defer w.Close()
			p, buf := shell(b, Mac, `stty raw; exec dd if=/dev/zero bs=1024`), make([]byte, 64<<10)
			b.SetBytes(size)
			for left := 0; b.Loop(); {
				for left += size; left > 0; {
					n, _ := read(p, buf)
					if left -= max(n, 0); n <= 0 {
						w.Wait(Want{FD: p.fd, Read: true}, time.Time{})
					}
				}
			}
		})
	}
}
