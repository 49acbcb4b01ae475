package session

import (
	"fmt"
	"slices"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/wire"
)

// A program that reads single keys may take whatever comes in one read, or in quick succession, for a
// paste, in which Enter is only a line break. So a script's keys come after pauses, as a person's do:
//
//	text ─► read by the program ─► enterPause ─► Enter ─► read ─► keyPause ─► whatever was typed next
//	                                                        └─► waits listen from here on
const (
	// enterPause is above the longest that any agent is known to suspect a paste for.
	enterPause = 250 * time.Millisecond
	// drawWait is how much longer an Enter waits for the program to draw the text, from which its
	// pause then counts. A busy program's own clock starts only when it gets round to what it has read.
	drawWait = 400 * time.Millisecond
	// keyPause keeps an Escape and the key after it from being read as one with Alt.
	keyPause = 60 * time.Millisecond
	// questionPause is how old a question must be to be answered. Against accidents, agents ignore
	// keys for up to a second after they ask.
	questionPause = 1500 * time.Millisecond
	// readPoll is how often the pty is asked whether its input has been read. Nothing announces that.
	readPoll = 10 * time.Millisecond
	// readLimit is how long a program has to read before the pause begins anyway.
	readLimit = 10 * time.Second
	// stageSize is what a stage counts for against maxTyped, beside its data.
	stageSize = 64
)

// A stage is input that follows a pause.
type stage struct {
	// Entered says that the input before the pause ended with a script's Enter.
	Entered bool          `json:"entered,omitempty"`
	Length  time.Duration `json:"length"`
	Data    []byte        `json:"data,omitempty"`
	// Block, unless zero, is the block that Data answers. It is not given to another.
	Block uint64 `json:"block,omitempty"`
	// AfterText says that the program is likely to draw what came before the pause.
	AfterText bool `json:"after_text,omitempty"`
	// Opens says that Data begins an answer, which needs that block still to stand.
	Opens bool `json:"opens,omitempty"`
}

// A schedule is the part of an inputQueue that waits for pauses.
type schedule struct {
	Later     []stage `json:"later,omitempty"`
	LaterSize int     `json:"later_size,omitempty"`
	// Pause is the first stage's, once all before it has been written.
	Pause pause `json:"pause,omitzero"`
	// answerDone, unless nil, hears what becomes of the held answer. There is at most one,
	// since a send with a condition is refused while another is on its way.
	answerDone func(error)
}

type pause struct {
	Due time.Time `json:"due"`
	// ReadBy is zero once the program has read what came before.
	ReadBy time.Time `json:"read_by,omitzero"`
	// Undrawn says that an Enter waits for output too.
	Undrawn bool `json:"undrawn,omitempty"`
}

// addStage begins a stage, to which addTyped then adds.
func (c *schedule) addStage(next stage) {
	c.Later = append(c.Later, next)
	c.LaterSize += stageSize
}

// seal keeps what is typed next apart from the last stage's data, and out of its answer.
func (c *schedule) seal() {
	if n := len(c.Later); n == 0 || len(c.Later[n-1].Data) > 0 || c.Later[n-1].Block != 0 {
		c.addStage(stage{Length: keyPause})
	}
}

func (c *schedule) extend(data []byte) {
	last := &c.Later[len(c.Later)-1]
	last.Data = append(last.Data, data...)
	c.LaterSize += len(data)
}

// takeEntered reports whether the first stage has Entered, and takes that from it.
func (c *schedule) takeEntered() bool {
	if len(c.Later) == 0 || !c.Later[0].Entered {
		return false
	}
	c.Later[0].Entered = false
	return true
}

// takeStage ends the pause, and returns its stage.
func (c *schedule) takeStage() stage {
	first := c.Later[0]
	c.Later[0] = stage{}
	c.Later, c.Pause = c.Later[1:], pause{}
	c.LaterSize -= stageSize + len(first.Data)
	return first
}

// answering reports whether an answer or an Enter has yet to reach the program.
func (c *schedule) answering() bool {
	return slices.ContainsFunc(c.Later, func(s stage) bool { return s.Entered || s.Opens })
}

// holdsAnswer reports whether an answer has yet to begin, and so may still be dropped whole.
func (c *schedule) holdsAnswer() bool {
	return slices.ContainsFunc(c.Later, func(s stage) bool { return s.Opens && s.Block != 0 })
}

// settleAnswer tells the sender of the held answer, if there is one, that it has begun or why it never will.
func (c *schedule) settleAnswer(err error) {
	if done := c.answerDone; done != nil {
		c.answerDone = nil
		done(err)
	}
}

// dropAnswer empties the stages that answer a block.
func (c *schedule) dropAnswer(block uint64) {
	for i := range c.Later {
		if s := &c.Later[i]; s.Block == block {
			c.LaterSize -= len(s.Data)
			*s = stage{}
			c.Later[i+1].Entered = false // an answer ends with a stage that names no block
		}
	}
}

func (q *inputQueue) beginPause() {
	if len(q.Later) > 0 && len(q.Piece)+len(q.Typed) == 0 && q.Pause.Due.IsZero() {
		now := time.Now()
		q.Pause = pause{Due: now.Add(readPoll), ReadBy: now.Add(readLimit)}
	}
}

// checkRead moves the pause on if the program has read all that it was given.
// It reports whether that ended with a script's Enter, which changes the summary.
func (t *typist) checkRead(now time.Time) (entered bool) {
	q := &t.queue
	if t.process.child.Unread() > 0 && !t.process.child.ReadsLines() && now.Before(q.Pause.ReadBy) {
		return false
	}
	q.Pause = pause{Due: now.Add(q.Later[0].Length), Undrawn: q.Later[0].AfterText}
	if q.Pause.Undrawn {
		q.Pause.Due = q.Pause.Due.Add(drawWait)
	}
	entered = q.takeEntered()
	if entered {
		t.core.tracker.SendKey(attention.Enter)
	}
	return entered
}

// pauseAtOutput comes before output is parsed, so that the answer to an Enter is never taken for
// what came before it. Its result is checkRead's.
func (t *typist) pauseAtOutput() (entered bool) {
	q, now := &t.queue, time.Now()
	if !q.Pause.ReadBy.IsZero() {
		entered = t.checkRead(now)
	}
	if q.Pause.Undrawn {
		q.Pause = pause{Due: now.Add(q.Later[0].Length)}
	}
	return entered
}

// advancePause is called when the pause is due. It reports whether that has let a stage go, or else
// checkRead's result.
func (t *typist) advancePause(now time.Time) (released, entered bool) {
	q := &t.queue
	switch {
	case !due(q.Pause.Due, now): // output has just moved it on
	case q.Pause.ReadBy.IsZero():
		t.releaseStage()
		released = true
	default:
		q.Pause.Due = now.Add(readPoll)
		entered = t.checkRead(now)
	}
	return released, entered
}

// skipPauses lets all input go at once, so that an interrupt does not wait for a program that reads nothing.
func (t *typist) skipPauses() {
	for len(t.queue.Later) > 0 {
		if t.queue.takeEntered() {
			t.core.tracker.SendKey(attention.Enter)
		}
		t.releaseStage()
	}
}

func (t *typist) releaseStage() {
	q := &t.queue
	next, asked := q.Later[0], t.core.tracker.Summary().Block
	if next.Block != 0 && asked != next.Block && (asked != 0 || next.Opens) {
		q.dropAnswer(next.Block)
		if !q.holdsAnswer() {
			q.settleAnswer(fmt.Errorf("session %d moved on from its question while the answer was held, so nothing was sent; 'boringterminal get %[1]d' shows it", t.id))
		}
		t.host.Notice(wire.Notice{ID: t.id, Text: fmt.Sprintf("session %d moved on from its question before a script's answer was through, so the rest was not sent", t.id)})
	}
	q.Typed = append(q.Typed, q.takeStage().Data...)
	if !q.holdsAnswer() {
		q.settleAnswer(nil)
	}
}

// restartPause follows an upgrade, during which the program may have had no time to run.
func (c *schedule) restartPause() { c.Pause = pause{} }
