package session

import (
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
)

// Key encodes a key for the program's modes and types it.
func (s *Session) Key(key input.Key) {
	if key.Types() {
		lastKey.Store(new(time.Now()))
	}
	s.post(func() {
		encoded := input.AppendKey(nil, key, s.core.term.InputModes())
		if len(encoded) == 0 || s.typeBytes(encoded) != nil || !key.Types() {
			return
		}
		s.core.tracker.Typed(keyKind(key))
		s.userTyped()
	})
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

// Mouse reports a pointer event, if the program has asked for such.
func (s *Session) Mouse(event input.Mouse) {
	s.post(func() { _ = s.typeBytes(input.AppendMouse(nil, event, s.core.term.InputModes())) })
}

// Paste pastes text: all of it, or after an error none.
func (s *Session) Paste(text string, done func(error)) {
	s.ask(func() error {
		modes := s.core.term.InputModes()
		encoded := input.AppendPaste(nil, text, modes)
		if err := s.typeBytes(encoded); err != nil {
			return err
		}
		if modes.BracketedPaste {
			s.core.tracker.Typed(attention.OtherKey)
		} else {
			s.core.tracker.TypedText(encoded)
		}
		s.userTyped()
		return nil
	}, done)
}

// Send types data as it is, and then Enter if asked. That answers the session, so its reasons go.
func (s *Session) Send(data []byte, enter bool, done func(error)) {
	s.ask(func() error {
		s.reap() // its SIGCHLD may still be on the way
		encoded, plain := data, data
		if enter {
			encoded = input.AppendKey(slices.Clip(data), input.Key{Code: input.KeyEnter}, s.core.term.InputModes())
			plain = append(slices.Clip(data), '\r')
		}
		// Output that is already waiting came before this text, and must not pass for the answer to it.
		s.readOutput(bufferSize, false)
		if err := s.typeBytes(encoded); err != nil {
			return err
		}
		s.core.tracker.Send(plain)
		s.summary.stir(time.Now())
		s.publish()
		return nil
	}, done)
}

// typeBytes queues input, which the step in progress goes on to write.
func (s *Session) typeBytes(data []byte) error {
	if !s.running() {
		return fmt.Errorf("session %d has exited, so nothing reads its input; open another", s.id)
	}
	return s.Input.addTyped(data)
}

func (s *Session) userTyped() {
	if s.view.Typed() {
		s.display.stale = true
	}
	s.summary.stir(time.Now())
	s.attended()
}
