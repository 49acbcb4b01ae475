package desktop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// displayPatience is how long the X server has for a new connection and a few requests.
const displayPatience = 5 * time.Second

// xgb logs to standard error about things that are not failures.
var silenceXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// dialX11 opens a connection beside GLFW's, which any goroutine may use.
func dialX11() (*xgb.Conn, error) {
	silenceXGB()
	return xgb.NewConn()
}

// DisplayHangs reports whether the X server takes a connection and then says nothing,
// on which GLFW would wait for ever.
func DisplayHangs() bool {
	_, err := within(displayPatience, func(context.Context) (struct{}, error) {
		conn, err := dialX11()
		if err == nil {
			conn.Close()
		}
		return struct{}{}, err
	})
	return errors.Is(err, errTooSlow)
}

// ToggleFullScreen asks the window manager to fill an X11 window's monitor with it, or to put it back.
// GLFW's own full screen is for games: it stops the screen saver, and minimises a window that loses the keyboard.
func (d *Desktop) ToggleFullScreen(window uint32) {
	go func() {
		if err := toggleFullScreen(xproto.Window(window)); err != nil {
			d.postNotice(fmt.Errorf("cannot change to or from full screen: %w", err))
		}
	}()
}

// toggleFullScreen sends the message that EWMH describes under _NET_WM_STATE.
func toggleFullScreen(window xproto.Window) error {
	const toggle, fromApplication = 2, 1
	conn, err := dialX11()
	if err != nil {
		return err
	}
	defer conn.Close()
	message := xproto.ClientMessageEvent{
		Format: 32, Window: window, Type: atom(conn, "_NET_WM_STATE"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{toggle, uint32(atom(conn, "_NET_WM_STATE_FULLSCREEN")), 0, fromApplication, 0}),
	}
	const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	return xproto.SendEventChecked(conn, false, xproto.Setup(conn).DefaultScreen(conn).Root, toManager, string(message.Bytes())).Check()
}

func atom(conn *xgb.Conn, name string) xproto.Atom {
	reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	if err != nil || reply == nil {
		return xproto.AtomNone
	}
	return reply.Atom
}
