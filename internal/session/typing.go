package session

import (
	"fmt"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/wire"
)

// KeyFrom encodes a viewer's key for the program's modes and types it.
func (s *Session) KeyFrom(from Viewer, key input.Key) {
	now := time.Now()
	if key.Types() {
		lastKey.Store(&now)
	}
	s.post(func() {
		if !s.process.running() {
			s.takeWish(key)
			return
		}
		if s.core.settings.TypingGuard && s.typist.guard.takeKey(key, now) {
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

// Mouse reports a pointer event, if the program has asked for such.
func (s *Session) Mouse(event input.Mouse) {
	s.post(func() { _ = s.typist.typeBytes(input.AppendMouse(nil, event, s.core.term.InputModes())) })
}

// PasteFrom pastes a viewer's text: all of it, or after an error none.
func (s *Session) PasteFrom(from Viewer, text string, done func(error)) {
	s.askUnguarded(text, func() error { return s.paste(from, text) }, done)
}

// WriteFrom types data byte for byte, as a viewer's key. A block that is not zero is as for AnswerKey.
func (s *Session) WriteFrom(from Viewer, block uint64, data []byte, done func(error)) {
	write := func() error {
		if err := s.typist.write(data); err != nil {
			return err
		}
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
		if !s.typist.guard.active() {
			return typeIt()
		}
		defer s.publish()
		return s.typist.guard.hold(text, time.Now())
	}, done)
}

// PasteHeld pastes what the typing guard kept from a question, once that has been answered.
func (s *Session) PasteHeld(from Viewer, done func(error)) {
	s.ask(needOutput, func() error {
		text, err := s.typist.heldText()
		if err != nil {
			return err
		}
		if err := s.paste(from, text); err != nil {
			return err
		}
		s.typist.guard = typingGuard{}
		s.publish()
		return nil
	}, done)
}

func (s *Session) typeKey(from Viewer, key input.Key) error {
	if key.Types() && key.Interrupts() {
		s.skipPauses()
	}
	typed, err := s.typist.typeKey(key)
	if typed {
		s.userTyped(from)
	}
	return err
}

func (s *Session) paste(from Viewer, text string) error {
	err := s.typist.paste(text)
	if err == nil {
		s.userTyped(from)
	}
	return err
}

func (s *Session) skipPauses() {
	s.typist.skipPauses()
	s.checkWaits()
}

func (s *Session) userTyped(from Viewer) {
	s.viewers.typed(from)
	s.poller.noteInput(time.Now())
	s.attended()
}

// Type types for a script: the text, then the keys, then Enter. That answers the session, so its
// reasons go. It calls done once all is queued, or after an error none of it. An answer that is
// held for its question is done only when it begins or is dropped. See pause.go for when the keys arrive.
func (s *Session) Type(send wire.Send, done func(error)) {
	held := false
	// Output that is already waiting came before this text, and must not pass for the answer to it.
	s.ask(needOutput, func() error {
		if err := s.typist.checkCondition(send.If); err != nil {
			return err
		}
		if err := s.queueSend(send); err != nil {
			return err
		}
		if send.If == wire.Blocked && s.typist.queue.holdsAnswer() {
			s.typist.queue.answerDone, held = done, true
		}
		s.poller.noteInput(time.Now())
		s.publish()
		return nil
	}, func(err error) {
		if !held {
			done(err)
		}
	})
}

// queueSend queues all of a send, or none.
func (s *Session) queueSend(send wire.Send) error {
	send, err := s.typist.prepare(send)
	if err != nil {
		return err
	}
	if interrupts(send) {
		s.skipPauses()
	}
	s.typist.queueSend(send, s.activity.front.Process)
	return nil
}
