package session

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
)

// KeyFrom encodes a viewer's key for the program's modes and types it.
func (s *Session) KeyFrom(from Viewer, key input.Key) {
	now := time.Now()
	if key.Types() {
		lastKey.Store(&now)
	}
	s.post(func() {
		if !s.running() {
			s.takeWish(key)
			return
		}
		if s.core.settings.TypingGuard && s.Guard.takeKey(key, now) {
			s.publish()
			return
		}
		_ = s.typeKey(from, key) // a key has no reply
	})
}

// AnswerKey is KeyFrom that fails unless the session is still at the block that the user saw.
func (s *Session) AnswerKey(from Viewer, block uint64, key input.Key, done func(error)) {
	if !key.Types() { // the release of the key that has just answered
		s.KeyFrom(from, key)
		done(nil)
		return
	}
	s.answer(block, func() error { return s.typeKey(from, key) }, done)
}

// AnswerText is the same for PasteFrom.
func (s *Session) AnswerText(from Viewer, block uint64, text string, done func(error)) {
	s.answer(block, func() error { return s.paste(from, text) }, done)
}

// answer types if the block still stands, which counts as having seen it.
func (s *Session) answer(block uint64, typeIt func() error, done func(error)) {
	s.ask(needOutput, func() error {
		if block != s.core.tracker.Summary().Block {
			return fmt.Errorf("session %d no longer asks that, so nothing was sent; look at it again", s.id)
		}
		if err := typeIt(); err != nil {
			return err
		}
		s.core.tracker.MarkRead()
		s.publish()
		return nil
	}, done)
}

func (s *Session) typeKey(from Viewer, key input.Key) error {
	if key.Types() && key.Interrupts() {
		s.skipPauses()
	}
	encoded := input.AppendKey(nil, key, s.core.term.InputModes())
	if len(encoded) == 0 {
		return nil
	}
	if err := s.typeBytes(encoded); err != nil {
		return err
	}
	if key.Types() {
		s.core.tracker.Typed(keyKind(key))
		s.userTyped(from)
	}
	return nil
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

// PasteFrom pastes a viewer's text: all of it, or after an error none.
func (s *Session) PasteFrom(from Viewer, text string, done func(error)) {
	s.askUnguarded(text, func() error { return s.paste(from, text) }, done)
}

// WriteFrom types data byte for byte, as a viewer's key. A block that is not zero is as for AnswerKey.
func (s *Session) WriteFrom(from Viewer, block uint64, data []byte, done func(error)) {
	write := func() error {
		if err := s.typeBytes(data); err != nil {
			return err
		}
		s.core.tracker.TypedText(data)
		s.userTyped(from)
		return nil
	}
	if block != 0 {
		s.answer(block, write, done)
		return
	}
	s.askUnguarded(string(data), write, done)
}

// askUnguarded calls typeIt, unless the typing guard holds text instead.
func (s *Session) askUnguarded(text string, typeIt func() error, done func(error)) {
	s.ask(needNothing, func() error {
		if !s.Guard.active() {
			return typeIt()
		}
		defer s.publish()
		return s.Guard.hold(text, time.Now())
	}, done)
}

// PasteHeld pastes what the typing guard kept from a question, once that has been answered.
func (s *Session) PasteHeld(from Viewer, done func(error)) {
	s.ask(needOutput, func() error {
		text := s.Guard.Held
		switch {
		case text == "":
			return errors.New("no typing is held in this session")
		case s.core.tracker.Blocked():
			return errors.New("the session is still asking something; answer it, and then paste what you typed")
		case !s.core.term.InputModes().BracketedPaste: // where a line break would be an Enter
			text = strings.ReplaceAll(text, "\n", " ")
		}
		if err := s.paste(from, text); err != nil {
			return err
		}
		s.Guard = typingGuard{}
		s.publish()
		return nil
	}, done)
}

func (s *Session) paste(from Viewer, text string) error {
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
	s.userTyped(from)
	return nil
}

// roomFor returns why so many bytes cannot be typed, if they cannot.
func (s *Session) roomFor(size int) error {
	if !s.running() {
		return fmt.Errorf("session %d has exited, so nothing reads its input; open another", s.id)
	}
	return s.Input.room(size)
}

// typeBytes queues input, which the step in progress goes on to write.
func (s *Session) typeBytes(data []byte) error {
	if err := s.roomFor(len(data)); err != nil {
		return err
	}
	return s.Input.addTyped(data)
}

func (s *Session) userTyped(from Viewer) {
	s.viewers.typed(from)
	s.prober.noteActivity(time.Now())
	s.attended()
}
