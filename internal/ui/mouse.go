package ui

import (
	"image"
	"time"

	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/sidebar"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/ui/opener"
	"boringterminal/internal/ui/overlay"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/ui/search"
	"boringterminal/internal/ui/stage"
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
)

// A mouse knows where the pointer is, which part of the window is under it, and which part a press has captured it for.
type mouse struct {
	// The parts, from the top down.
	notices  func() *notice.Board // nil from a window that does not show them
	overlays *overlays
	search   *search.Search
	sidebar  *sidebar.Sidebar
	stage    *stage.Stage

	at image.Point
	// A press sends everything to its target until that button's release.
	grab       target
	button     input.Button
	nextScroll time.Time

	clicks clickCounter
	inPane paneMouse
	link   hoveredLink
}

func (m *mouse) moveTo(at image.Point) {
	m.at = at
	m.link.stale = true
}

// route returns the part that an event is for. Once that has had it, call settle.
func (m *mouse) route(p kit.Pointer) target {
	m.moveTo(p.At)
	if m.grab == nothing && p.Action == input.Press {
		m.grab, m.button = m.over(), p.Button
	}
	return m.target()
}

// settle ends the grab with its button's release, or when a modal has opened. A program still hears of the release.
func (m *mouse) settle(p kit.Pointer) {
	released := p.Action == input.Release && p.Button == m.button
	if released || m.grab == onModal || m.overlays.modal != nil && m.inPane.drag != reporting {
		m.grab = nothing
		m.inPane.drag = noDrag
		m.sidebar.Cancel()
	}
}

// target returns the part that has captured the pointer, or else the one under it.
func (m *mouse) target() target {
	if m.grab != nothing {
		return m.grab
	}
	return m.over()
}

// over returns the part under the pointer.
func (m *mouse) over() target {
	switch notices := m.notices(); {
	case notices != nil && notices.Holds(m.at):
		return onNotice
	case m.overlays.modal != nil:
		return onModal
	case m.stage.Area.Empty():
		return nothing
	case m.search.Holds(m.at):
		return onSearch
	case m.sidebar.Holds(m.at):
		return onSidebar
	case m.stage.OnDivider(m.at):
		return onDivider
	case m.stage.At(m.at) != nil:
		return onPane
	}
	return nothing
}

// hover lights the row or the link under the pointer, which can change while it rests. links says that their modifier is held.
func (m *mouse) hover(links bool) {
	switch _, menu := m.overlays.modal.(*overlay.Menu); {
	case menu: // the row that it concerns stays lit
	case m.target() == onSidebar:
		m.sidebar.Hover(m.at)
	default:
		m.sidebar.Hover(kit.Nowhere)
	}
	if drag := m.inPane.drag; links && m.over() == onPane && drag != selecting && drag != reporting {
		m.link.update(m.stage.At(m.at), m.at)
	} else {
		m.link.forget()
	}
}

func (m *mouse) shape(style *kit.Style, mods input.Mods) kit.Shape {
	switch target, p := m.target(), m.stage.At(m.at); {
	case m.link.URI != "":
		return kit.Hand
	case target == onSidebar:
		return m.sidebar.Shape(m.at)
	case target == onDivider:
		return m.stage.Shape(m.at, m.grab == onDivider)
	case m.inPane.drag == selecting:
		return kit.IBeam
	case target != onPane || p == nil || m.inPane.drag == scrolling || m.scrollbarPane(style) != nil:
		return kit.Arrow
	case p.Pointer != "":
		return kit.ShapeNamed(p.Pointer)
	case m.inPane.drag == reporting || p.Modes.TakesMouse(mods):
		return kit.Arrow
	}
	return kit.IBeam
}

// scrollbarPane returns the pane whose scrollbar is held or under the pointer, or nil.
func (m *mouse) scrollbarPane(style *kit.Style) *pane.Pane {
	if m.inPane.drag == scrolling {
		return m.stage.Get(m.inPane.pane)
	}
	if p := m.stage.At(m.at); m.grab == nothing && m.over() == onPane && p.OnScrollbar(style, m.at) {
		return p
	}
	return nil
}

// autoScroll keeps a drag that is held past an edge moving, and returns when its next step is due.
func (m *mouse) autoScroll(now time.Time) time.Time {
	if m.grab != onSidebar && m.inPane.drag != selecting {
		return time.Time{}
	}
	if now.Before(m.nextScroll) {
		return m.nextScroll
	}
	if !m.sidebar.AutoScroll() && !m.inPane.scrollSelection(m.clicks.last.At, m.at) {
		return time.Time{}
	}
	m.nextScroll = now.Add(autoScrollInterval)
	return m.nextScroll
}

// A clickCounter tells single, double and triple clicks apart.
type clickCounter struct {
	last      kit.Pointer
	pressedAt time.Time
}

// count takes a press, and returns 1, 2 or 3. reach is in pixels.
func (c *clickCounter) count(p kit.Pointer, reach int, now time.Time) int {
	near := kit.Centered(image.Rectangle{Min: p.At, Max: p.At}, image.Pt(2*reach, 2*reach))
	p.Clicks = 1
	if p.Button == c.last.Button && c.last.At.In(near) && now.Sub(c.pressedAt) < clickInterval {
		p.Clicks = c.last.Clicks%3 + 1
	}
	c.last, c.pressedAt = p, now
	return p.Clicks
}

// A hoveredLink is the link under the pointer, if any.
type hoveredLink struct {
	opener *opener.Opener
	roster *roster.Roster

	pane.Link
	stale bool // it needs looking up again
}

func (l *hoveredLink) update(p *pane.Pane, at image.Point) {
	if l.stale {
		l.Link = l.opener.LinkAt(p.SpotAt(at), l.roster.Sessions[p.ID])
		l.stale = false
	}
}

func (l *hoveredLink) forget() {
	l.Link = pane.Link{}
	l.stale = true
	l.opener.Forget()
}
