package wire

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
)

func TestHelloIsFrozen(t *testing.T) {
	const payload = `{"protocol":1,"version":"0.1.0","commit_time":5,"pid":7,"upgrade":"/b","error":"e"}`
	frozen := "\x00\x00\x00\x53H" + payload
	want := Hello{Protocol: 1, Build: version.Build{Version: "0.1.0", Commit: 5}, PID: 7, Upgrade: "/b", Error: "e"}
	var written bytes.Buffer
	if err := WriteHello(&written, want); err != nil || written.String() != frozen {
		t.Errorf("wrote %q (%v), want %q", written.String(), err, frozen)
	}
	future := Packet(KindHello, []byte(strings.Replace(payload, "{", `{"later":[1],`, 1)))
	if got, err := ReadHello(bytes.NewReader(future)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestReadPacketRefuses(t *testing.T) {
	for stream, want := range map[string]error{
		"":                        io.EOF,
		"\x00\x00":                io.ErrUnexpectedEOF,
		"\x00\x00\x00\x05C":       io.ErrUnexpectedEOF,
		"\x02\x00\x00\x00Cshort":  io.ErrUnexpectedEOF,
		"\xff\xff\xff\xffC":       ErrMalformed,
		"GET / HTTP/1.1\r\n\r\n!": ErrMalformed,
	} {
		if _, _, err := ReadPacket(strings.NewReader(stream)); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", stream, err, want)
		}
	}
}

func TestOpenCarriesAnyBytes(t *testing.T) {
	want := &Request{Op: OpOpen, Open: &Open{Command: []string{"cat", "caf\xe9"}, Env: []string{"A=\xff"}, Cwd: "/\x80", Name: "n", Cols: 9}}
	packet, err := Encode(want)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode[Request](packet[headerSize:]); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v (%v), want %+v", got.Open, err, want.Open)
	}
}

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

func (p peer) expect(op Op) *Request {
	p.t.Helper()
	_, payload, err := ReadPacket(p)
	if err != nil {
		p.t.Fatalf("waiting for %s: %v", op, err)
	}
	request, err := Decode[Request](payload)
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

func (p peer) say(message Message) {
	packet, _ := Encode(&message)
	p.write(packet)
}

// attached returns a window's client, whose later connections come from next.
func attached(t *testing.T, next chan net.Conn) (*Client, peer, chan Event) {
	stream, service := pipe(t)
	c := start(stream, NewHello(), func(bool) (io.ReadWriteCloser, Hello, error) { return <-next, NewHello(), nil })
	t.Cleanup(func() { c.end(ErrClosed) })
	events, done := make(chan Event, 64), make(chan error)
	go func() {
		_, err := c.Attach(context.Background(), func(event Event) { events <- event })
		done <- err
	}()
	service.say(Message{Reply: &Reply{Seq: service.expect(OpAttach).Seq}})
	if err := <-done; err != nil {
		t.Fatal(err)
	}
	return c, service, events
}

func TestSkewIsExplained(t *testing.T) {
	stream, service := pipe(t)
	go func() {
		_, _ = ReadHello(service)
		_ = WriteHello(service, Hello{Protocol: Protocol + 1, Build: version.Build{Version: "9.0.0"}})
	}()
	_, err := NewClient(stream)
	if skew := (*SkewError)(nil); !errors.As(err, &skew) || !strings.Contains(err.Error(), "9.0.0") || !strings.Contains(err.Error(), "still alive") {
		t.Errorf("got %v", err)
	}
}

func TestFramesAndImagesOfShownSessions(t *testing.T) {
	c, service, events := attached(t, nil)
	c.Show(Show{Panes: []Pane{{ID: 1}}})
	service.expect(OpShow)
	large, small := image.NewNRGBA(image.Rect(0, 0, 500, 300)), image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(large.Pix, bytes.Repeat([]byte("rgb"), 200_000))
	first := Frame{ID: 1, First: true, Images: []view.Image{{Key: 9, Pixels: large}, {Key: 4, Pixels: small}}, Data: large.Pix}
	second := Frame{ID: 1, Data: []byte("b")}
	service.write(Packet('?', []byte("from a later version")))
	for _, frame := range []Frame{{ID: 1, Data: []byte("from an earlier showing")}, {ID: 2, First: true}, first, second} {
		if err := frame.Write(service); err != nil {
			t.Fatal(err)
		}
	}
	for i, want := range []Event{first, second} {
		if got := <-events; !reflect.DeepEqual(got, want) {
			t.Errorf("frame %d differs", i)
		}
	}
}

func TestUpgradeRepeatsOnlyWhatWasUnanswered(t *testing.T) {
	next := make(chan net.Conn)
	c, old, events := attached(t, next)
	c.Show(Show{Panes: []Pane{{ID: 1}}})
	old.expect(OpShow)
	waited := make(chan error)
	go func() {
		_, err := c.Wait(context.Background(), 1, Idle)
		waited <- err
	}()
	old.expect(OpWait)
	c.Key(1, input.Key{Text: "before"})
	old.expect(OpKey)
	old.say(Message{Pause: true})
	old.expect(OpPaused)
	c.Key(1, input.Key{Text: "during"})
	old.Close()

	stream, service := pipe(t)
	next <- stream
	service.expect(OpAttach)
	service.expect(OpShow)
	wait := service.expect(OpWait)
	service.expect(OpResumed)
	if key := service.expect(OpKey).Key; key.Text != "during" {
		t.Errorf("got the key %+v", key)
	}
	service.say(Message{Reply: &Reply{Seq: wait.Seq, Sessions: []Session{{ID: 1}}}})
	if err, event := <-waited, <-events; err != nil || event != (Reconnected{}) {
		t.Errorf("the wait gave %v, and the window heard %#v", err, event)
	}
}

func TestKeysAreDroppedWhileTheServiceIsLost(t *testing.T) {
	next := make(chan net.Conn)
	c, old, events := attached(t, next)
	old.Close()
	if event, ok := (<-events).(Lost); !ok {
		t.Fatalf("got %#v", event)
	}
	c.Key(1, input.Key{Text: "rm"})
	if _, err := c.List(context.Background()); err == nil || !strings.Contains(err.Error(), "lost the service") {
		t.Errorf("list gave %v", err)
	}
	stream, service := pipe(t)
	next <- stream
	service.expect(OpAttach)
	service.expect(OpResumed)
	<-events
	c.Credit(1)
	service.expect(OpCredit)
	service.say(Message{Stopping: true})
	if event := <-events; event != (Stopped{ErrStopped}) {
		t.Errorf("got %#v", event)
	}
}

// FuzzStream reads any bytes as each side would. What is accepted must survive being written again.
func FuzzStream(f *testing.F) {
	request, _ := Encode(&Request{Seq: 1, Op: OpOpen, Open: &Open{Command: []string{"\xff"}}, Key: &input.Key{Code: 'a'}, Show: &Show{Panes: []Pane{{1, 2, 3}}}})
	update, _ := Encode(&Message{Update: &Update{Order: []ID{2, 1}, Changed: []Session{{ID: 1}, {ID: 2, ExitCode: new(3)}}}})
	f.Add(append(request, update...))
	var frame bytes.Buffer
	_ = Frame{ID: 1, First: true, Data: []byte("x"), Images: []view.Image{{Key: 1, Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 1))}}}.Write(&frame)
	f.Add(frame.Bytes())
	f.Fuzz(func(t *testing.T, stream []byte) {
		c := &Client{calls: map[uint64]*call{}, window: windowState{shown: map[ID]bool{1: false}}}
		c.window.handle = func(event Event) {
			frame, _ := event.(Frame)
			for _, m := range frame.Images {
				if size := m.Pixels.Rect.Size(); frame.ID != 1 || len(m.Pixels.Pix) != 4*size.X*size.Y {
					t.Errorf("session %d has an image of %v in %d bytes", frame.ID, size, len(m.Pixels.Pix))
				}
			}
		}
		_ = c.read(bytes.NewReader(stream))

		for reader, offset := bytes.NewReader(stream), 0; ; {
			kind, payload, err := ReadPacket(reader)
			if err != nil {
				return
			}
			if again := Packet(kind, payload); !bytes.HasPrefix(stream[offset:], again) {
				t.Fatalf("the packet at %d changed", offset)
			}
			offset += headerSize + len(payload)
			stable[Request](t, payload)
			stable[Message](t, payload)
			stable[Hello](t, payload)
		}
	})
}

func stable[T Hello | Request | Message](t *testing.T, payload []byte) {
	value, err := Decode[T](payload)
	if err != nil {
		return
	}
	first, err := Encode(value)
	if err != nil {
		return // JSON reads some times that it will not write
	}
	if value, err = Decode[T](first[headerSize:]); err != nil {
		t.Fatalf("cannot read back %q: %v", first, err)
	}
	if second, _ := Encode(value); !bytes.Equal(first, second) {
		t.Fatalf("%q became %q", first, second)
	}
}
