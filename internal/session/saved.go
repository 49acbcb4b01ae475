package session

import (
	"reflect"
	"syscall"
	"time"

	"boringterminal/internal/attention"
	"boringterminal/internal/osc7577"
	"boringterminal/internal/wire"
)

const (
	// Text is saved once output has been quiet for saveQuiet, and every saveLimit if it never is.
	saveQuiet = 2500 * time.Millisecond
	saveLimit = 30 * time.Second
	// rememberDelay spares the disk the commands that are over in a moment.
	rememberDelay = 500 * time.Millisecond
	// titleRest is the least time between savings of a title alone, which may hold a spinner.
	titleRest = saveLimit
)

// Saved is what a restored session needs beside its text. Its JSON is stored, and may hold secrets.
type Saved struct {
	// Dir is the last folder on this machine. It need not be UTF-8.
	Dir   []byte `json:"dir,omitempty"`
	Title string `json:"title,omitempty"`
	// Reason is the one that was unseen.
	Reason attention.Reason `json:"reason,omitzero"`
	// Running is the command that was.
	Running string `json:"running,omitempty"`
	Resume  *Offer `json:"resume,omitempty"`
}

// WithoutText leaves out what programs printed and the user typed, for one who keeps screens off the disk.
func (v Saved) WithoutText() Saved {
	v.Title, v.Running, v.Reason.Message = "", "", ""
	return v
}

// memory decides when a session's text and its Saved are worth writing.
type memory struct {
	id       wire.ID
	activity *activity
	store    func(wire.ID, Saved) // may be nil

	// unsaved says that the text has changed since Recent last returned it.
	unsaved              bool
	textAt, unsavedSince time.Time

	last                     Saved
	rememberedAt, rememberAt time.Time
	notBefore                time.Time
}

func (m *memory) textChanged(now time.Time) {
	m.unsaved = true
	if m.unsavedSince.IsZero() {
		m.unsavedSince = now
	}
	m.textAt = earliest(now.Add(saveQuiet), m.unsavedSince.Add(saveLimit))
}

// runTimers remembers what is due, and reports whether the text is worth saving by now.
func (m *memory) runTimers(now time.Time) (settled bool) {
	settled = due(m.textAt, now)
	if settled {
		m.textAt, m.unsavedSince = time.Time{}, time.Time{}
	}
	if settled || due(m.rememberAt, now) {
		m.remember(now)
	}
	return settled
}

func (m *memory) wakeAt() time.Time { return earliest(m.textAt, m.rememberAt) }

// noteEnd takes the code of a command or of the child. A shutdown kills programs just before their
// terminal, and what should come back is the session as it was before that.
func (m *memory) noteEnd(code int, now time.Time) {
	switch syscall.Signal(code - 128) {
	case syscall.SIGHUP, syscall.SIGTERM, syscall.SIGKILL:
		m.notBefore = now.Add(osc7577.Grace)
	}
}

// planRemembering follows any change.
func (m *memory) planRemembering(now time.Time) {
	if m.store == nil {
		return
	}
	switch saved := m.activity.saved(); {
	case !reflect.DeepEqual(saved.Resume, m.last.Resume), saved.Reason != m.last.Reason, string(saved.Dir) != string(m.last.Dir),
		saved.Running == "" && m.last.Running != "":
		m.rememberAt = now
	case saved.Running != m.last.Running:
		m.rememberAt = earliest(m.rememberAt, now.Add(rememberDelay))
	case saved.Title != m.last.Title:
		m.rememberAt = earliest(m.rememberAt, later(now.Add(rememberDelay), m.rememberedAt.Add(titleRest)))
	}
}

func (m *memory) remember(now time.Time) {
	m.rememberAt = time.Time{}
	if m.store == nil {
		return
	}
	if now.Before(m.notBefore) {
		m.rememberAt = m.notBefore
		return
	}
	if saved := m.activity.saved(); !reflect.DeepEqual(saved, m.last) {
		m.last, m.rememberedAt = saved, now
		m.store(m.id, saved)
	}
}

// Saved returns what a restore would need of a session that does not run yet.
func (s *Session) Saved() Saved { return s.activity.saved() }

// Recall gives a session that has no process yet what was saved of it, and says what it could resume.
func (s *Session) Recall(saved Saved) {
	s.activity.recalledTitle = saved.Title
	s.core.tracker.Recall(saved.Reason)
	switch offer := saved.Resume; {
	case offer != nil && len(offer.Argv) > 0:
		s.activity.resume.Offer = offer
		s.core.say(offer.describe())
	case saved.Running != "":
		s.core.say("This was running: " + saved.Running)
	}
}
