package wire

import (
	"bytes"
	"errors"
	"image"
	"io"
	"reflect"
	"strings"
	"testing"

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

// FuzzStream reads any bytes as each side would. What is accepted must survive being written again.
func FuzzStream(f *testing.F) {
	request, _ := Encode(&Request{Seq: 1, Op: OpOpen, Open: &Open{Command: []string{"\xff"}}, Key: &Key{Code: 'a'}, Show: &Show{Panes: []Pane{{1, 2, 3}}}})
	update, _ := Encode(&Message{Update: &Update{Order: []ID{2, 1}, Changed: []Session{{ID: 1}, {ID: 2, ExitCode: new(3)}}}})
	f.Add(append(request, update...))
	var frame bytes.Buffer
	_ = Frame{ID: 1, First: true, Data: []byte("x"), Images: []view.Image{{Key: 1, Pixels: image.NewNRGBA(image.Rect(0, 0, 2, 1))}}}.Write(&frame)
	f.Add(frame.Bytes())
	f.Fuzz(func(t *testing.T, stream []byte) {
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
