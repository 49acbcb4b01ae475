package session

import (
	"errors"
	"fmt"
	"strings"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// A typist turns keys, pastes and a script's sends into input for the program, and tells the
// tracker of them. send.go and pause.go have its pacing.
type typist struct {
	id      wire.ID
	host    Host
	core    *core
	process *process

	queue inputQueue
	guard typingGuard
}

// typeKey reports whether the key counts as the user's typing, which a release does not.
func (t *typist) typeKey(key input.Key) (typed bool, err error) {
	encoded := input.AppendKey(nil, key, t.core.term.InputModes())
	if len(encoded) == 0 {
		return false, nil
	}
	if err := t.typeBytes(encoded); err != nil {
		return false, err
	}
	if key.Types() {
		t.core.tracker.Typed(keyKind(key))
	}
	return key.Types(), nil
}

func (t *typist) paste(text string) error {
	modes := t.core.term.InputModes()
	encoded := input.AppendPaste(nil, text, modes)
	if err := t.typeBytes(encoded); err != nil {
		return err
	}
	if modes.BracketedPaste {
		t.core.tracker.Typed(attention.OtherKey)
	} else {
		t.core.tracker.TypedText(encoded)
	}
	return nil
}

// roomFor returns why so many bytes cannot be typed, if they cannot.
func (t *typist) roomFor(size int) error {
	if !t.process.running() {
		return fmt.Errorf("session %d has exited, so nothing reads its input; open another", t.id)
	}
	return t.queue.room(size)
}

// typeBytes queues input, which the step in progress goes on to write.
func (t *typist) typeBytes(data []byte) error {
	if err := t.roomFor(len(data)); err != nil {
		return err
	}
	return t.queue.addTyped(data)
}

// flush gives the program as much of its input as it has room for.
func (t *typist) flush() {
	t.queue.addReplies(t.core.term.TakeReplies())
	if t.queue.empty() {
		return
	}
	if !t.process.running() {
		t.queue.discard()
		return
	}
	t.queue.flush(t.process.child.Write)
	t.queue.beginPause()
}

func keyKind(key input.Key) attention.Key {
	ctrl := key.Mods&^input.Locks == input.Ctrl
	switch {
	case key.Interrupts():
		return attention.Interrupt
	case key.Code == input.KeyEnter, key.Code == input.KeyPadEnter, ctrl && (key.Code == 'j' || key.Code == 'm'):
		return attention.Enter
	}
	return attention.OtherKey
}

// write types data byte for byte.
func (t *typist) write(data []byte) error {
	if err := t.typeBytes(data); err != nil {
		return err
	}
	t.core.tracker.TypedText(data)
	return nil
}

// heldText returns what the guard kept from a question, fit to be pasted, or why it cannot be yet.
func (t *typist) heldText() (string, error) {
	switch text := t.guard.Held; {
	case text == "":
		return "", errors.New("no typing is held in this session")
	case t.core.tracker.Blocked():
		return "", errors.New("the session is still asking something; answer it, and then paste what you typed")
	case t.core.term.InputModes().BracketedPaste:
		return text, nil
	default: // a line break would be an Enter
		return strings.ReplaceAll(text, "\n", " "), nil
	}
}

// answering reports whether the summary still describes the time before a script's Enter.
func (t *typist) answering() bool {
	return t.process.running() && (t.queue.answering() || t.core.tracker.Awaiting())
}
