package ui

import (
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/inbox"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/picker"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// overlays are what covers a window's sidebar and panes: at most one modal, and in the inbox a session's preview.
type overlays struct {
	modal   overlay.Modal // has the keyboard and the pointer, unless nil
	preview pane.Set
}

// inbox returns the open one, or nil.
func (o *overlays) inbox() *inbox.Inbox {
	b, _ := o.modal.(*inbox.Inbox)
	return b
}

// focus returns where keys go while there is a modal.
func (o *overlays) focus() typeahead.Dest {
	field := o.modal.Field()
	if field == nil && o.inbox() != nil {
		id, block := o.inbox().Answering()
		return typeahead.Dest{Session: id, InInbox: true, Block: block}
	}
	return typeahead.Dest{Field: field, Overlay: field == nil}
}

// openedBy reports whether the modal is the one that an action opens.
func (o *overlays) openedBy(id action.ID) bool {
	switch o.modal.(type) {
	case *inbox.Inbox:
		return id == action.Inbox
	case *overlay.Help:
		return id == action.Help
	case *picker.Picker:
		return id == action.Palette
	}
	return false
}

// doInInbox reports whether an action is dealt with while a session is being answered there.
// Others that concern a session do nothing, since they would act on the one behind the inbox.
func (o *overlays) doInInbox(target wire.ID, id action.ID) bool {
	switch {
	case id == action.NextSession:
		o.inbox().Skip(1)
	case id == action.PreviousSession:
		o.inbox().Skip(-1)
	case scrolls(id):
		o.preview.Command(target, viewCommands[id])
	case bypasses(id):
		return false
	}
	return true
}

// arrangePreview shows the inbox's chosen session to a passive viewer, which neither resizes it nor counts as looking.
func (o *overlays) arrangePreview(v *viewport, preedit scene.Preedit, now time.Time) {
	var ids []wire.ID
	show := wire.Show{Role: wire.Passive, Cols: v.chosen.Cols, Rows: v.chosen.Rows, CellWidth: v.cell.X, CellHeight: v.cell.Y}
	b := o.inbox()
	if b != nil && b.Chosen() != 0 {
		ids = []wire.ID{b.Chosen()}
		show.Panes = []wire.Pane{{ID: ids[0], Cols: show.Cols, Rows: show.Rows}}
	}
	if len(ids)+len(o.preview.Panes) == 0 {
		return
	}
	o.preview.Keep(ids, now)
	o.preview.Tell(show)
	if b != nil {
		b.SetPreview(o.preview.Get(b.Chosen()), v.cell, preedit)
	}
}
