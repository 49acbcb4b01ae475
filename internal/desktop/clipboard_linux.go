package desktop

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// clipboardImage returns a function that reads the image on any goroutine.
// GLFW reads only text, so it speaks the selection protocol (ICCCM section 2)
// on a connection of its own.
func clipboardImage() func(context.Context) (copiedImage, error) {
	return func(ctx context.Context) (copiedImage, error) {
		r, err := newSelectionReader(ctx, "CLIPBOARD")
		if err != nil {
			return copiedImage{}, err
		}
		defer r.close()
		return r.image()
	}
}

func selectionText(ctx context.Context, primary bool) (string, error) {
	name := "CLIPBOARD"
	if primary {
		name = "PRIMARY"
	}
	r, err := newSelectionReader(ctx, name)
	if err != nil {
		return "", err
	}
	defer r.close()
	return r.text()
}

type selectionReader struct {
	name    string // of the selection
	conn    *xgb.Conn
	window  xproto.Window
	events  chan xgb.Event
	done    chan struct{}
	expired <-chan struct{} // the whole read has taken too long
}

func newSelectionReader(ctx context.Context, name string) (*selectionReader, error) {
	conn, err := dialX11()
	if err != nil {
		return nil, fmt.Errorf("read the clipboard: %w", err)
	}
	r := &selectionReader{name: name, conn: conn, events: make(chan xgb.Event), done: make(chan struct{}), expired: ctx.Done()}
	if r.window, err = xproto.NewWindowId(conn); err == nil {
		err = xproto.CreateWindowChecked(conn, 0, r.window, xproto.Setup(conn).DefaultScreen(conn).Root, 0, 0, 1, 1, 0,
			xproto.WindowClassInputOnly, 0, xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check()
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("read the clipboard: %w", err)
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

// formats lists what the owner offers. Some answer a request for any other
// format with the one that they have.
func (r *selectionReader) formats() ([]xproto.Atom, error) {
	list, err := r.convert(atom(r.conn, "TARGETS"))
	var formats []xproto.Atom
	for ; len(list) >= 4; list = list[4:] {
		formats = append(formats, xproto.Atom(xgb.Get32(list)))
	}
	return formats, err
}

func (r *selectionReader) image() (copiedImage, error) {
	formats, err := r.formats()
	if err != nil {
		return copiedImage{}, err
	}
	for _, t := range imageTypes {
		if format := atom(r.conn, t.mime); slices.Contains(formats, format) {
			if data, err := r.convert(format); err != nil || len(data) > 0 {
				return copiedImage{data, t.ext}, err
			}
		}
	}
	return copiedImage{}, ErrNoImage
}

func (r *selectionReader) text() (string, error) {
	formats, err := r.formats()
	if err != nil {
		return "", err
	}
	if utf8 := atom(r.conn, "UTF8_STRING"); len(formats) == 0 || slices.Contains(formats, utf8) {
		data, err := r.convert(utf8)
		return string(data), err
	}
	if !slices.Contains(formats, xproto.AtomString) {
		return "", nil
	}
	latin1, err := r.convert(xproto.AtomString)
	var text strings.Builder
	for _, b := range latin1 {
		text.WriteRune(rune(b))
	}
	return text.String(), err
}

// convert returns the selection in the format target, or nothing if the owner declines.
func (r *selectionReader) convert(target xproto.Atom) ([]byte, error) {
	property := atom(r.conn, "BORINGTERMINAL_SELECTION")
	xproto.ConvertSelection(r.conn, r.window, atom(r.conn, r.name), target, property, xproto.TimeCurrentTime)
	answer, err := await(r, func(xproto.SelectionNotifyEvent) bool { return true })
	if err != nil {
		return nil, err
	}
	if answer.Property == xproto.AtomNone {
		return nil, nil
	}
	first, err := r.take(property)
	if err != nil {
		return nil, err
	}
	if first.Type != atom(r.conn, "INCR") {
		return first.Value, nil
	}
	// A large value comes in pieces, each sent when the last has been deleted.
	var data []byte
	for len(data) <= maxPasteBytes {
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
	return nil, errTooLarge
}

// take reads and deletes a property of our window.
func (r *selectionReader) take(property xproto.Atom) (*xproto.GetPropertyReply, error) {
	reply, err := xproto.GetProperty(r.conn, true, r.window, property, xproto.GetPropertyTypeAny, 0, maxPasteBytes/4).Reply()
	switch {
	case err != nil:
		return nil, fmt.Errorf("read the clipboard: %w", err)
	case reply == nil:
		return nil, errors.New("read the clipboard: the display has gone")
	case reply.BytesAfter > 0:
		return nil, errTooLarge
	}
	return reply, nil
}

// await returns the next event of type E that match accepts.
func await[E xgb.Event](r *selectionReader, match func(E) bool) (E, error) {
	var none E
	timeout := time.After(selectionTimeout)
	for {
		select {
		case event := <-r.events:
			if e, ok := event.(E); ok && match(e) {
				return e, nil
			}
		case <-timeout:
			return none, errTooSlow
		case <-r.expired:
			return none, errTooSlow
		}
	}
}
