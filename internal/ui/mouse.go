package ui

import (
	"image"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

const (
	// clickInterval and clickReach (points) are how close presses must be to make a double click.
	clickInterval = 400 * time.Millisecond
	clickReach    = 4
	// autoScrollInterval is the time between steps while a drag is held past an edge.
	autoScrollInterval = 40 * time.Millisecond
)

// A target is what the pointer is over, or what a press has captured it for.
type target uint8

const (
	nothing target = iota
	onModal
	onNotice
	onSearch
	onSidebar
	onDivider
	onPane
	scrolling // a pane, by its scrollbar
	selecting // in a pane
	reporting // to a pane's program
)

type mouse struct {
	at image.Point

	// A press sends everything to its target until that button's release.
	grab   target
	button input.Button
	pane   wire.ID

	lastPress  kit.Pointer
	pressedAt  time.Time
	nextScroll time.Time

	zoomTurn float64 // of the wheel, toward the next step of the text's size

	link  pane.Link
	stale bool // link needs looking up again
}

// Pointer takes a mouse event. It fills in Clicks, and for motion Mods.
func (w *Window) Pointer(p kit.Pointer) {
	m := &w.mouse
	m.at, m.stale = p.At, true
	if p.Action == input.Motion {
		p.Mods = w.keyboard.mods
	} else {
		w.keyboard.mods = p.Mods
	}
	if p.Action == input.Press {
		p.Clicks = w.countClicks(p)
		w.keyboard.forwardTo = nil
	}
	to := m.grab
	if to == nothing {
		if to = w.targetAt(p.At); p.Action == input.Press {
			m.grab, m.button = to, p.Button
		}
	}
	w.deliver(to, p)
	if p.Action == input.Release && p.Button == m.button || m.grab == onModal || w.modal != nil && m.grab != reporting {
		m.grab = nothing
		w.sidebar.Cancel()
	}
}

// PointerLeft says that the pointer is no longer over the window.
func (w *Window) PointerLeft() {
	if w.mouse.grab == nothing {
		w.mouse.at, w.mouse.stale = kit.Nowhere, true
	}
}

func (w *Window) countClicks(p kit.Pointer) int {
	m, now := &w.mouse, time.Now()
	near := kit.Centered(image.Rectangle{Min: p.At, Max: p.At}, image.Pt(2, 2).Mul(w.style.Px(clickReach)))
	p.Clicks = 1
	if p.Button == m.lastPress.Button && m.lastPress.At.In(near) && now.Sub(m.pressedAt) < clickInterval {
		p.Clicks = m.lastPress.Clicks%3 + 1
	}
	m.lastPress, m.pressedAt = p, now
	return p.Clicks
}

func (w *Window) targetAt(at image.Point) target {
	switch {
	case w == w.all.Front() && w.roster.Notices.Holds(at):
		return onNotice
	case w.modal != nil:
		return onModal
	case w.stage.Area.Empty():
		return nothing
	case w.search.Holds(at):
		return onSearch
	case w.sidebar.Holds(at):
		return onSidebar
	case w.stage.OnDivider(at):
		return onDivider
	case w.stage.At(at) != nil:
		return onPane
	}
	return nothing
}

func (w *Window) deliver(to target, p kit.Pointer) {
	switch to {
	case onModal:
		if modal := w.modal; modal.Pointer(&w.style, p) {
			w.dismiss(modal)
		}
	case onNotice:
		if p.Action == input.Press {
			w.roster.Notices.Dismiss(p.At)
		}
	case onSearch:
		w.obeySearch(w.search.Pointer(&w.style, p))
	case onSidebar:
		w.obey(w.sidebar.Pointer(p), p.At)
	case onDivider:
		if w.mouse.grab != onDivider {
			return
		}
		if edit, ok := w.stage.Drag(p); ok {
			w.roster.Edit(edit)
		}
	case onPane:
		if over := w.stage.At(p.At); over != nil {
			w.panePointer(over, p)
		}
	case selecting, reporting, scrolling:
		if held := w.stage.Get(w.mouse.pane); held != nil {
			w.paneDrag(held, p)
		}
	}
}

func (w *Window) obey(intent sidebar.Intent, at image.Point) {
	s := w.roster.Sessions[intent.ID]
	switch kind := intent.Kind; {
	case kind == sidebar.New:
		w.commands.Do(w.selection.current, action.NewSession)
	case kind == sidebar.Resize:
		w.chosen.Width = intent.Width
	case kind == sidebar.Toggle:
		w.commands.ToggleGroup(intent.Group)
	case kind == sidebar.Menu && intent.ID == 0 && intent.Group == "":
		w.commands.ListMenu(at)
	case kind == sidebar.Menu && intent.ID == 0:
		w.commands.GroupMenu(at, intent.Group)
	case kind == sidebar.Move && intent.ID == 0:
		w.roster.Edit(wire.Edit{Op: wire.EditMoveGroup, Group: intent.Group, Target: intent.Before})
	case s == nil:
	case kind == sidebar.Select:
		w.choose(s.ID)
	case kind == sidebar.Close:
		w.commands.Close(s)
	case kind == sidebar.Rename:
		w.commands.Rename(s)
	case kind == sidebar.Menu:
		w.commands.RowMenu(at, s.ID)
	case kind == sidebar.Move:
		w.roster.Edit(wire.Edit{Op: wire.EditMove, ID: s.ID, Target: intent.Before, Group: intent.Group})
	case kind == sidebar.Drop:
		if edit, ok := w.stage.Drop(s.ID, at); ok {
			w.roster.Edit(edit)
		}
	}
}

// hover works out what the pointer is over, since that can change while it rests.
func (w *Window) hover() {
	m := &w.mouse
	over := w.targetAt(m.at)
	switch _, menu := w.modal.(*overlay.Menu); {
	case menu: // the row that it concerns stays lit
	case m.grab == onSidebar || m.grab == nothing && over == onSidebar:
		w.sidebar.Hover(m.at)
	default:
		w.sidebar.Hover(kit.Nowhere)
	}
	switch {
	case over != onPane || m.grab == selecting || m.grab == reporting || !w.all.system.HoldsLinks(w.keyboard.mods):
		m.link, m.stale = pane.Link{}, true
		w.opener.Forget()
	case m.stale:
		p := w.stage.At(m.at)
		m.link, m.stale = w.opener.LinkAt(p.SpotAt(m.at), w.roster.Sessions[p.ID]), false
	}
}

func (w *Window) shape() kit.Shape {
	m := &w.mouse
	over := m.grab
	if over == nothing {
		over = w.targetAt(m.at)
	}
	switch p := w.stage.At(m.at); {
	case m.link.URI != "":
		return kit.Hand
	case over == onSidebar:
		return w.sidebar.Shape(m.at)
	case over == onDivider:
		return w.stage.Shape(m.at, m.grab == onDivider)
	case w.scrollbarPane() != nil:
		return kit.Arrow
	case (over == onPane || over == reporting) && p != nil && p.Pointer != "":
		return kit.ShapeNamed(p.Pointer)
	case over == selecting, over == onPane && p != nil && !p.Modes.TakesMouse(w.keyboard.mods):
		return kit.IBeam
	}
	return kit.Arrow
}

// autoScroll keeps a drag that is held past an edge moving, and returns when its next step is due.
func (w *Window) autoScroll(now time.Time) time.Time {
	m := &w.mouse
	if m.grab != onSidebar && m.grab != selecting {
		return time.Time{}
	}
	if now.Before(m.nextScroll) {
		return m.nextScroll
	}
	if !w.sidebar.AutoScroll() && !w.scrollSelection() {
		return time.Time{}
	}
	m.nextScroll = now.Add(autoScrollInterval)
	return m.nextScroll
}
