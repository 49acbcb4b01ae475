package desktop

import (
	"context"
	"errors"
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

// askX11 runs ask on a new connection, and gives up with errTooSlow after displayPatience.
func askX11[T any](ask func(conn *xgb.Conn, root xproto.Window) (T, error)) (T, error) {
	return within(displayPatience, func(context.Context) (answer T, err error) {
		conn, err := dialX11()
		if err != nil {
			return answer, err
		}
		defer conn.Close()
		return ask(conn, xproto.Setup(conn).DefaultScreen(conn).Root)
	})
}

// DisplayHangs reports whether the X server takes a connection and then says nothing.
func DisplayHangs() bool {
	_, err := askX11(func(*xgb.Conn, xproto.Window) (bool, error) { return true, nil })
	return errors.Is(err, errTooSlow)
}

// cardinal returns a window's property that is one number, if it has it.
func cardinal(conn *xgb.Conn, window xproto.Window, name string) (value uint32, ok bool) {
	reply, err := xproto.GetProperty(conn, false, window, atom(conn, name), xproto.AtomCardinal, 0, 1).Reply()
	if err != nil || reply == nil || len(reply.Value) < 4 {
		return 0, false
	}
	return xgb.Get32(reply.Value), true
}

func atom(conn *xgb.Conn, name string) xproto.Atom {
	reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	if err != nil || reply == nil {
		return xproto.AtomNone
	}
	return reply.Atom
}
