package hosts

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"net"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/remote"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/session"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// A mock is a host that says whatever a test likes, and the service that follows it.
type mock struct {
	*Set
	streams chan net.Conn
	notices chan string
	nextID  atomic.Uint64
}

func (m *mock) StartRelay(wire.ID, wire.Host, bool) (wire.ID, error) { return 1, nil }
func (m *mock) CloseRelay(wire.ID)                                   {}
func (m *mock) Relay(string) Relay                                   { return m }
func (m *mock) NewIDs(n int) wire.ID                                 { return wire.ID(2 + m.nextID.Add(uint64(n)) - uint64(n)) }
func (m *mock) Theme() *wire.Theme                                   { return nil }
func (m *mock) Notice(notice wire.Notice)                            { m.notices <- notice.Text }
func (m *mock) Clipboard(wire.Clipboard)                             {}
func (m *mock) HostsChanged()                                        {}
func (m *mock) Retry(context.Context) error                          { return nil }

func (m *mock) Watch(ctx context.Context, changed func(remote.Status)) error {
	changed(remote.Status{State: remote.Up})
	<-ctx.Done()
	return ctx.Err()
}

func (m *mock) Dial(context.Context) (net.Conn, error) {
	near, far := net.Pipe()
	go func() {
		_, _ = wire.ReadHello(far)
		_ = wire.WriteHello(far, wire.NewHello())
		m.streams <- far
		_, _ = io.Copy(io.Discard, far)
	}()
	return near, nil
}

func packet(message wire.Message) []byte {
	data, _ := wire.Encode(&message)
	return data
}

func listing(ids ...wire.ID) *wire.Update {
	update := &wire.Update{Order: ids}
	for _, id := range ids {
		update.Changed = append(update.Changed, wire.Session{ID: id, Summary: attention.Summary{State: wire.Idle}})
	}
	return update
}

func frames(count int, frame wire.Frame) []byte {
	var out bytes.Buffer
	for range count {
		_ = frame.Write(&out)
	}
	return out.Bytes()
}

type stoppedViewer struct{}

func (stoppedViewer) Frame(wire.Frame) {}

// connected returns a mock that has listed session 7, which its viewer 1 shows, and its stream.
func connected(t *testing.T) (*mock, net.Conn) {
	m := &mock{streams: make(chan net.Conn, 100), notices: make(chan string, 100)}
	m.Set = New(m, registry.New())
	t.Cleanup(m.Stop)
	if _, err := m.Add(wire.Host{Name: "box"}); err != nil {
		t.Fatal(err)
	}
	stream, listed := <-m.streams, make(chan error, 1)
	_, _ = stream.Write(packet(wire.Message{Update: listing(7)}))
	m.Await("box", func(err error) { listed <- err })
	if err := <-listed; err != nil {
		t.Fatal(err)
	}
	m.registry.Entries()[0].View(stoppedViewer{}, session.Viewing{})
	return m, stream
}

// hostile holds what no sound service sends.
func hostile() map[string][]byte {
	picture := view.New(vt.New(10, 2, vt.Options{})).Capture(time.Now()).Data
	many := make([]wire.ID, wire.MaxSessions+1)
	for i := range many {
		many[i] = wire.ID(i + 1)
	}
	changed := func(change func(*wire.Session)) []byte {
		update := listing(7)
		change(&update.Changed[0])
		return packet(wire.Message{Update: update})
	}
	hugeImage := frames(1, wire.Frame{Images: []view.Image{{Pixels: &image.NRGBA{Pix: make([]byte, 64), Rect: image.Rect(0, 0, 16000, 16000)}}}})
	return map[string][]byte{
		"a huge packet":         append(binary.BigEndian.AppendUint32(nil, maxPacket+1), byte(wire.KindControl)),
		"a huge image":          hugeImage,
		"a million summaries":   wire.Packet(wire.KindControl, []byte(`{"update":{"changed":[`+strings.Repeat("{},", 1e6)+`{}]}}`)),
		"too many sessions":     packet(wire.Message{Update: listing(many...)}),
		"a huge title":          changed(func(s *wire.Session) { s.Title = strings.Repeat("x", maxString+1) }),
		"an unknown state":      changed(func(s *wire.Session) { s.State = "\x1b[2J" }),
		"a huge screen":         changed(func(s *wire.Session) { s.Cols = 1 << 30 }),
		"an impossible time":    wire.Packet(wire.KindControl, []byte(`{"update":{"order":[7],"changed":[{"id":7,"state":"idle","working_since":"2026-01-01T00:00:00+24:00"}]}}`)),
		"a session twice":       packet(wire.Message{Update: listing(7, 7)}),
		"a second hello":        wire.Packet(wire.KindHello, []byte("{}")),
		"no JSON":               wire.Packet(wire.KindControl, []byte("Last login: never")),
		"a selection":           packet(wire.Message{Select: &wire.Select{ID: 1}}),
		"a raise":               packet(wire.Message{Raise: &wire.Raise{NewWindow: true}}),
		"a reply to nothing":    packet(wire.Message{Reply: &wire.Reply{Seq: 99}}),
		"a frame for nobody":    frames(1, wire.Frame{ID: 7, Viewer: 9, First: true, Data: picture}),
		"a frame of another":    frames(1, wire.Frame{ID: 1, Viewer: 1, First: true, Data: picture}),
		"a damaged frame":       frames(1, wire.Frame{ID: 7, Viewer: 1, First: true, Data: picture[:len(picture)/2]}),
		"frames with no credit": frames(maxCredits+1, wire.Frame{ID: 7, Viewer: 1, First: true, Data: picture}),
	}
}

func TestAHostThatBreaksTheProtocolIsClosedWithANotice(t *testing.T) {
	for name, data := range hostile() {
		t.Run(name, func(t *testing.T) {
			m, stream := connected(t)
			before := allocated()
			_, _ = stream.Write(data)
			select {
			case notice := <-m.notices:
				if entries := m.registry.Entries(); !strings.HasPrefix(notice, "box: it broke the protocol") || len(entries) != 1 || !entries[0].Summary.Unreachable {
					t.Errorf("the notice is %q, and the list %+v", notice, entries)
				}
			case <-time.After(time.Minute):
				t.Fatal("the link stays open")
			}
			if state := m.States()[0].Link.State; state != wire.Failed {
				t.Errorf("the link is %s", state)
			}
			if used := allocated() - before; used > maxPacket {
				t.Errorf("%d bytes made it allocate %d", len(data), used)
			}
		})
	}
}

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestAHostCannotPileUpFramesForAStoppedViewer(t *testing.T) {
	m, stream := connected(t)
	const padding, unknownPart = maxBacklog / 5, 0xff
	data := view.New(vt.New(10, 2, vt.Options{})).Capture(time.Now()).Data
	data = append(binary.AppendUvarint(append(data, unknownPart), padding), make([]byte, padding)...)
	for viewer := range wire.ViewerID(3) { // each upgrade gives it new credits
		_, _ = stream.Write(frames(2, wire.Frame{ID: 7, Viewer: viewer + 1, First: true, Data: data}))
		_, _ = stream.Write(packet(wire.Message{Upgraded: &wire.Hello{}}))
	}
	_, _ = stream.Write(packet(wire.Message{Select: &wire.Select{}}))
	if notice := <-m.notices; !strings.Contains(notice, "not been read") {
		t.Errorf("the notice is %q", notice)
	}
}

func TestAHostDescribesOnlyItsOwnSessions(t *testing.T) {
	m, stream := connected(t)
	update := listing(7, 8, 9)
	update.Changed[0].Focused, update.Changed[0].Group, update.Changed[0].Title = true, "theirs", strings.Repeat("é", maxString/2)
	update.Changed[1].Host, update.Changed[2].Link.Name = "further", "further"
	_, _ = stream.Write(packet(wire.Message{Update: update}))
	for i := range 3 * noticeBurst {
		_, _ = stream.Write(packet(wire.Message{Notice: &wire.Notice{ID: 7, Text: fmt.Sprint("session 7 says ", i)}}))
	}
	_, _ = stream.Write(packet(wire.Message{Select: &wire.Select{}}))

	var notices []string
	for !slices.ContainsFunc(notices, func(text string) bool { return strings.Contains(text, "broke") }) {
		notices = append(notices, <-m.notices)
	}
	if len(notices) > 2*noticeBurst || notices[0] != "box: session 2 says 0" {
		t.Errorf("the notices are %q", notices)
	}
	entries := m.registry.Entries()
	if s := entries[0].Summary; len(entries) != 1 || s.Focused || s.Group != "" || len(s.Title) != keptString {
		t.Errorf("there are %d sessions, the first %.200v", len(entries), s)
	}
}

// get asks the mock's session for its text, which is the link's first call.
func (m *mock) get() (text <-chan string) {
	answered := make(chan string, 1)
	m.registry.Entries()[0].Handle(&wire.Request{Seq: 1, Op: wire.OpGet}, nil, func(reply wire.Reply, err error) {
		if err != nil {
			reply.Text = []byte(err.Error())
		}
		answered <- string(reply.Text)
	})
	return answered
}

func TestAHostsTextHoldsNoControls(t *testing.T) {
	m, stream := connected(t)
	update := listing(7)
	update.Changed[0].Title, update.Changed[0].Question = "a\u009b2J\x7f", "one\ntwo\x1b"
	_, _ = stream.Write(packet(wire.Message{Update: update}))
	text := m.get()
	_, _ = stream.Write(packet(wire.Message{Reply: &wire.Reply{Seq: 1, More: true, Text: []byte("\x1b]52;c;eA==\a\té\r\n\x9b\xc3")}}))
	_, _ = stream.Write(packet(wire.Message{Reply: &wire.Reply{Seq: 1, Text: []byte("\xa9")}}))
	if got := <-text; got != "�]52;c;eA==�\té�\n�é" {
		t.Errorf("get gives %q", got)
	}
	if s := m.registry.Entries()[0].Summary; s.Title != "a�2J�" || s.Question != "one\ntwo�" {
		t.Errorf("the title is %q, and the question %q", s.Title, s.Question)
	}
}

func TestASilentHostOwesAnUpgradeNothing(t *testing.T) {
	m, _ := connected(t)
	before := m.get()
	defer m.Hurry()()
	for _, text := range []<-chan string{before, m.get()} {
		select {
		case got := <-text:
			if got != "box: "+errNoAnswer.Error() {
				t.Errorf("get gives %q", got)
			}
		case <-time.After(callPatience / 2):
			t.Fatal("a request is still under way")
		}
	}
}

func TestNoEnvironmentIsSaved(t *testing.T) {
	state := State{Host: wire.Host{Name: "box", Env: []string{"secret"}}, Far: &remote.Host{Env: []string{"secret"}},
		Sessions: []ProxyState{{Far: wire.Session{Title: "secret", Name: "agent"}}}}
	saved, _ := json.Marshal(ForDisk([]State{state}, false))
	if bytes.Contains(saved, []byte("secret")) || !bytes.Contains(saved, []byte("agent")) {
		t.Errorf("it saves %s", saved)
	}
}

// FuzzGate checks that whatever a host sends, all that gets through is within bounds.
func FuzzGate(f *testing.F) {
	f.Add(packet(wire.Message{Update: listing(1, 2)}))
	for _, data := range hostile() {
		f.Add(data[:min(len(data), 2000)])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for in := newGate(bytes.NewReader(data), func() bool { return true }); ; {
			got, err := in.next()
			if err != nil {
				return
			}
			for _, m := range got.frame.Images {
				if cap(m.Pixels.Pix) > 8*len(data)+64 {
					t.Fatalf("%d bytes made an image of %d", len(data), cap(m.Pixels.Pix))
				}
			}
			m := got.message
			if m == nil {
				_ = new(picture).apply(got.frame) // which must not panic
				continue
			}
			if m.Select != nil || m.Raise != nil {
				t.Fatalf("%+v got through", m)
			}
			if m.Update != nil && slices.ContainsFunc(m.Update.Changed, func(s wire.Session) bool {
				return s.ID == 0 || s.Records == nil || len(s.Title) > keptString || s.Cols > vt.MaxCols || s.Group != ""
			}) {
				t.Fatalf("%+v got through", m.Update)
			}
		}
	})
}
