package client

import (
	"context"
	"slices"

	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A Viewer shows sessions: it is a window, a preview or a text client. It has its own position,
// selection and search in each. Its methods never block: they queue a request, in order with all others.
type Viewer struct {
	client *Client
	id     wire.ViewerID

	// These are guarded by the client's mutex.
	show *wire.Show
	// started holds the shown sessions: true once the first frame has come.
	started map[wire.ID]bool
}

// Viewer returns a new viewer, for a client that has attached or joined.
func (c *Client) Viewer() *Viewer {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := &c.follows
	if f.viewers == nil {
		f.viewers = map[wire.ViewerID]*Viewer{}
	}
	f.lastViewer++
	v := &Viewer{client: c, id: f.lastViewer}
	f.viewers[v.id] = v
	return v
}

// ID is what the viewer's frames carry.
func (v *Viewer) ID() wire.ViewerID { return v.id }

// Close hides whatever the viewer shows, for good.
func (v *Viewer) Close() {
	c := v.client
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.follows.viewers, v.id)
	_ = c.postLocked(wire.Request{Op: wire.OpLeave, Viewer: v.id})
}

// Show says what the viewer shows. A session that was not in the last Show starts with a first frame.
func (v *Viewer) Show(show wire.Show) {
	show.Panes, show.Hidden = slices.Clone(show.Panes), slices.Clone(show.Hidden)
	v.client.mu.Lock()
	defer v.client.mu.Unlock()
	started := make(map[wire.ID]bool, len(show.Panes))
	for _, pane := range show.Panes {
		started[pane.ID] = v.started[pane.ID]
	}
	v.show, v.started = &show, started
	_ = v.client.postLocked(wire.Request{Op: wire.OpShow, Viewer: v.id, Show: v.show})
}

// showAgain tells a new service. The caller holds the client's mutex.
func (v *Viewer) showAgain() {
	for id := range v.started {
		v.started[id] = false
	}
	if v.show != nil {
		_ = v.client.postLocked(wire.Request{Op: wire.OpShow, Viewer: v.id, Show: v.show})
	}
}

// receiveFrame passes on a frame, unless it is left over from before the session was last hidden.
func (c *Client) receiveFrame(frame wire.Frame) {
	c.mu.Lock()
	v := c.follows.viewers[frame.Viewer]
	wanted := v != nil && v.accept(frame)
	c.mu.Unlock()
	if wanted {
		c.emit(Frame(frame))
	}
}

func (v *Viewer) accept(frame wire.Frame) bool {
	if _, shown := v.started[frame.ID]; shown && frame.First {
		v.started[frame.ID] = true
	}
	return v.started[frame.ID]
}

func (v *Viewer) post(id wire.ID, request wire.Request) error {
	request.ID, request.Viewer = id, v.id
	return v.client.post(request)
}

// Credit lets a session send one more frame. Call it once for each Frame, when ready for another:
// that is how a viewer sets the pace of a flood.
func (v *Viewer) Credit(id wire.ID) { _ = v.post(id, wire.Request{Op: wire.OpCredit}) }

// Key sends a key event. Typing also brings the view back to the bottom.
func (v *Viewer) Key(id wire.ID, key input.Key) { v.Answer(id, 0, key) }

// Answer is Key for one block. If the session's has changed, the key is dropped and a Notice says so.
func (v *Viewer) Answer(id wire.ID, block uint64, key input.Key) {
	_ = v.post(id, wire.Request{Op: wire.OpKey, Key: new(wire.Key(key)), Block: block})
}

// Mouse sends a pointer event to the program.
func (v *Viewer) Mouse(id wire.ID, mouse input.Mouse) {
	_ = v.post(id, wire.Request{Op: wire.OpMouse, Mouse: new(wire.Mouse(mouse))})
}

// Paste pastes text, whole. It fails only past wire.MaxInput.
func (v *Viewer) Paste(id wire.ID, text string) error { return v.AnswerText(id, 0, text) }

// AnswerText is Paste for one block, as Answer is.
func (v *Viewer) AnswerText(id wire.ID, block uint64, text string) error {
	return v.post(id, wire.Request{Op: wire.OpPaste, Data: []byte(text), Block: block})
}

// Write types data byte for byte, for a key of the user's own. A block that is not zero is as for Answer.
func (v *Viewer) Write(id wire.ID, block uint64, data string) {
	_ = v.post(id, wire.Request{Op: wire.OpWrite, Data: []byte(data), Block: block})
}

// PasteHeld pastes what the typing guard kept.
func (v *Viewer) PasteHeld(id wire.ID) { _ = v.post(id, wire.Request{Op: wire.OpPasteHeld}) }

// Command scrolls, selects, searches or clears. The result shows in the next frame.
func (v *Viewer) Command(id wire.ID, command view.Command) {
	_ = v.post(id, wire.Request{Op: wire.OpCommand, Command: wire.CommandOf(command)})
}

// Ask sends a command that answers with text, such as a copy, and calls answer on another goroutine.
func (v *Viewer) Ask(id wire.ID, command view.Command, answer func(text string, err error)) {
	pending, err := v.client.begin(wire.Request{Op: wire.OpCommand, ID: id, Viewer: v.id, Command: wire.CommandOf(command)}, nil)
	go func() {
		var reply *wire.Reply
		if err == nil {
			reply, err = v.client.finish(context.Background(), pending)
		}
		if err != nil {
			answer("", err)
			return
		}
		answer(string(reply.Text), nil)
	}()
}
