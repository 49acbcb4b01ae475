package session

import (
	"bytes"
	"context"

	"boringterminal/internal/disk"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// The calls of a service that has one window, in terms of those for many viewers.

// A Display is a Viewer.
type Display = Viewer

type soleViewer struct{ s *Session }

func (v soleViewer) Frame(frame wire.Frame) { v.s.display.Frame(frame) }

// Show is View.
func (s *Session) Show(to Display, size Size, focused bool) {
	s.post(func() {
		if s.display != to {
			s.viewers.remove(soleViewer{s})
		}
		s.display = to
	})
	s.View(soleViewer{s}, Viewing{Size: size, Focused: focused})
}

// Hide is Leave.
func (s *Session) Hide() { s.Leave(soleViewer{s}) }

// Credit is CreditFrom.
func (s *Session) Credit() { s.CreditFrom(soleViewer{s}) }

// Key is KeyFrom.
func (s *Session) Key(key input.Key) { s.KeyFrom(soleViewer{s}, key) }

// Paste is PasteFrom.
func (s *Session) Paste(text string, done func(error)) { s.PasteFrom(soleViewer{s}, text, done) }

// Command is CommandFrom.
func (s *Session) Command(command view.Command, answer func(string, error)) {
	s.CommandFrom(soleViewer{s}, command, answer)
}

// Send is Type.
func (s *Session) Send(data []byte, enter bool, done func(error)) {
	s.Type(wire.Send{Data: data, Enter: enter}, done)
}

// Text is Read.
func (s *Session) Text(history bool, answer func(string, error)) {
	s.Read(wire.Get{History: history}, answer)
}

// Folder is the first of Folders that exists.
func (s *Session) Folder() string {
	for _, dir := range s.Folders() {
		if disk.CheckFolder(dir) == nil {
			return dir
		}
	}
	return ""
}

// Freeze is Suspend.
func (s *Session) Freeze(state *[]byte, thaw <-chan struct{}) (fd, pid int, err error) {
	frozen, err := s.Suspend(context.Background(), thaw)
	*state = bytes.Join(frozen.State, nil)
	return frozen.FD, frozen.PID, err
}
