package ui

import (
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
	action.JumpToUnread:   {Op: view.JumpToUnread},
	action.SelectAll:      {Op: view.SelectAll},
}

// Do runs an action from a key or the menu bar.
func (w *Window) Do(id action.ID) {
	own, _ := w.all.settings.Shortcut(id)
	switch to := w.router.Dest(); {
	case !bypasses(id) && w.router.Defer(typeahead.Event{Action: id}):
		return
	case id == action.SelectAll && to.Field != nil:
		to.Field.SelectAll()
		return
	case id == action.Copy && to.Field != nil && w.overlays.modal != nil:
		w.all.clipboard.Copy(to.Field.Text(), false)
		return
	case typeahead.Pastes(id):
		if w.admit() {
			w.router.Paste(id)
		}
		return
	case own.Text != "":
		if w.admit() {
			w.router.Write(own.Text)
		}
		return
	case to.InInbox && w.overlays.doInInbox(to.Session, id):
		w.arrange()
		return
	}
	// Any other action closes an overlay, and the one that opened it does no more.
	toggles := w.overlays.openedBy(id)
	w.present(nil)
	if toggles {
		return
	}
	if len(own.Command) > 0 {
		w.split(w.selection.current, wire.Right, own.Command)
		return
	}
	w.doTo(w.selection.current, id)
}

// doTo runs an action, on a session if it concerns one.
func (w *Window) doTo(target wire.ID, id action.ID) {
	switch id {
	case action.Quit:
		w.all.host.Quit()
	case action.OpenConfig:
		w.opener.EditConfig()
	case action.Help:
		w.present(&overlay.Help{})
	case action.NewWindow:
		w.all.openShell(w)
	case action.CloseWindow:
		w.Close()
	case action.ToggleSidebar:
		if !w.viewport.toggleSidebar() {
			w.roster.Notices.Notify("The window is too narrow for the sidebar")
		}
	case action.ZoomIn:
		w.viewport.zoom(w.viewport.chosen.Zoom + 1)
	case action.ZoomOut:
		w.viewport.zoom(w.viewport.chosen.Zoom - 1)
	case action.ZoomReset:
		w.viewport.zoom(0)
	case action.Inbox:
		w.present(inbox.New(w.roster.Ordered(), w.roster.Names, w.choose))
	case action.FullScreen:
		w.surface.ToggleFullScreen()
	case action.MostUrgent:
		w.mostUrgent()
	case action.GoBack:
		w.goBack()
	case action.PreviousSession:
		w.step(w.roster.Layout.Step(target, -1))
	case action.NextSession:
		w.step(w.roster.Layout.Step(target, 1))
	case action.MoveUp, action.MoveDown, action.MoveToGroup:
		w.commands.Do(target, id)
		w.sidebar.Reveal()
	default:
		w.commands.Do(target, id)
		if n, listed := id.Number(), w.roster.Layout.Listed(); 0 < n && n <= len(listed) {
			w.choose(listed[n-1])
		} else if s := w.roster.Sessions[target]; s != nil {
			w.doToSplit(s.ID, id)
			w.doToText(s.ID, id)
		}
	}
}

func (w *Window) doToText(target wire.ID, id action.ID) {
	if command, ok := viewCommands[id]; ok {
		w.stage.Command(target, command)
	}
	switch id {
	case action.Copy:
		w.all.clipboard.CopySelection(w.stage.Viewer, target, false)
	case action.CopyLastOutput:
		w.all.clipboard.CopyLastOutput(w.stage.Viewer, target)
	case action.Paste:
		w.present(nil)
		w.Do(id)
	case action.PasteHeld:
		w.stage.PasteHeld(target)
	case action.EditScrollback:
		w.opener.EditScrollback(target)
	case action.ToggleRegexp:
		w.history.toggleRegexp()
	case action.OpenHint, action.CopyHint:
		w.openHints(id == action.OpenHint)
	case action.CopyMode:
		w.history.toggleCopyMode()
	case action.Find:
		w.history.openSearch(false)
	case action.FindEverywhere:
		w.history.openSearch(true)
	case action.FindNext:
		w.step(w.history.stepSearch(search.Older))
	case action.FindPrevious:
		w.step(w.history.stepSearch(search.Newer))
	}
}

// bypasses reports whether an action runs at once while keys are held: those that
// switch or quit do, and those that concern no session.
func bypasses(id action.ID) bool {
	switch id {
	case action.Quit, action.OpenConfig, action.Help, action.NewSession, action.ToggleSidebar, action.FullScreen,
		action.ZoomIn, action.ZoomOut, action.ZoomReset, action.ResumeAll, action.Inbox, action.MostUrgent,
		action.GoBack, action.PreviousSession, action.NextSession, action.NewWindow, action.CloseWindow,
		action.Palette, action.Reopen, action.AddHost, action.Ports:
		return true
	}
	return id.Number() != 0 || focusSides[id] != ""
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
