package service

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

var seed = flag.Uint64("seed", 0, "for the points at which the service is upgraded; 0 picks one")

// A trickle moves a stream's bytes in random pieces with random pauses, so that an upgrade finds
// requests half read and replies half written.
type trickle struct {
	io.ReadWriteCloser
	reads, writes *rand.Rand
}

func pause(r *rand.Rand) {
	if r.IntN(4) == 0 {
		time.Sleep(time.Duration(r.IntN(3000)) * time.Microsecond)
	}
}

func (s trickle) Read(p []byte) (int, error) {
	pause(s.reads)
	return s.ReadWriteCloser.Read(p[:1+s.reads.IntN(len(p))])
}

func (s trickle) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		pause(s.writes)
		var n int
		n, err = s.ReadWriteCloser.Write(p[written : written+1+s.writes.IntN(len(p)-written)])
		written += n
	}
	return written, err
}

// trickling returns a client that cannot connect again, so an upgrade that hangs up on it fails the test.
func (in *instance) trickling(r *rand.Rand) *client.Client {
	split := func() *rand.Rand { return rand.New(rand.NewPCG(r.Uint64(), 0)) }
	stream := trickle{in.dial(), split(), split()}
	hello, err := client.Greet(stream)
	in.must(err)
	c := client.New(stream, hello, nil)
	in.Cleanup(func() { c.Close() })
	return c
}

func TestEveryRequestCompletesOnceThroughRandomUpgrades(t *testing.T) {
	in := prepare(t)
	chosen := *seed
	if chosen == 0 {
		chosen = rand.Uint64()
	}
	t.Logf("-seed %d", chosen)
	r := rand.New(rand.NewPCG(chosen, 0))
	in.write("config", "scrollback = 100000\n")
	in.connect(client.Options{})
	long := in.run(`seq -f '%g and enough text that the history travels in several parts' 40000; echo end; read x`)
	typed := in.run(`stty -echo; echo ready; while read -r line; do echo "$line" >> typed; printf '\a'; done`)
	named := in.run("read x")
	in.awaitText(long, "end\n")
	in.awaitText(typed, "ready")
	history := in.text(long)

	var mu sync.Mutex
	var names []string
	events := map[string][]wire.ID{}
	watcher := in.trickling(r)
	go func() {
		_ = watcher.Events(in.ctx, func(change wire.Change) {
			mu.Lock()
			defer mu.Unlock()
			events[change.Event] = append(events[change.Event], change.ID)
			if change.ID == named && (len(names) == 0 || names[len(names)-1] != change.Name) {
				names = append(names, change.Name)
			}
		})
	}()
	heard := func(holds func() bool) bool { mu.Lock(); defer mu.Unlock(); return holds() }
	in.await("events to flow", func() bool {
		in.must(in.Rename(in.ctx, long, time.Now().String()))
		return heard(func() bool { return len(events) > 0 })
	})

	upgrading, finished := context.WithCancel(in.ctx)
	var scripts sync.WaitGroup
	repeat := func(step func(c *client.Client, i int) error) {
		c := in.trickling(r)
		scripts.Go(func() {
			for i := 0; i == 0 || upgrading.Err() == nil; i++ {
				if err := step(c, i); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	var opened []wire.ID
	var lines string
	var given []string
	repeat(func(c *client.Client, _ int) error {
		id, err := c.Open(in.ctx, wire.Open{Command: []string{"/bin/cat"}})
		if err != nil {
			return err
		}
		opened = append(opened, id)
		return c.CloseSession(in.ctx, id)
	})
	repeat(func(c *client.Client, i int) error {
		lines += fmt.Sprintln(i)
		if err := c.Type(in.ctx, typed, wire.Send{Data: fmt.Append(nil, i), Enter: true}); err != nil {
			return err
		}
		_, err := c.Wait(in.ctx, typed, wire.NeedsYou)
		return err
	})
	repeat(func(c *client.Client, i int) error {
		given = append(given, fmt.Sprint(i))
		return c.Rename(in.ctx, named, given[i])
	})
	repeat(func(c *client.Client, _ int) error {
		text, err := c.Read(in.ctx, long, wire.Get{History: true})
		if err == nil && text != history {
			err = fmt.Errorf("read %d bytes of a history of %d", len(text), len(history))
		}
		return err
	})
	for range 15 {
		time.Sleep(time.Duration(r.IntN(120)) * time.Millisecond)
		in.upgrade()
	}
	finished()
	scripts.Wait()

	in.await("the last events", func() bool {
		return heard(func() bool {
			return slices.Contains(names, given[len(given)-1]) && len(events[wire.Closed]) >= len(opened)
		})
	})
	mu.Lock()
	defer mu.Unlock()
	if !slices.Equal(events[wire.Opened], opened) || !slices.Equal(events[wire.Closed], opened) || len(in.list()) != 3 {
		t.Errorf("opened and closed %v, but heard of %v and %v", opened, events[wire.Opened], events[wire.Closed])
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); !slices.Equal(names, given) {
		t.Errorf("gave %d names, and heard of %d", len(given), len(names))
	}
	if got := in.read("typed"); got != lines {
		t.Errorf("sent %q, and it read %q", lines, got)
	}
}

func TestAClientThatReadsNothingDuringAnUpgradeMissesNothing(t *testing.T) {
	in := startService(t)
	id, conn := in.run("read x"), in.raw()
	_, err := conn.Write(slices.Concat(control(`{"seq":1,"op":"events"}`), control(`{"seq":2,"op":"status"}`)))
	in.must(err)
	next := func() *wire.Message {
		_, payload, err := wire.ReadPacket(conn)
		in.must(err)
		message, err := wire.Decode[wire.Message](payload)
		in.must(err)
		return message
	}
	for next().Reply.Seq != 2 {
	}
	const names = 1500 // several times what the socket holds
	name := func(i int) string { return fmt.Sprint(i, strings.Repeat("x", 900)) }
	for i := range names {
		in.must(in.Rename(in.ctx, id, name(i)))
		if i%500 == 499 {
			in.upgrade()
		}
	}
	for i, last := 0, ""; i < names; {
		if reply := next().Reply; reply != nil && reply.Change.Name != last {
			if last = reply.Change.Name; last != name(i) {
				t.Fatalf("event %d has the name %.8s", i, last)
			}
			i++
		}
	}
}
