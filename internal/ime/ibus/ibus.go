// Package ibus is a client of the IBus input-method protocol over D-Bus, which
// Fcitx 5 speaks too.
package ibus

import (
	"context"
	"fmt"
	"image"
	"sync/atomic"
	"time"

	"github.com/godbus/dbus/v5"

	"boringterminal/internal/desktop/sessionbus"
)

const (
	busName      = "org.freedesktop.IBus"
	busPath      = "/org/freedesktop/IBus"
	portalName   = "org.freedesktop.portal.IBus"
	portalIface  = "org.freedesktop.IBus.Portal"
	contextIface = "org.freedesktop.IBus.InputContext"

	// We draw the preedit and report focus; the method draws its candidates.
	capabilities uint32 = 1<<0 | 1<<3
)

// A Listener hears what the input method does, in order, on the connection's
// goroutine. What a key caused is heard before [Context.ProcessKey] returns.
type Listener interface {
	Commit(text string)
	Preedit(Preedit)
	Forward(Key)
}

// A Context is one window's conversation with the input method.
type Context struct {
	conn    *dbus.Conn
	object  dbus.BusObject
	signals *signalHandler
	timeout time.Duration
}

// Connect finds the input method on its own bus or else through its portal on
// the session bus, and never starts one. Each call may take timeout. The
// connection closes when ctx ends.
func Connect(ctx context.Context, l Listener, timeout time.Duration) (*Context, error) {
	for _, address := range daemonAddresses() {
		dial := func(ctx context.Context, opts ...dbus.ConnOption) (*dbus.Conn, error) {
			return sessionbus.Dial(ctx, address, opts...)
		}
		if c, err := connect(ctx, dial, busName, busName, l, timeout); err == nil {
			return c, nil
		}
	}
	return connect(ctx, sessionbus.Connect, portalName, portalIface, l, timeout)
}

type dialer func(context.Context, ...dbus.ConnOption) (*dbus.Conn, error)

func connect(ctx context.Context, dial dialer, name, iface string, l Listener, timeout time.Duration) (*Context, error) {
	signals := &signalHandler{listener: l}
	conn, err := dial(ctx, dbus.WithSignalHandler(signals))
	if err != nil {
		return nil, err
	}
	c := &Context{conn: conn, object: conn.Object(name, busPath), signals: signals, timeout: timeout}
	if err := c.create(name, iface); err != nil {
		conn.Close()
		return nil, fmt.Errorf("create an input context: %w", err)
	}
	return c, nil
}

func (c *Context) create(name, iface string) error {
	var path dbus.ObjectPath
	if err := c.call(iface+".CreateInputContext", "boringterminal").Store(&path); err != nil {
		return err
	}
	c.object = c.conn.Object(name, path)
	c.signals.path.Store(&path)
	ctx, cancel := context.WithTimeout(c.conn.Context(), c.timeout)
	defer cancel()
	if err := c.conn.AddMatchSignalContext(ctx, dbus.WithMatchInterface(contextIface), dbus.WithMatchObjectPath(path)); err != nil {
		return err
	}
	return c.call(contextIface+".SetCapabilities", capabilities).Err
}

func (c *Context) call(method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(c.conn.Context(), c.timeout)
	defer cancel()
	return c.object.CallWithContext(ctx, method, dbus.FlagNoAutoStart, args...)
}

// Done is closed when the connection has ended.
func (c *Context) Done() <-chan struct{} { return c.conn.Context().Done() }

// ProcessKey offers a key and reports whether the method used it.
func (c *Context) ProcessKey(k Key) (used bool, err error) {
	err = c.call(contextIface+".ProcessKeyEvent", k.Sym, k.Code, k.State).Store(&used)
	return used, err
}

// Focus says whether the window has the keyboard.
func (c *Context) Focus(focused bool) error {
	if focused {
		return c.call(contextIface + ".FocusIn").Err
	}
	return c.call(contextIface + ".FocusOut").Err
}

// SetCursor says where on the screen the text cursor is, in pixels.
func (c *Context) SetCursor(r image.Rectangle) error {
	return c.call(contextIface+".SetCursorLocation", int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())).Err
}

// Reset abandons the composition. Some methods commit it instead, which the
// listener does not hear: the text would land wherever keys go next.
func (c *Context) Reset() error {
	c.signals.resetting.Store(true)
	defer c.signals.resetting.Store(false)
	return c.call(contextIface + ".Reset").Err
}

// A signalHandler runs on the goroutine that reads the connection, which is
// what keeps signals in order with replies.
type signalHandler struct {
	listener  Listener
	path      atomic.Pointer[dbus.ObjectPath]
	resetting atomic.Bool
	preedit   Preedit // kept while hidden
}

// DeliverSignal implements [dbus.SignalHandler].
func (h *signalHandler) DeliverSignal(iface, name string, s *dbus.Signal) {
	if path := h.path.Load(); iface != contextIface || path == nil || s.Path != *path {
		return
	}
	switch name {
	case "CommitText":
		var text dbus.Variant
		if dbus.Store(s.Body, &text) == nil && !h.resetting.Load() {
			h.listener.Commit(decodeText(text).Text)
		}
	case "UpdatePreeditText", "UpdatePreeditTextWithMode":
		var text dbus.Variant
		var cursor uint32
		var visible bool
		if len(s.Body) >= 3 && dbus.Store(s.Body[:3], &text, &cursor, &visible) == nil {
			h.preedit = decodeText(text)
			h.preedit.Cursor = int(cursor)
			h.showPreedit(visible)
		}
	case "ShowPreeditText", "HidePreeditText":
		h.showPreedit(name == "ShowPreeditText")
	case "ForwardKeyEvent":
		var k Key
		if dbus.Store(s.Body, &k.Sym, &k.Code, &k.State) == nil {
			h.listener.Forward(k)
		}
	}
}

func (h *signalHandler) showPreedit(visible bool) {
	if visible {
		h.listener.Preedit(h.preedit)
	} else {
		h.listener.Preedit(Preedit{})
	}
}
