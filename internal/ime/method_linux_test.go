package ime

import (
	"image"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/input"
	"boringterminal/internal/testbed"
)

const (
	contextPath  = "/org/freedesktop/IBus/InputContext_1"
	contextIface = "org.freedesktop.IBus.InputContext"
)

// An engine serves IBus's portal, as Fcitx 5 does. It composes letters, and
// commits them in capitals on Enter, or on a full stop, which it then forwards.
type engine struct {
	conn *dbus.Conn

	mu      sync.Mutex // held to stall it
	letters string
	cursor  image.Rectangle
}

func newEngine(t *testing.T, bus *testbed.Bus) *engine {
	e := &engine{conn: bus.Connect()}
	create := func(string) (dbus.ObjectPath, *dbus.Error) { return contextPath, nil }
	if err := e.conn.ExportMethodTable(map[string]any{"CreateInputContext": create}, "/org/freedesktop/IBus", "org.freedesktop.IBus.Portal"); err != nil {
		t.Fatal(err)
	}
	if err := e.conn.Export(e, contextPath, contextIface); err != nil {
		t.Fatal(err)
	}
	if _, err := e.conn.RequestName("org.freedesktop.portal.IBus", 0); err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *engine) emit(signal string, values ...any) {
	_ = e.conn.Emit(contextPath, contextIface+"."+signal, values...)
}

func ibusText(s string) dbus.Variant {
	return dbus.MakeVariant(struct {
		Name        string
		Attachments map[string]dbus.Variant
		Text        string
		Attributes  dbus.Variant
	}{"IBusText", nil, s, dbus.MakeVariant("malformed")})
}

func (e *engine) compose(letters string) {
	e.letters = letters
	e.emit("UpdatePreeditText", ibusText(letters), uint32(len(letters)), letters != "")
}

func (e *engine) finish() {
	e.emit("CommitText", ibusText(strings.ToUpper(e.letters)))
	e.compose("")
}

func (e *engine) ProcessKeyEvent(sym, code, state uint32) (bool, *dbus.Error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case state != 0:
		return false, nil
	case sym >= 'a' && sym <= 'z':
		e.compose(e.letters + string(rune(sym)))
	case e.letters == "":
		return false, nil
	case sym == 0xFF0D:
		e.finish()
	case sym == '.':
		e.finish()
		e.emit("ForwardKeyEvent", sym, code, state)
	case sym == '!': // dies between clearing the preedit and committing it
		e.compose("")
		e.conn.Close()
	case sym == '<':
		e.emit("ForwardKeyEvent", uint32(0xFF08), uint32(14), uint32(0))
	}
	return true, nil
}

func (e *engine) SetCursorLocation(x, y, w, h int32) *dbus.Error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.cursor = image.Rect(int(x), int(y), int(x+w), int(y+h))
	return nil
}

func (e *engine) Reset() *dbus.Error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.finish()
	return nil
}

func (e *engine) SetCapabilities(uint32) *dbus.Error { return nil }
func (e *engine) FocusIn() *dbus.Error               { return nil }

// A rig is a focused Keyboard on a private bus.
type rig struct {
	*Keyboard
	t   *testing.T
	bus *testbed.Bus
	got record
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, bus: testbed.NewBus(t)}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", r.bus.Address)
	t.Setenv("IBUS_ADDRESS", "unix:path="+t.TempDir()+"/stale")
	t.Setenv("XMODIFIERS", "@im=fcitx")
	r.Keyboard = New(Options{
		Key: r.got.add, Wake: func() {},
		Reserved: func(k input.Key) bool { return k.Code == 'q' },
		Origin:   func() image.Point { return image.Pt(100, 200) },
	})
	r.method.timeout = testbed.Deadline
	t.Cleanup(r.Close)
	return r
}

func (r *rig) until(what string, ok func() bool) {
	r.t.Helper()
	testbed.Eventually(r.t, what, func() bool { r.Flush(); return ok() })
}

func (r *rig) startEngine() *engine {
	e := newEngine(r.t, r.bus)
	r.Focus(true)
	r.until("the connection", func() bool { return r.method.ready })
	return e
}

// typeKeys presses keys without waiting for any answer.
func (r *rig) typeKeys(keys string) {
	for _, c := range keys {
		press(r.Keyboard, input.Code(c), string(c))
	}
	r.flushPending()
}

func (r *rig) compose(letters string) {
	r.typeKeys(letters)
	r.until("the preedit", func() bool { return r.Preedit().Text == letters && len(r.method.waiting) == 0 })
}

func (r *rig) expect(want string) {
	r.t.Helper()
	r.until("every answer", func() bool { return len(r.method.waiting) == 0 })
	if r.got.String() != want {
		r.t.Errorf("got %q, want %q", &r.got, want)
	}
	r.got = nil
}

func TestIBusComposes(t *testing.T) {
	r := newRig(t)
	e := r.startEngine()
	r.SetCursor(image.Rect(8, 16, 16, 32))
	r.compose("ab")
	e.mu.Lock()
	if e.cursor != image.Rect(108, 216, 116, 232) {
		t.Errorf("the engine has the cursor at %v", e.cursor)
	}
	e.mu.Unlock()
	r.typeKeys("\r")
	release(r.Keyboard, input.KeyEnter)
	r.expect("=AB")

	r.typeKeys("c<.")
	r.expect("Backspace =C .=.")

	r.compose("gone")
	r.Reset()
	r.typeKeys("1")
	r.expect("1=1")
}

func TestIBusKeepsOrderWhenSlow(t *testing.T) {
	r := newRig(t)
	e := r.startEngine()
	e.mu.Lock()
	r.typeKeys("1ab\rq2\r")
	r.Char('é')
	r.Flush()
	if len(r.got) > 0 {
		t.Errorf("%q overtook the first key", &r.got)
	}
	e.mu.Unlock()
	r.expect("1=1 =AB q=q 2=2 Enter =é")
}

func TestWithoutIBus(t *testing.T) {
	r := newRig(t)
	r.Focus(true)
	r.typeKeys("a")
	r.until("the attempt to fail", func() bool { return r.method.link == nil })
	r.typeKeys("\r")
	r.expect("a=a Enter")
	if r.method.link != nil {
		t.Error("typing looks for an input method that never was")
	}
}

func TestIBusDies(t *testing.T) {
	r := newRig(t)
	e := r.startEngine()
	r.compose("ab")
	e.conn.Close()
	r.typeKeys("c\r")
	r.expect("=ab c=c")
	r.typeKeys("\r")
	r.expect("Enter")

	newEngine(t, r.bus)
	r.method.retryAt = time.Now().Add(-time.Second)
	r.typeKeys("1")
	r.until("the new connection", func() bool { return r.method.ready })
	r.typeKeys("d\r")
	r.expect("1=1 =D")
}

func TestIBusDiesBeforeItCommits(t *testing.T) {
	r := newRig(t)
	r.startEngine()
	r.compose("ab")
	r.typeKeys("!")
	r.expect("=ab !=!")
}

func TestIBusHangs(t *testing.T) {
	r := newRig(t)
	r.method.timeout = 500 * time.Millisecond
	e := newEngine(t, r.bus)
	r.until("the connection", func() bool { r.Focus(true); return r.method.ready })
	e.mu.Lock()
	defer e.mu.Unlock()
	r.typeKeys("ab\r")
	r.expect("a=a b=b Enter")
}

func TestWithoutXIM(t *testing.T) {
	for value, want := range map[string]string{"@im=ibus": "@im=none", "@im=fcitx": "@im=none", "@im=uim": "@im=uim", "": ""} {
		t.Setenv("XMODIFIERS", value)
		WithoutXIM(func() {
			if xlib, children := xlibModifiers(), os.Getenv("XMODIFIERS"); xlib != want || children != value {
				t.Errorf("%q became %q for Xlib and %q for children", value, xlib, children)
			}
		})
		if after := xlibModifiers(); after != value {
			t.Errorf("%q was left as %q", value, after)
		}
	}
}
