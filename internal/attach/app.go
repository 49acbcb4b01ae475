package attach

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"time"

	"boringterminal/internal/attach/outer"
	"boringterminal/internal/attach/paint"
	"boringterminal/internal/client"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// A viewer is the part of client.Viewer that is used here.
type viewer interface {
	Show(wire.Show)
	Credit(wire.ID)
	Key(wire.ID, input.Key)
	Mouse(wire.ID, input.Mouse)
	Paste(wire.ID, string) error
	PasteHeld(wire.ID)
	Command(wire.ID, view.Command)
}

// An app is what the user sees: the inbox or one session, above a bar. It does no I/O.
type app struct {
	viewer   viewer
	options  Options
	nesting  nesting
	sessions []wire.Session

	size       image.Point // zero while the terminal is not ours
	blurred    bool
	background color.Color // the terminal's, once it has told
	show       wire.Show   // as the service was last told

	inbox inbox
	pane  *pane // nil in the inbox
	// previous is the session that Escape goes back to from the inbox.
	previous wire.ID
	prefixed bool
	note     string // shown until the next key
	done     bool
}

func newApp(v viewer, sessions []wire.Session, n nesting, options Options) (*app, error) {
	a := &app{viewer: v, options: options, nesting: n, sessions: sessions}
	a.inbox.home = os.Getenv("HOME")
	a.inbox.update(sessions)
	if options.Session == 0 {
		return a, nil
	}
	return a, a.open(options.Session)
}

func find(sessions []wire.Session, id wire.ID) *wire.Session {
	if i := slices.IndexFunc(sessions, func(s wire.Session) bool { return s.ID == id }); i >= 0 {
		return &sessions[i]
	}
	return nil
}

// shown returns the session on show, or zero.
func (a *app) shown() wire.ID {
	if a.pane == nil {
		return 0
	}
	return a.pane.id
}

func (a *app) open(id wire.ID) error {
	if find(a.sessions, id) == nil {
		return fmt.Errorf("there is no session %d; 'boringterminal list' shows them", id)
	}
	if err := a.nesting.check(a.sessions, id); err != nil {
		return err
	}
	a.pane = &pane{id: id, viewer: a.viewer}
	a.tell()
	return nil
}

func (a *app) openInbox() {
	if a.pane != nil {
		a.previous, a.pane = a.pane.id, nil
	}
	a.inbox.reset()
	a.tell()
}

func (a *app) resize(size image.Point) {
	a.size = size
	a.tell()
}

// hide shows nothing until the next resize.
func (a *app) hide() { a.resize(image.Point{}) }

// area is the room above the bar, which a terminal of one row goes without.
func (a *app) area() image.Point { return image.Pt(a.size.X, max(a.size.Y-1, 1)) }

// tell lets the service know what is shown, if that has changed.
func (a *app) tell() {
	show := wire.Show{Role: wire.Guest, Claim: a.options.Resize}
	if area := a.area(); a.pane != nil && area.X > 0 {
		a.pane.area = area
		show.Panes = []wire.Pane{{ID: a.pane.id, Cols: area.X, Rows: area.Y}}
		show.Selected, show.Keyboard = a.pane.id, !a.blurred
	}
	if !reflect.DeepEqual(show, a.show) {
		a.show = show
		a.viewer.Show(show)
	}
}

// news takes an event from the service. An error ends the program.
func (a *app) news(event client.Event) error {
	switch e := event.(type) {
	case client.Sessions:
		return a.update(e.List)
	case client.Frame:
		if a.pane != nil && e.ID == a.pane.id {
			return a.pane.apply(wire.Frame(e))
		}
	case client.Notice:
		a.note = e.Text
	case client.Stopped:
		return fmt.Errorf("detached: %w", e.Err)
	}
	return nil
}

func (a *app) update(sessions []wire.Session) error {
	a.sessions = sessions
	a.inbox.update(sessions)
	id := a.shown()
	if id == 0 {
		return nil
	}
	err := a.nesting.check(sessions, id)
	switch {
	case find(sessions, id) == nil:
		a.note = fmt.Sprintf("Session %d has closed", id)
	case err == nil:
		return nil
	case id == a.options.Session:
		return err
	default:
		a.report(err)
	}
	a.openInbox()
	return nil
}

func (a *app) report(err error) {
	if err != nil {
		a.note = err.Error()
	}
}

func (a *app) modes() outer.Modes {
	if a.pane == nil {
		return outer.Modes{Mouse: input.TrackButtons}
	}
	m := a.pane.screen.Modes
	return outer.Modes{
		Mouse:   max(m.MouseTracking, input.TrackButtons),
		AllKeys: m.Kitty != 0 || m.ModifyOtherKeys != 0,
		Cursor:  fitColors(&a.pane.screen, a.background).cursor(),
	}
}

// tick fires when the waits that the inbox shows have changed.
func (a *app) tick() <-chan time.Time {
	if a.pane != nil || !slices.ContainsFunc(a.sessions, func(s wire.Session) bool { return waits(&s) }) {
		return nil
	}
	return time.After(time.Second)
}

func (a *app) draw(now time.Time) *paint.Picture {
	p := paint.NewPicture(a.size)
	if a.pane != nil {
		a.pane.draw(p, a.background)
	} else {
		a.inbox.draw(p, a.area(), now)
	}
	if a.size.Y > 1 {
		a.bar().draw(p)
	}
	return p
}
