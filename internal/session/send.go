package session

import (
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/input"
	"boringterminal/internal/pty"
	"boringterminal/internal/session/probe"
	"boringterminal/internal/wire"
)

func (t *typist) checkCondition(state wire.State) error {
	switch {
	case state == "":
		return nil
	case !slices.Contains(knownStates, state):
		return fmt.Errorf("cannot send if %.40q; name one of %s", state, knownStates)
	case t.queue.answering():
		return fmt.Errorf("session %d has yet to read what was last sent, so nothing was sent; wait for it first", t.id)
	case !t.core.holds(state):
		now := t.core.tracker.Summary().State
		return fmt.Errorf("session %d is %s and not %s, so nothing was sent; 'boringterminal get %[1]d' shows it", t.id, now, state)
	}
	return nil
}

// prepare returns a send with its paste encoded and its Enter among the keys, if there is room for all of it.
func (t *typist) prepare(send wire.Send) (wire.Send, error) {
	if send.Paste {
		send.Data = input.AppendPaste(nil, string(send.Data), t.core.term.InputModes())
	}
	if send.Enter {
		send.Keys = append(slices.Clip(send.Keys), input.Key{Code: input.KeyEnter})
	}
	return send, t.roomFor(len(send.Data) + (len(send.Keys)+1)*(longestKey+2*stageSize))
}

// interrupts reports whether a prepared send is an interrupt, which waits for nothing.
func interrupts(send wire.Send) bool {
	return slices.Equal(send.Data, []byte{ctrlC}) || len(send.Data) == 0 && len(send.Keys) > 0 && send.Keys[0].Interrupts()
}

// queueSend queues a prepared send for the program in front.
func (t *typist) queueSend(send wire.Send, front probe.Process) {
	modes, text, keys := t.core.term.InputModes(), send.Data, send.Keys
	if !interrupts(send) && t.needsPauses(front) && (send.If == wire.Blocked || len(keys) > 0) {
		t.awaitQuestion(t.answeredBy(send))
	}
	tracker := &t.core.tracker
	_ = t.queue.addTyped(text) // there is room
	if send.Paste && modes.BracketedPaste && len(text) > 0 {
		tracker.SendKey(attention.OtherKey)
	} else {
		tracker.Send(text)
	}

	if t.needsPauses(front) {
		t.queueKeysApart(keys, len(text) > 0, t.answeredBy(send))
		return
	}
	for _, key := range keys {
		_ = t.queue.addTyped(input.AppendKey(nil, key, modes))
		tracker.SendKey(keyKind(key))
	}
}

// answeredBy returns the block that a send must not outlast, or zero.
func (t *typist) answeredBy(send wire.Send) uint64 {
	if send.If != wire.Blocked {
		return 0
	}
	return t.core.tracker.Summary().Block
}

// awaitQuestion has what is typed next wait until a question that has just been put takes keys.
func (t *typist) awaitQuestion(block uint64) {
	if early := time.Until(t.core.tracker.AskedAt().Add(questionPause)); early > 0 && t.core.tracker.Blocked() {
		t.queue.addStage(stage{Length: min(early, questionPause), Block: block, Opens: true})
	}
}

// queueKeysApart puts a pause between keys, and on both sides of an Enter. The tracker hears of an
// Enter only when the program has read it. block is the one that the keys answer, or zero.
func (t *typist) queueKeysApart(keys []input.Key, afterText bool, block uint64) {
	for i, key := range keys {
		kind := keyKind(key)
		if kind == attention.Enter {
			t.queue.addStage(stage{Length: enterPause, Block: block, AfterText: i == 0 && afterText, Opens: i == 0 && !afterText})
		} else if i > 0 || afterText {
			t.queue.addStage(stage{Length: keyPause, Block: block})
		}
		_ = t.queue.addTyped(input.AppendKey(nil, key, t.core.term.InputModes())) // the caller has made sure of room
		if kind == attention.Enter {
			t.queue.addStage(stage{Length: keyPause, Entered: true})
		} else {
			t.core.tracker.SendKey(kind)
		}
	}
	if len(keys) > 0 || len(t.queue.Later) > 0 {
		t.queue.seal()
	}
}

const ctrlC = 'C' & 0x1f

// needsPauses reports whether the program in front may mistake keys that come together. One that
// reads whole lines cannot, and a shell does not.
func (t *typist) needsPauses(front probe.Process) bool {
	isShell := front.Shell && front.Group == t.process.child.Foreground() && front.Image == pty.ProcessImage(front.PID)
	atPrompt := t.core.betweenCommands() && !t.core.term.AlternateScreen()
	return t.queue.answering() || !isShell && !atPrompt && !t.process.child.ReadsLines()
}
