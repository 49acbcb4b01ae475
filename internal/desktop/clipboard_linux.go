package desktop

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// selectionTimeout is how long the clipboard's owner may take over one step.
const selectionTimeout = 5 * time.Second

// imageTypes are the clipboard formats that we accept, best first.
var imageTypes = []struct{ mime, ext string }{
	{"image/png", ".png"}, {"image/jpeg", ".jpg"}, {"image/webp", ".webp"}, {"image/gif", ".gif"},
}

// xgb logs to standard error about things that are not failures.
var silenceXGB = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) })

// clipboardImage returns a function that reads the image on any goroutine.
// GLFW reads only text, so it speaks the selection protocol (ICCCM section 2)
// on a connection of its own.
func clipboardImage() func() (copiedImage, error) {
	return func() (copiedImage, error) {
		r, err := newSelectionReader()
		if err != nil {
			return copiedImage{}, fmt.Errorf("read the clipboard: %w", err)
		}
		defer r.close()
		return r.image()
	}
}

type selectionReader struct {
	conn   *xgb.Conn
	window xproto.Window
	events chan xgb.Event
	done   chan struct{}
}

func newSelectionReader() (*selectionReader, error) {
	silenceXGB()
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	r := &selectionReader{conn: conn, events: make(chan xgb.Event), done: make(chan struct{})}
	if r.window, err = xproto.NewWindowId(conn); err == nil {
		err = xproto.CreateWindowChecked(conn, 0, r.window, xproto.Setup(conn).DefaultScreen(conn).Root, 0, 0, 1, 1, 0,
			xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	go r.pump()
	return r, nil
}

func (r *selectionReader) pump() {
	for {
		event, err := r.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		select {
		case r.events <- event:
		case <-r.done:
		}
	}
}

func (r *selectionReader) close() {
	close(r.done)
	r.conn.Close()
}

func (r *selectionReader) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(r.conn, false, uint16(len(name)), name).Reply()
	if err != nil || reply == nil {
		return xproto.AtomNone
	}
	return reply.Atom
}

func (r *selectionReader) image() (copiedImage, error) {
	// Some owners answer every request with their text, so ask what is on offer.
	targets, err := r.convert(r.atom("TARGETS"))
	if err != nil {
		return copiedImage{}, err
	}
	for _, t := range imageTypes {
		want := r.atom(t.mime)
		for rest := targets; len(rest) >= 4; rest = rest[4:] {
			if xproto.Atom(xgb.Get32(rest)) == want {
				data, err := r.convert(want)
				return copiedImage{data, t.ext}, err
			}
		}
	}
	return copiedImage{}, ErrNoImage
}

// convert returns the clipboard's contents in the format target.
func (r *selectionReader) convert(target xproto.Atom) ([]byte, error) {
	property := r.atom("BORINGTERMINAL_SELECTION")
	xproto.ConvertSelection(r.conn, r.window, r.atom("CLIPBOARD"), target, property, xproto.TimeCurrentTime)
	answer, err := await(r, func(xproto.SelectionNotifyEvent) bool { return true })
	if err != nil {
		return nil, err
	}
	if answer.Property == xproto.AtomNone {
		return nil, ErrNoImage
	}
	first, err := r.take(property)
	if err != nil {
		return nil, err
	}
	if first.Type != r.atom("INCR") {
		return first.Value, nil
	}
	// A large value comes in pieces, each sent when the last has been deleted.
	var data []byte
	for len(data) <= maxImageBytes {
		_, err := await(r, func(e xproto.PropertyNotifyEvent) bool {
			return e.Atom == property && e.State == xproto.PropertyNewValue
		})
		if err != nil {
			return nil, err
		}
		piece, err := r.take(property)
		if err != nil || len(piece.Value) == 0 {
			return data, err
		}
		data = append(data, piece.Value...)
	}
	return nil, errImageTooLarge
}

// take reads and deletes a property of our window.
func (r *selectionReader) take(property xproto.Atom) (*xproto.GetPropertyReply, error) {
	reply, err := xproto.GetProperty(r.conn, true, r.window, property, xproto.GetPropertyTypeAny, 0, maxImageBytes/4).Reply()
	switch {
	case err != nil:
		return nil, fmt.Errorf("read the clipboard: %w", err)
	case reply == nil:
		return nil, errors.New("read the clipboard: the display has gone")
	case reply.BytesAfter > 0:
		return nil, errImageTooLarge
	}
	return reply, nil
}

// await returns the next event of type E that match accepts.
func await[E xgb.Event](r *selectionReader, match func(E) bool) (E, error) {
	timeout := time.After(selectionTimeout)
	for {
		select {
		case event := <-r.events:
			if e, ok := event.(E); ok && match(e) {
				return e, nil
			}
		case <-timeout:
			var none E
			return none, errors.New("the program that holds the clipboard does not answer; copy the image again")
		}
	}
}
