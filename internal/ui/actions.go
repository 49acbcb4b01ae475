package ui

import (
	"context"

	"boringterminal/internal/action"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/search"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// viewCommands are the actions that the service carries out as they are.
var viewCommands = map[action.ID]view.Command{
	action.Clear:          {Op: view.Clear},
	action.PageUp:         {Op: view.ScrollPages, Count: -1},
	action.PageDown:       {Op: view.ScrollPages, Count: 1},
	action.ScrollToTop:    {Op: view.ScrollToTop},
	action.ScrollToBottom: {Op: view.ScrollToBottom},
	action.PreviousPrompt: {Op: view.JumpToPrompt, Count: -1},
	action.NextPrompt:     {Op: view.JumpToPrompt, Count: 1},
	action.SelectAll:      {Op: view.SelectAll},
}

// Do runs an action from a key or the menu bar.
func (w *Window) Do(id action.ID) {
	switch to := w.dest(); {
	case !bypasses(id) && w.keyboard.ahead.Add(to, typeahead.Event{Action: id}):
		return
	case !bypasses(id) && w.muted() && w.modal == nil: // it is meant for the session that failed
		w.sayUnsent()
		return
	case id == action.SelectAll && to.Field != nil:
		to.Field.SelectAll()
		return
	case id == action.Copy && to.Field != nil && w.modal != nil:
		w.report(w.host.Copy(to.Field.Text(), false))
		return
	case pastes(id):
		if to != (typeahead.Dest{}) {
			w.pasteInto(to, id)
		}
		return
	}
	// Any other action closes an overlay, and the one that opened it does no more.
	modal := w.modal
	w.present(nil)
	_, wasInbox := modal.(*inbox.Inbox)
	_, wasHelp := modal.(*overlay.Help)
	if id == action.Inbox && wasInbox || id == action.Help && wasHelp {
		return
	}
	w.doTo(w.current, id)
	w.arrange()
}

// doTo runs an action, on a session if it concerns one.
func (w *Window) doTo(target wire.ID, id action.ID) {
	switch id {
	case action.Quit:
		w.host.Quit()
	case action.OpenConfig:
		w.editConfig()
	case action.Help:
		w.present(&overlay.Help{})
	case action.NewSession:
		w.open(target, false)
	case action.ToggleSidebar:
		w.layout.Hidden = !w.layout.Hidden
	case action.ZoomIn:
		w.zoom(w.layout.Zoom + 1)
	case action.ZoomOut:
		w.zoom(w.layout.Zoom - 1)
	case action.ZoomReset:
		w.zoom(0)
	case action.Inbox:
		w.present(inbox.New(w.ordered(), w.roster.Names, w.choose))
	case action.FullScreen:
		w.host.ToggleFullScreen()
	case action.ResumeAll:
		w.resumeAll()
	case action.MostUrgent:
		w.mostUrgent()
	case action.GoBack:
		w.goBack()
	case action.PreviousSession:
		w.step(w.layout.Step(-1))
	case action.NextSession:
		w.step(w.layout.Step(1))
	default:
		if n, listed := id.Number(), w.layout.Listed(); 0 < n && n <= len(listed) {
			w.choose(listed[n-1])
		} else if s := w.roster.Sessions[target]; s != nil {
			w.doToSession(s, id)
			w.doToPair(s.ID, id)
			w.doToText(s.ID, id)
		}
	}
}

func (w *Window) doToSession(s *wire.Session, id action.ID) {
	switch id {
	case action.CloseSession:
		w.close(s)
	case action.Rename:
		w.rename(s)
	case action.MarkUnread:
		w.roster.Request(func(ctx context.Context) error { return w.roster.MarkUnread(ctx, s.ID) }, w.report)
	case action.Resume:
		w.resume(s)
	case action.MoveUp:
		w.nudge(s.ID, -1)
	case action.MoveDown:
		w.nudge(s.ID, 1)
	case action.NewGroup:
		w.newGroup(s.ID)
	case action.LeaveGroup:
		w.setGroup(s.ID, "")
	case action.ToggleGroup:
		w.toggleGroup(w.layout.GroupName(s.ID))
	}
}

func (w *Window) nudge(id wire.ID, direction int) {
	w.layout.Nudge(id, direction)
	w.reordered()
	w.arrange()
	w.sidebar.Reveal()
}

func (w *Window) doToPair(target wire.ID, id action.ID) {
	pair := w.layout.PairOf(target)
	switch {
	case id == action.Pair && pair == nil:
		w.open(target, true)
	case pair == nil:
	case id == action.Pair:
		w.Notify(w.hint("Two sessions side by side is the limit", action.Separate, "separates them"))
	case id == action.Separate:
		w.layout.Separate(target)
	case id == action.ZoomPane:
		pair.Zoomed = !pair.Zoomed
	case id == action.FocusLeft:
		w.choose(pair.Left)
	case id == action.FocusRight:
		w.choose(pair.Right)
	}
}

func (w *Window) doToText(target wire.ID, id action.ID) {
	if command, ok := viewCommands[id]; ok {
		w.roster.Command(target, command)
	}
	switch id {
	case action.Copy:
		w.copySelection(target, false)
	case action.CopyLastOutput:
		w.copyLastOutput(target)
	case action.Paste:
		w.present(nil)
		w.Do(id)
	case action.Find:
		w.openSearch(false)
	case action.FindEverywhere:
		w.openSearch(true)
	case action.FindNext:
		w.stepSearch(search.Older)
	case action.FindPrevious:
		w.stepSearch(search.Newer)
	}
}

// bypasses reports whether an action runs at once while keys are held: those that
// switch or quit do, and those that concern no session.
func bypasses(id action.ID) bool {
	switch id {
	case action.Quit, action.OpenConfig, action.Help, action.NewSession, action.ToggleSidebar, action.FullScreen,
		action.ZoomIn, action.ZoomOut, action.ZoomReset, action.ResumeAll, action.Inbox, action.MostUrgent,
		action.GoBack, action.PreviousSession, action.NextSession, action.FocusLeft, action.FocusRight:
		return true
	}
	return id.Number() != 0
}

// repeats reports whether holding an action's key runs it again.
func repeats(id action.ID) bool {
	switch id {
	case action.MoveUp, action.MoveDown, action.FindNext, action.FindPrevious, action.ZoomIn, action.ZoomOut,
		action.PageUp, action.PageDown, action.PreviousPrompt, action.NextPrompt, action.PreviousSession, action.NextSession:
		return true
	}
	return false
}

// scrolls reports whether an action only moves through history, which the alternate screen lacks.
func scrolls(id action.ID) bool {
	command, ok := viewCommands[id]
	return ok && command.Op != view.Clear && command.Op != view.SelectAll
}
