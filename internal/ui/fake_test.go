package ui

import (
	"cmp"
	"context"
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
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui/kit/kittest"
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
	r := &rig{t: t, host: &fakeHost{}, far: &fakeService{}}
	for range sessions {
		_, _ = r.far.Open(context.Background(), wire.Open{})
	}
	r.Window = New(Options{
		Host: r.host, Service: r.far, Attached: wire.Attached{Sessions: slices.Clone(r.far.sessions)},
		Config: config.Default(), System: system, Scale: 1, Now: time.Now,
	})
	r.Resize(r.SizeFor(80, 24))
	r.Focus(true)
	r.Update()
	return r
}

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

// print gives a shown session its first frame.
func (r *rig) print(id wire.ID, output string) {
	term := vt.New(80, 24, vt.Options{})
	_, _ = term.Write([]byte(output))
	r.Handle(wire.Frame{ID: id, First: true, Data: view.New(term).Capture(time.Now()).Data})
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
	mu         sync.Mutex
	posted     []func()
	chrome     Chrome
	clipboard  string
	delay      time.Duration // of the clipboard
	fullScreen bool
	copyErr    error
	closed     bool
	opened     []string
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

func (h *fakeHost) Typeset(points, scale float64) (image.Point, scene.Measurer) {
	return image.Pt(int(points*scale*0.6), int(points*scale*1.3)), kittest.Mono{}
}

func (h *fakeHost) Clipboard(_ bool, done func(string, bool, error)) {
	time.AfterFunc(h.delay, func() { h.Post(func() { done(h.clipboard, false, nil) }) })
}

func (h *fakeHost) Copy(text string, _ bool) error {
	if h.copyErr == nil {
		h.clipboard = text
	}
	return h.copyErr
}

func (h *fakeHost) Reflect(c Chrome)            { h.chrome = c }
func (h *fakeHost) Close()                      { h.closed = true }
func (h *fakeHost) EndComposition()             {}
func (h *fakeHost) Open(uri string)             { h.opened = append(h.opened, uri) }
func (h *fakeHost) Edit(path string)            { h.Open(path) }
func (h *fakeHost) ConfigFile() (string, error) { return "/config", nil }
func (h *fakeHost) ToggleFullScreen()           { h.fullScreen = !h.fullScreen }
func (h *fakeHost) Raise()                      {}
func (h *fakeHost) Quit()                       {}

type fakeService struct {
	sent   []string
	shown  wire.Show
	shows  int
	layout []byte

	mu       sync.Mutex
	sessions wire.Sessions
	last     wire.ID
	refusal  error         // of Open
	delay    time.Duration // of Open
	opened   []wire.Open
	answer   string // of Ask
}

func (s *fakeService) list() wire.Sessions {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sessions)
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
	return s.last, nil
}

func (s *fakeService) CloseSession(_ context.Context, id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions = slices.DeleteFunc(s.sessions, func(x wire.Session) bool { return x.ID == id })
	return nil
}

func (s *fakeService) Resume(_ context.Context, id wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[slices.IndexFunc(s.sessions, func(x wire.Session) bool { return x.ID == id })].Resumable = false
	return nil
}

func (s *fakeService) Reorder(_ context.Context, order []wire.ID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := func(x wire.Session) uint { return uint(slices.Index(order, x.ID)) } // unlisted go last
	slices.SortStableFunc(s.sessions, func(a, b wire.Session) int { return cmp.Compare(place(a), place(b)) })
	return nil
}

func (s *fakeService) Key(id wire.ID, k input.Key) {
	if k.Code == input.KeyEnter {
		k.Code = '⏎'
	}
	s.sent = append(s.sent, fmt.Sprintf("%d %s %c", id, [...]string{"press", "repeat", "release"}[k.Action], k.Code))
}

func (s *fakeService) Paste(id wire.ID, text string) error {
	s.sent = append(s.sent, fmt.Sprint(id, " paste ", text))
	return nil
}

func (s *fakeService) Command(id wire.ID, c view.Command) {
	s.sent = append(s.sent, fmt.Sprint(id, " ", c.Op, " ", c.Count))
}

func (s *fakeService) Credit(id wire.ID)   { s.sent = append(s.sent, fmt.Sprint(id, " credit")) }
func (s *fakeService) Show(show wire.Show) { s.shown, s.shows = show, s.shows+1 }

func (s *fakeService) Ask(_ wire.ID, _ view.Command, answer func(string, error)) {
	answer(cmp.Or(s.answer, "copied"), nil)
}
func (s *fakeService) Search(context.Context, string) ([]wire.Matches, error) { return nil, nil }
func (s *fakeService) Rename(context.Context, wire.ID, string) error          { return nil }
func (s *fakeService) MarkUnread(context.Context, wire.ID) error              { return nil }
func (s *fakeService) SetLayout(blob []byte) error                            { s.layout = blob; return nil }
func (s *fakeService) SetTheme(wire.Theme)                                    {}
func (s *fakeService) Mouse(wire.ID, input.Mouse)                             {}
