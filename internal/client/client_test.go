package client

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/version"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A peer plays the service on one end of a pipe.
type peer struct {
	net.Conn
	t *testing.T
}

func pipe(t *testing.T) (net.Conn, peer) {
	ours, theirs := net.Pipe()
	t.Cleanup(func() { theirs.Close() })
	_ = theirs.SetDeadline(time.Now().Add(30 * time.Second))
	return ours, peer{theirs, t}
}

func (p peer) expect(op wire.Op) *wire.Request {
	p.t.Helper()
	_, payload, err := wire.ReadPacket(p)
	if err != nil {
		p.t.Fatalf("waiting for %s: %v", op, err)
	}
	request, err := wire.Decode[wire.Request](payload)
	if err != nil || request.Op != op {
		p.t.Fatalf("got %s (%v), want %s", payload, err, op)
	}
	return request
}

func (p peer) write(packet []byte) {
	if _, err := p.Write(packet); err != nil {
		p.t.Fatal(err)
	}
}

func (p peer) say(message wire.Message) {
	packet, _ := wire.Encode(&message)
	p.write(packet)
}

// attached returns a window's client, whose later connections come from next.
func attached(t *testing.T, next chan net.Conn) (*Client, peer, chan Event) {
	stream, service := pipe(t)
	c := New(stream, wire.NewHello(), func(bool) (io.ReadWriteCloser, wire.Hello, error) { return <-next, wire.NewHello(), nil })
	t.Cleanup(func() { c.end(ErrClosed) })
	events, done := make(chan Event, 64), make(chan error)
	go func() {
		_, err := c.Attach(context.Background(), func(event Event) { events <- event })
		done <- err
	}()
	service.say(wire.Message{Reply: &wire.Reply{Seq: service.expect(wire.OpAttach).Seq}})
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	return c, service, events
}

func TestSkewIsExplained(t *testing.T) {
	stream, service := pipe(t)
	go func() {
		_, _ = wire.ReadHello(service)
		_ = wire.WriteHello(service, wire.Hello{Protocol: wire.Protocol + 1, Build: version.Build{Version: "9.0.0"}})
	}()
	_, err := Greet(stream)
	if skew := (*SkewError)(nil); !errors.As(err, &skew) || !strings.Contains(err.Error(), "9.0.0") || !strings.Contains(err.Error(), "still alive") {
		t.Errorf("got %v", err)
	}
}

func TestFramesAndImagesOfShownSessions(t *testing.T) {
	c, service, events := attached(t, nil)
	v := c.Viewer()
	v.Show(wire.Show{Panes: []wire.Pane{{ID: 1}}})
	service.expect(wire.OpShow)
	large, small := image.NewNRGBA(image.Rect(0, 0, 500, 300)), image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(large.Pix, bytes.Repeat([]byte("rgb"), 200_000))
	first := wire.Frame{ID: 1, Viewer: 1, First: true, Images: []view.Image{{Key: 9, Pixels: large}, {Key: 4, Pixels: small}}, Data: large.Pix}
	second := wire.Frame{ID: 1, Viewer: 1, Data: []byte("b")}
	service.write(wire.Packet('?', []byte("from a later version")))
	for _, frame := range []wire.Frame{{ID: 1, Viewer: 2, First: true}, {ID: 1, Viewer: 1, Data: []byte("from an earlier showing")}, {ID: 2, Viewer: 1, First: true}, first, second} {
		if err := frame.Write(service); err != nil {
			t.Fatal(err)
		}
	}
	for i, want := range []Event{Frame(first), Frame(second)} {
		if got := <-events; !reflect.DeepEqual(got, want) {
			t.Errorf("frame %d differs", i)
		}
	}
}

func TestAFirstReleaseUpgradeRepeatsOnlyWhatWasUnanswered(t *testing.T) {
	next := make(chan net.Conn)
	c, old, events := attached(t, next)
	v := c.Viewer()
	v.Show(wire.Show{Panes: []wire.Pane{{ID: 1}}})
	old.expect(wire.OpShow)
	waited := make(chan error)
	go func() {
		_, err := c.Wait(context.Background(), 1, wire.Idle)
		waited <- err
	}()
	old.expect(wire.OpWait)
	v.Key(1, input.Key{Text: "before"})
	old.expect(wire.OpKey)
	old.say(wire.Message{Pause: true})
	old.expect(wire.OpPaused)
	v.Key(1, input.Key{Text: "during"})
	old.Close()

	stream, service := pipe(t)
	next <- stream
	service.expect(wire.OpAttach)
	service.expect(wire.OpShow)
	wait := service.expect(wire.OpWait)
	service.expect(wire.OpResumed)
	if key := service.expect(wire.OpKey).Key; key.Text != "during" {
		t.Errorf("got the key %+v", key)
	}
	service.say(wire.Message{Reply: &wire.Reply{Seq: wait.Seq, Sessions: []wire.Session{{ID: 1}}}})
	if err, event := <-waited, <-events; err != nil || event != (Reconnected{}) {
		t.Errorf("the wait gave %v, and the window heard %#v", err, event)
	}
}

func TestKeysAreDroppedWhileTheServiceIsLost(t *testing.T) {
	next := make(chan net.Conn)
	c, old, events := attached(t, next)
	v := c.Viewer()
	old.Close()
	if event, ok := (<-events).(Lost); !ok {
		t.Fatalf("got %#v", event)
	}
	v.Key(1, input.Key{Text: "rm"})
	if _, err := c.List(context.Background()); err == nil || !strings.Contains(err.Error(), "lost the service") {
		t.Errorf("list gave %v", err)
	}
	stream, service := pipe(t)
	next <- stream
	service.expect(wire.OpAttach)
	service.expect(wire.OpResumed)
	<-events
	v.Credit(1)
	service.expect(wire.OpCredit)
	service.say(wire.Message{Stopping: true})
	if event := <-events; event != (Stopped{ErrStopped}) {
		t.Errorf("got %#v", event)
	}
}

func TestAReplyThatAFirstReleaseUpgradeCutShortStartsAgain(t *testing.T) {
	next := make(chan net.Conn)
	c, old, _ := attached(t, next)
	read := make(chan string)
	go func() {
		text, _ := c.Read(context.Background(), 1, wire.Get{History: true})
		read <- text
	}()
	seq := old.expect(wire.OpGet).Seq
	old.say(wire.Message{Pause: true})
	old.expect(wire.OpPaused)
	start := wire.Message{Reply: &wire.Reply{Seq: seq, More: true, Text: []byte("start ")}}
	old.say(start)
	old.Close()

	stream, service := pipe(t)
	next <- stream
	service.expect(wire.OpAttach)
	service.expect(wire.OpGet)
	service.say(start)
	service.say(wire.Message{Reply: &wire.Reply{Seq: seq, Text: []byte("end")}})
	if text := <-read; text != "start end" {
		t.Errorf("read %q", text)
	}
}

func TestNothingIsSentThatAnOlderServiceWouldMisread(t *testing.T) {
	stream, _ := pipe(t)
	c := New(stream, wire.Hello{Protocol: wire.Protocol, Build: version.Build{Version: "0.1.0"}}, nil)
	defer c.Close()
	err := c.Type(context.Background(), 1, wire.Send{Data: []byte("y"), If: wire.Blocked})
	if err == nil || !strings.Contains(err.Error(), "service upgrade") {
		t.Errorf("a condition that would be ignored gave %v", err)
	}
}

// FuzzRead gives a client any bytes from its service.
func FuzzRead(f *testing.F) {
	update, _ := wire.Encode(&wire.Message{Update: &wire.Update{Order: []wire.ID{2, 1}, Changed: []wire.Session{{ID: 1}, {ID: 2, ExitCode: new(3)}}}})
	f.Add(update)
	picture := []view.Image{{Key: 1, Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 1))}}
	f.Add(bytes.Join(wire.Frame{ID: 1, Viewer: 1, First: true, Data: []byte("x"), Images: picture}.Pieces(), nil))
	f.Fuzz(func(t *testing.T, stream []byte) {
		c := &Client{calls: map[uint64]*call{}}
		c.Viewer().started = map[wire.ID]bool{1: false}
		c.follows.handle = func(event Event) {
			frame, _ := event.(Frame)
			for _, m := range frame.Images {
				if size := m.Pixels.Rect.Size(); frame.ID != 1 || len(m.Pixels.Pix) != 4*size.X*size.Y {
					t.Errorf("session %d has an image of %v in %d bytes", frame.ID, size, len(m.Pixels.Pix))
				}
			}
		}
		_ = c.read(bytes.NewReader(stream))
	})
}
