package session

import (
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// Type types for a script: the text, then the keys, then Enter. That answers the session, so its
// reasons go. It calls done once all is queued, or after an error none of it. An answer that is
// held for its question is done only when it begins or is dropped. See pause.go for when the keys arrive.
func (s *Session) Type(send wire.Send, done func(error)) {
	held := false
	// Output that is already waiting came before this text, and must not pass for the answer to it.
	s.ask(needOutput, func() error {
		if err := s.checkCondition(send.If); err != nil {
			return err
		}
		if err := s.queueSend(send); err != nil {
			return err
		}
		if send.If == wire.Blocked && s.Input.holdsAnswer() {
			s.Input.answerDone, held = done, true
		}
		s.prober.noteActivity(time.Now())
		s.publish()
		return nil
	}, func(err error) {
		if !held {
			done(err)
		}
	})
}

func (s *Session) checkCondition(state wire.State) error {
	switch {
	case state == "":
		return nil
	case !slices.Contains(knownStates, state):
		return fmt.Errorf("cannot send if %.40q; name one of %s", state, knownStates)
	case s.Input.answering():
		return fmt.Errorf("session %d has yet to read what was last sent, so nothing was sent; wait for it first", s.id)
	case !s.holds(state):
		now := s.core.tracker.Summary().State
		return fmt.Errorf("session %d is %s and not %s, so nothing was sent; 'boringterminal get %[1]d' shows it", s.id, now, state)
	}
	return nil
}

// queueSend queues all of a send, or none.
func (s *Session) queueSend(send wire.Send) error {
	modes, text, keys := s.core.term.InputModes(), send.Data, send.Keys
	if send.Paste {
		text = input.AppendPaste(nil, string(text), modes)
	}
	if send.Enter {
		keys = append(slices.Clip(keys), input.Key{Code: input.KeyEnter})
	}
	if err := s.roomFor(len(text) + (len(keys)+1)*(longestKey+2*stageSize)); err != nil {
		return err
	}
	if slices.Equal(text, []byte{ctrlC}) || len(text) == 0 && len(keys) > 0 && keys[0].Interrupts() {
		s.skipPauses()
	} else if s.needsPauses() && (send.If == wire.Blocked || len(keys) > 0) {
		s.awaitQuestion(s.answeredBy(send))
	}
	tracker := &s.core.tracker
	_ = s.Input.addTyped(text) // there is room
	if send.Paste && modes.BracketedPaste && len(text) > 0 {
		tracker.SendKey(attention.OtherKey)
	} else {
		tracker.Send(text)
	}

	if s.needsPauses() {
		s.queueKeysApart(keys, len(text) > 0, s.answeredBy(send))
		return nil
	}
	for _, key := range keys {
		_ = s.Input.addTyped(input.AppendKey(nil, key, modes))
		tracker.SendKey(keyKind(key))
	}
	return nil
}

// answeredBy returns the block that a send must not outlast, or zero.
func (s *Session) answeredBy(send wire.Send) uint64 {
	if send.If != wire.Blocked {
		return 0
	}
	return s.core.tracker.Summary().Block
}

// awaitQuestion has what is typed next wait until a question that has just been put takes keys.
func (s *Session) awaitQuestion(block uint64) {
	if early := time.Until(s.core.tracker.AskedAt().Add(questionPause)); early > 0 && s.core.tracker.Blocked() {
		s.Input.addStage(stage{Length: min(early, questionPause), Block: block, Opens: true})
	}
}

// queueKeysApart puts a pause between keys, and on both sides of an Enter. The tracker hears of an
// Enter only when the program has read it. block is the one that the keys answer, or zero.
func (s *Session) queueKeysApart(keys []input.Key, afterText bool, block uint64) {
	for i, key := range keys {
		kind := keyKind(key)
		if kind == attention.Enter {
			s.Input.addStage(stage{Length: enterPause, Block: block, AfterText: i == 0 && afterText, Opens: i == 0 && !afterText})
		} else if i > 0 || afterText {
			s.Input.addStage(stage{Length: keyPause, Block: block})
		}
		_ = s.Input.addTyped(input.AppendKey(nil, key, s.core.term.InputModes())) // the caller has made sure of room
		if kind == attention.Enter {
			s.Input.addStage(stage{Length: keyPause, Entered: true})
		} else {
			s.core.tracker.SendKey(kind)
		}
	}
	if len(keys) > 0 || len(s.Input.Later) > 0 {
		s.Input.seal()
	}
}

const ctrlC = 'C' & 0x1f

// needsPauses reports whether the program in front may mistake keys that come together. One that
// reads whole lines cannot, and a shell does not.
func (s *Session) needsPauses() bool {
	front := s.Foreground.Process
	isShell := front.Shell && front.Group == s.child.Foreground() && front.Image == pty.ProcessImage(front.PID)
	atPrompt := s.core.betweenCommands() && !s.core.term.AlternateScreen()
	return s.Input.answering() || !isShell && !atPrompt && !s.child.ReadsLines()
}
