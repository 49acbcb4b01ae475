package wire

import (
	"context"
	"fmt"
	"math"
	"slices"

	"boringterminal/internal/input"
	"boringterminal/internal/view"
)

// windowState is what a client that is the window must remember.
type windowState struct {
	handle   func(Event) // nil until attached
	sessions map[ID]Session
	// shown holds the shown sessions: true once the first frame has come.
	shown map[ID]bool

	// The last of each, to say again to the next service.
	show   *Show
	theme  *Theme
	layout []byte
}

// reattachSeq numbers the attach that follows a reconnection, which no caller waits for.
const reattachSeq = math.MaxUint64

// Attached is where a window starts from.
type Attached struct {
	Sessions Sessions
	// Layout is the last blob given to SetLayout, by this window or an earlier one.
	Layout []byte
}

// Attach makes this client the one window. If there is one already it fails with ErrWindowExists
// and the client stays usable: Open with Focus, then Raise, hands over to the first.
//
// handle is called with each event in order, on one goroutine, perhaps before Attach returns.
// It must not wait for a reply from this client. From now on the client reconnects by itself.
//
// The methods that only the window uses never block: they queue a request, in order with all others.
func (c *Client) Attach(ctx context.Context, handle func(Event)) (Attached, error) {
	c.mu.Lock()
	c.window.handle = handle
	c.mu.Unlock()
	var sessions Sessions
	reply, err := c.call(ctx, Request{Op: OpAttach}, func(part *Reply) { sessions = append(sessions, part.Sessions...) })
	if err != nil {
		c.mu.Lock()
		c.window.handle = nil
		c.mu.Unlock()
		return Attached{}, err
	}
	return Attached{Sessions: append(sessions, reply.Sessions...), Layout: reply.Windows}, nil
}

// reattach queues what makes a new connection the same window. The caller holds mu.
func (c *Client) reattach() {
	w := &c.window
	if w.handle == nil {
		return
	}
	for id := range w.shown {
		w.shown[id] = false
	}
	c.postLocked(Request{Seq: reattachSeq, Op: OpAttach})
	if w.theme != nil {
		c.postLocked(Request{Op: OpTheme, Theme: w.theme})
	}
	if w.layout != nil {
		c.postLocked(Request{Op: OpWindows, Data: w.layout})
	}
	if w.show != nil {
		c.postLocked(Request{Op: OpShow, Show: w.show})
	}
}

// Show says what the window shows. A session that was not in the last Show starts with a first frame.
func (c *Client) Show(show Show) {
	show.Panes, show.Hidden = slices.Clone(show.Panes), slices.Clone(show.Hidden)
	c.mu.Lock()
	defer c.mu.Unlock()
	shown := make(map[ID]bool, len(show.Panes))
	for _, pane := range show.Panes {
		shown[pane.ID] = c.window.shown[pane.ID]
	}
	c.window.show, c.window.shown = &show, shown
	c.postLocked(Request{Op: OpShow, Show: &show})
}

// SetTheme sets the colours that every session reports, now and in future.
func (c *Client) SetTheme(theme Theme) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.window.theme = &theme
	c.postLocked(Request{Op: OpTheme, Theme: &theme})
}

// SetLayout stores the window's layout, which the service saves and does not read.
func (c *Client) SetLayout(layout []byte) error {
	if len(layout) > MaxWindows {
		return fmt.Errorf("the layout is over the limit of %d MiB", MaxWindows>>20)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.window.layout = slices.Clone(layout)
	c.postLocked(Request{Op: OpWindows, Data: layout})
	return nil
}

// Credit lets a session send one more frame. Call it once for each Frame, when ready for another:
// that is how the window sets the pace of a flood.
func (c *Client) Credit(id ID) { c.post(Request{Op: OpCredit, ID: id}) }

// Key sends a key event. Typing also brings the view back to the bottom.
func (c *Client) Key(id ID, key input.Key) { c.post(Request{Op: OpKey, ID: id, Key: &key}) }

// Mouse sends a pointer event to the program.
func (c *Client) Mouse(id ID, mouse input.Mouse) { c.post(Request{Op: OpMouse, ID: id, Mouse: &mouse}) }

// Paste pastes text, whole. It fails only past MaxInput.
func (c *Client) Paste(id ID, text string) error {
	if err := checkInput(len(text)); err != nil {
		return err
	}
	c.post(Request{Op: OpPaste, ID: id, Data: []byte(text)})
	return nil
}

// Command scrolls, selects, searches or clears. The result shows in the next frame.
func (c *Client) Command(id ID, command view.Command) {
	c.post(Request{Op: OpCommand, ID: id, Command: &command})
}

// Ask sends a command that answers with text, such as a copy, and calls answer on another goroutine.
func (c *Client) Ask(id ID, command view.Command, answer func(text string, err error)) {
	pending, text, err := c.beginText(Request{Op: OpCommand, ID: id, Command: &command})
	go func() {
		if err != nil {
			answer("", err)
			return
		}
		answer(c.finishText(context.Background(), pending, text))
	}()
}

func (c *Client) emit(event Event) {
	c.mu.Lock()
	handle := c.window.handle
	c.mu.Unlock()
	if handle != nil {
		handle(event)
	}
}

// receiveFrame passes on a frame, unless it is left over from before the session was last hidden.
func (c *Client) receiveFrame(frame Frame) {
	c.mu.Lock()
	started, shown := c.window.shown[frame.ID]
	if shown && frame.First {
		c.window.shown[frame.ID], started = true, true
	}
	c.mu.Unlock()
	if started {
		c.emit(frame)
	}
}

func (c *Client) receiveEvent(message *Message) {
	switch {
	case message.Update != nil:
		if list, complete := c.window.apply(message.Update); complete {
			c.emit(list)
		}
	case message.Select != nil:
		c.emit(*message.Select)
	case message.Raise != nil:
		c.emit(*message.Raise)
	case message.Clipboard != nil:
		c.emit(*message.Clipboard)
	case message.Notice != nil:
		c.emit(*message.Notice)
	}
}

// apply returns the list after update, unless that is only a part. Only the reading goroutine calls it.
func (w *windowState) apply(update *Update) (Sessions, bool) {
	if w.sessions == nil {
		w.sessions = map[ID]Session{}
	}
	for _, session := range update.Changed {
		w.sessions[session.ID] = session
	}
	if update.More {
		return nil, false
	}
	list := make(Sessions, 0, len(update.Order))
	for _, id := range update.Order {
		if session, ok := w.sessions[id]; ok {
			list = append(list, session)
		}
	}
	clear(w.sessions)
	for _, session := range list {
		w.sessions[session.ID] = session
	}
	return list, true
}

// An Event is something that the window must act on: one of [Sessions], [Frame], [Select],
// [Raise], [Clipboard], [Notice], [Lost], [Reconnected] and [Stopped]. The receiver owns it.
type Event interface{ event() }

// Sessions is the whole list, in order. It comes only when something in it has changed.
type Sessions []Session

// Lost says that the service has gone. The client keeps trying to reach or start one, and drops
// input meanwhile. An upgrade is not a loss: it delays input and drops none.
type Lost struct{ Err error }

// Reconnected follows a loss or an upgrade. The last Show, Theme and layout have been sent again,
// so Sessions and first frames are on their way.
type Reconnected struct{}

// Stopped is the last event: `service stop` has ended every session, or another window has taken over.
type Stopped struct{ Err error }

func (Sessions) event()    {}
func (Frame) event()       {}
func (Select) event()      {}
func (Raise) event()       {}
func (Clipboard) event()   {}
func (Notice) event()      {}
func (Lost) event()        {}
func (Reconnected) event() {}
func (Stopped) event()     {}
