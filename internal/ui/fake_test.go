package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"boringterminal/internal/action"
	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/layout"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/ui/roster"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// A rig is a Window between a host and a service that only take notes. It needs synctest's clock.
type rig struct {
	*Window
	t    rapid.TB
	host *fakeHost
	far  *fakeService
}

// onBoth runs a test with each system's keys.
func onBoth(t *testing.T, sessions int, test func(t *testing.T, r *rig)) {
	for name, system := range map[string]action.System{"Linux": action.Linux, "Mac": action.Mac} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				test(t, newRig(t, system, sessions))
				time.Sleep(roster.Patience) // for the requests that stall
			})
		})
	}
}

func newRig(t rapid.TB, system action.System, sessions int) *rig {
	far := &fakeService{}
	for range sessions {
		_, _ = far.Open(context.Background(), wire.Open{})
	}
	return launch(t, system, far, 80, 24)
}

// launch starts the windows' process, and returns its front window.
func launch(t rapid.TB, system action.System, far *fakeService, cols, rows int) *rig {
	r := &rig{t: t, host: &fakeHost{}, far: far}
	all := New(Options{
		Host: r.host, Service: far, Viewer: far.viewer, Attached: client.Attached{Sessions: far.list(), Windows: far.windows},
		Config: config.Default(), System: system, Link: func(string) hosts.Link { return &far.link },
	})
	if err := cmp.Or(all.Restore(cols, rows), all.Show()); err != nil {
		t.Fatal(err)
	}
	r.Window = all.Front()
	r.Focus(true)
	r.Update()
	return r
}

// front gives the keyboard to the window that has come to the front, and returns a rig for it.
func (r *rig) front() *rig {
	other := *r
	other.Window = r.all.Front()
	r.Focus(false)
	other.Focus(true)
	other.settle()
	return &other
}

func (r *rig) Update() time.Time         { return r.all.Update() }
func (r *rig) Handle(event client.Event) { r.all.Handle(event) }
func (r *rig) Keymap() *action.Keymap    { return r.all.Keymap() }
func (r *rig) current() wire.ID          { return r.selection.current }
func (r *rig) system() *fakeSurface      { return r.surface.(*fakeSurface) }
func (r *rig) shown() wire.Show          { return r.stage.Viewer.(*fakeViewer).shown }
func (r *rig) previewed() wire.Show      { return r.overlays.preview.Viewer.(*fakeViewer).shown }

// settle delivers the service's answers and its list until nothing is under way.
func (r *rig) settle() {
	for range 8 { // more than the longest chain of requests
		synctest.Wait()
		for _, f := range r.host.take() {
			f()
		}
		r.Handle(r.far.list())
		r.Update()
	}
}

// wait lets time pass, and settles.
func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	r.settle()
}

// chord presses the keys of actions.
func (r *rig) chord(ids ...action.ID) {
	for _, id := range ids {
		c := r.Keymap().Chords(id)[0]
		r.Key(input.Key{Code: c.Key, Mods: c.Mods})
	}
}

// write presses a key for each character.
func (r *rig) write(text string) {
	for _, c := range text {
		if c == '\n' {
			r.Key(input.Key{Code: input.KeyEnter})
		} else {
			r.Key(input.Key{Code: input.Code(c), Text: string(c)})
		}
	}
}

func (r *rig) wantText(want ...string) {
	r.t.Helper()
	for _, text := range want {
		if !strings.Contains(r.text(), text) {
			r.t.Errorf("no %s in %s", text, r.text())
		}
	}
}

// print gives a session its first frame, where the window shows it.
func (r *rig) print(id wire.ID, output string) {
	term := vt.New(80, 24, vt.Options{})
	_, _ = term.Write([]byte(output))
	for _, v := range []pane.Viewer{r.stage.Viewer, r.overlays.preview.Viewer} {
		r.Handle(client.Frame{Viewer: v.ID(), ID: id, First: true, Data: view.New(term).Capture(time.Now()).Data})
	}
}

func (r *rig) text() string {
	r.Update()
	return kittest.Text(r.Draw())
}

// wantSent checks, and forgets, the input and credits that the service has been given.
func (r *rig) wantSent(want string) {
	r.t.Helper()
	if got := strings.Join(r.far.sent, ", "); got != want {
		r.t.Errorf("the service got %q, want %q", got, want)
	}
	r.far.sent = nil
}

type fakeHost struct {
	mu        sync.Mutex
	posted    []func()
	clipboard string
	delay     time.Duration // of the clipboard
	badge     int
	secure    bool
	copyErr   error
	opened    []string
}

func (h *fakeHost) Post(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posted = append(h.posted, f)
}

func (h *fakeHost) take() (posted []func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	posted, h.posted = h.posted, nil
	return posted
}

func (*fakeSurface) Typeset(points, scale float64) (image.Point, scene.Measurer) {
	return image.Pt(int(points*scale*0.6), int(points*scale*1.3)), kittest.Mono{}
}

func (h *fakeHost) Clipboard(_ bool, done func(string, bool, error)) {
	time.AfterFunc(h.delay, func() { h.Post(func() { done(h.clipboard, false, nil) }) })
}

func (h *fakeHost) Copy(text string, primary bool) error {
	if h.copyErr == nil && !primary {
		h.clipboard = text
	}
	return h.copyErr
}

func (h *fakeHost) Open(uri string)             { h.opened = append(h.opened, uri) }
func (h *fakeHost) Edit(path string)            { h.Open(path) }
func (h *fakeHost) ConfigFile() (string, error) { return "/config", nil }
func (h *fakeHost) Quit()                       {}

func (h *fakeHost) WriteTemp(name, _ string) (string, error) { return "/tmp/" + name, nil }

func (h *fakeHost) Reflect(badge int, secure bool) { h.badge, h.secure = badge, secure }

func (h *fakeHost) Surface(w *Window) (Surface, float64) { return &fakeSurface{window: w}, 1 }

type fakeSurface struct {
	window                                *Window
	geometry                              Geometry
	chrome                                Chrome
	closed, hidden, fullScreen, elsewhere bool
	raised, hurried                       int
}

func (s *fakeSurface) Create(g Geometry) error {
	s.geometry = g
	s.window.Resize(g.Size)
	return nil
}

func (s *fakeSurface) Show() error           { return nil }
func (s *fakeSurface) Reflect(c Chrome)      { s.chrome = c }
func (s *fakeSurface) EndComposition()       {}
func (s *fakeSurface) Hurry()                { s.hurried++ }
func (s *fakeSurface) Raise()                { s.hidden, s.raised = false, s.raised+1 }
func (s *fakeSurface) ToggleFullScreen()     { s.fullScreen = !s.fullScreen }
func (s *fakeSurface) OnThisWorkspace() bool { return !s.elsewhere }
func (s *fakeSurface) Close()                { s.closed = true }
func (s *fakeSurface) CloseLast()            { s.hidden = true }
func (s *fakeSurface) Hidden() bool          { return s.hidden }

type fakeService struct {
	sent    []string
	shows   int
	viewers wire.ViewerID
	link    fakeLink
	windows []byte
	answer  string // of Ask

	mu       sync.Mutex
	sessions []wire.Session
	layout   layout.Layout
	last     wire.ID
	refusal  error         // of Open
	delay    time.Duration // of Open
	opened   []wire.Open
	undoable wire.Session
}

func (s *fakeService) list() client.Sessions {
	s.mu.Lock()
	defer s.mu.Unlock()
	return client.Sessions{List: slices.Clone(s.sessions), Layout: s.layout.Clone()}
}

func (s *fakeService) Open(ctx context.Context, open wire.Open) (wire.ID, error) {
	if s.delay > 0 {
		select {
		case <-time.After(s.delay):
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.refusal != nil {
		return 0, s.refusal
	}
	s.last++
	s.opened = append(s.opened, open)
	s.sessions = append(s.sessions, wire.Session{ID: s.last, Title: fmt.Sprint("s", s.last), Command: strings.Join(open.Command, " ")})
	if s.layout.Add(s.last, open.Placement) != nil { // its neighbour has closed, so it goes last
		return s.last, s.layout.Add(s.last, wire.Placement{})
	}
	return s.last, nil
}

func (s *fakeService) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sessions)
}

func (s *fakeService) CloseSession(_ context.Context, id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions = slices.DeleteFunc(s.sessions, func(x wire.Session) bool { return x.ID == id })
	s.layout.Remove(id)
	return nil
}

func (s *fakeService) Resume(_ context.Context, id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[slices.IndexFunc(s.sessions, func(x wire.Session) bool { return x.ID == id })].Resumable = false
	return nil
}

func (s *fakeService) PostEdit(e wire.Edit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.layout.Apply(e) // the window learns of a refusal from the layout
}

func (s *fakeService) CloseUndoably(ctx context.Context, id wire.ID) error {
	s.mu.Lock()
	s.undoable = wire.Session{ID: id, Title: fmt.Sprint("s", id)}
	s.mu.Unlock()
	return s.CloseSession(ctx, id)
}

func (s *fakeService) Reopen(context.Context) (wire.ID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	back := s.undoable
	if back.ID == 0 {
		return 0, errors.New("nothing to reopen")
	}
	s.sessions, s.undoable = append(s.sessions, back), wire.Session{}
	return back.ID, s.layout.Add(back.ID, wire.Placement{})
}

func (s *fakeService) AddHost(ctx context.Context, host wire.Host) (wire.ID, error) {
	return s.Open(ctx, wire.Open{Command: []string{"ssh", host.Name}})
}

func (s *fakeService) RemoveWorktree(ctx context.Context, id wire.ID) error {
	return s.CloseSession(ctx, id)
}

func (s *fakeService) ConnectHost(context.Context, string, []string) error { return nil }
func (s *fakeService) Read(context.Context, wire.ID, wire.Get) (string, error) {
	return "a\nb\n\n\n", nil
}
func (s *fakeService) SearchRegexp(context.Context, string) ([]wire.Matches, error) { return nil, nil }
func (s *fakeService) Search(context.Context, string) ([]wire.Matches, error)       { return nil, nil }
func (s *fakeService) Rename(context.Context, wire.ID, string) error                { return nil }
func (s *fakeService) MarkUnread(context.Context, wire.ID) error                    { return nil }
func (s *fakeService) SetWindows(blob []byte) error                                 { s.windows = blob; return nil }
func (s *fakeService) SetTheme(wire.Theme)                                          {}

func (s *fakeService) viewer() pane.Viewer {
	s.viewers++
	return &fakeViewer{far: s, id: s.viewers}
}

type fakeViewer struct {
	far   *fakeService
	id    wire.ViewerID
	shown wire.Show
}

// note records input for a session, written 1#7 if it answers block 7.
func (v *fakeViewer) note(id wire.ID, block uint64, what string) {
	v.far.sent = append(v.far.sent, strings.TrimSuffix(fmt.Sprintf("%d#%d", id, block), "#0")+" "+what)
}

func (v *fakeViewer) Answer(id wire.ID, block uint64, k input.Key) {
	if k.Code == input.KeyEnter {
		k.Code = '⏎'
	}
	v.note(id, block, fmt.Sprintf("%s %c", [...]string{"press", "repeat", "release"}[k.Action], k.Code))
}

func (v *fakeViewer) AnswerText(id wire.ID, block uint64, text string) error {
	v.note(id, block, "paste "+text)
	return nil
}

func (v *fakeViewer) Write(id wire.ID, block uint64, data string) { v.note(id, block, "write "+data) }

func (v *fakeViewer) Ask(_ wire.ID, _ view.Command, answer func(string, error)) {
	answer(cmp.Or(v.far.answer, "copied"), nil)
}

func (v *fakeViewer) Command(id wire.ID, c view.Command) {
	v.note(id, 0, fmt.Sprint(c.Op, " ", c.Count))
}
func (v *fakeViewer) ID() wire.ViewerID          { return v.id }
func (v *fakeViewer) Credit(id wire.ID)          { v.note(id, 0, "credit") }
func (v *fakeViewer) PasteHeld(id wire.ID)       { v.note(id, 0, "paste held") }
func (v *fakeViewer) Show(show wire.Show)        { v.shown, v.far.shows = show, v.far.shows+1 }
func (v *fakeViewer) Close()                     { v.shown = wire.Show{} }
func (v *fakeViewer) Mouse(wire.ID, input.Mouse) {}
