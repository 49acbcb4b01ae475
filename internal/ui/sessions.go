package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"boringterminal/internal/kit"
	"boringterminal/internal/safetext"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/wire"
)

// choose selects a session, if it still exists.
func (w *Window) choose(id wire.ID) {
	if w.roster.Sessions[id] != nil {
		w.takeKeyboard()
		w.reveal(id)
	}
}

// step is choose for a key that may be pressed again at once, which must not erase the dots passed over.
func (w *Window) step(id wire.ID) {
	if id == w.selection.current || w.roster.Sessions[id] == nil {
		return
	}
	w.takeKeyboard()
	w.selection.seenAt = time.Now().Add(glance)
	w.reveal(id)
}

// reveal selects a session and brings its row into view.
func (w *Window) reveal(id wire.ID) {
	w.selectSession(id)
	if w.roster.Layout.Folded(id) {
		w.edit(wire.Edit{Op: wire.EditCollapse, Group: w.roster.Layout.GroupName(id)})
	}
	w.sidebar.Reveal()
	w.arrange()
}

// selectSession is the one place where the selection changes.
func (w *Window) selectSession(id wire.ID) {
	if id == w.selection.current {
		return
	}
	if id != w.madeFor {
		w.madeFor = 0
	}
	w.endCopyMode()
	w.selection.set(id, w.roster.Layout)
	w.sidebar.Reveal()
	w.surface.EndComposition()
	w.search.Move(id)
}

// takeKeyboard notes that the user has chosen where to type, whatever was on its way.
func (w *Window) takeKeyboard() {
	w.keyboard.opening, w.keyboard.mutedUntil, w.selection.seenAt = 0, time.Time{}, time.Time{}
}

// stay makes a row that was reached by stepping count as seen.
func (w *Window) stay() {
	if !w.selection.seenAt.IsZero() {
		w.selection.seenAt = time.Time{}
		w.arrange()
	}
}

// closeSession asks first if that would end a command or a job, and otherwise can be undone.
// The windows go with the last session.
func (w *Window) closeSession(s *wire.Session) {
	end := func(how func(context.Context, wire.ID) error) {
		last := w.roster.Count() == 1 && s.Link.Name == ""
		w.roster.Request(func(ctx context.Context) error { return how(ctx, s.ID) }, func(err error) {
			w.all.report(err)
			if err == nil && last && len(w.openings) == 0 {
				w.all.closeAll()
			}
		})
	}
	dialog := &overlay.Dialog{Title: fmt.Sprintf("Close “%s”?", brief(s.Title)), Body: atStake(s), Verb: "Close"}
	dialog.Accept = func() { end(w.roster.CloseSession) }
	if s.Link.Name != "" {
		dialog.Title, dialog.Verb = fmt.Sprintf("Remove “%s”?", brief(s.Link.Name)), "Remove"
		dialog.Body = "Its sessions leave the sidebar, and go on running there."
	}
	if dialog.Body == "" {
		end(w.roster.CloseUndoably)
		return
	}
	w.present(dialog)
}

// atStake says what closing a session would end, or is "" if that is only a prompt.
func atStake(s *wire.Session) string {
	const maxNamed = 5
	var sentences, names []string
	if s.Command != "" && s.ExitCode == nil {
		sentences = append(sentences, brief(s.Command)+" is still running, and closing the session ends it.")
	}
	for _, job := range s.Jobs[:min(len(s.Jobs), maxNamed)] {
		names = append(names, brief(job))
	}
	if more := len(s.Jobs) - maxNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 {
		sentences = append(sentences, "Closing ends what is stopped or in the background: "+strings.Join(names, ", ")+".")
	}
	return strings.Join(sentences, " ")
}

// brief returns a program's text short enough to quote in a sentence.
func brief(text string) string { return safetext.Cut(safetext.Disarm(text), 32) }

// askName opens a dialog with a text field.
func (w *Window) askName(title, verb, name, placeholder string, accept func(string)) *overlay.Dialog {
	field := &kit.Field{Placeholder: placeholder}
	field.Set(name)
	dialog := &overlay.Dialog{Title: title, Input: field, Verb: verb, Accept: func() { accept(strings.TrimSpace(field.Text())) }}
	w.present(dialog)
	return dialog
}

func (w *Window) rename(s *wire.Session) {
	w.askName("Rename Session", "Rename", s.Title, "Empty: follow the program's title", func(name string) {
		w.roster.Request(func(ctx context.Context) error { return w.roster.Rename(ctx, s.ID, name) }, w.all.report)
	})
}

func (w *Window) newGroup(id wire.ID) {
	w.askName("New Group", "Create", "", "Name", func(name string) {
		if name != "" {
			w.setGroup(id, name)
		}
	})
}

func (w *Window) setGroup(id wire.ID, name string) {
	w.edit(wire.Edit{Op: wire.EditGroup, ID: id, Group: name})
}

func (w *Window) renameGroup(from string) {
	w.askName("Rename Group", "Rename", from, "Name", func(to string) {
		if to != "" {
			w.edit(wire.Edit{Op: wire.EditRenameGroup, Group: from, Name: to})
		}
	})
}

func (w *Window) toggleGroup(name string) {
	if g := w.roster.Layout.Group(name); g != nil {
		w.edit(wire.Edit{Op: wire.EditCollapse, Group: name, On: !g.Collapsed})
	}
}

func (w *Window) resume(s *wire.Session) {
	if !s.Resumable {
		w.all.Notify("This session has nothing to resume")
		return
	}
	w.roster.Request(func(ctx context.Context) error { return w.roster.Resume(ctx, s.ID) }, w.all.report)
}

func (w *Window) resumable() []*wire.Session {
	return slices.DeleteFunc(w.roster.Ordered(), func(s *wire.Session) bool { return !s.Resumable })
}

func (w *Window) resumeAll() {
	offers := w.resumable()
	if len(offers) == 0 {
		w.all.Notify("No session has anything to resume")
	}
	for _, s := range offers {
		w.resume(s)
	}
}

// goBack returns to the session before, which for one that is still on its way is the one on show.
func (w *Window) goBack() {
	if w.keyboard.opening != 0 {
		w.choose(w.selection.current)
		return
	}
	w.choose(w.selection.previous)
}

// mostUrgent goes to the other session that has waited hardest.
func (w *Window) mostUrgent() {
	waiting := slices.DeleteFunc(w.roster.Ordered(), func(s *wire.Session) bool {
		return s.ID == w.selection.current || kit.MarkOf(s) == kit.NoMark
	})
	if len(waiting) == 0 {
		w.all.Notify("No other session needs you")
		return
	}
	w.choose(inbox.ByUrgency(waiting)[0].ID)
}
