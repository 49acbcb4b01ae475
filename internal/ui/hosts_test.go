package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/input"
	"boringterminal/internal/remote"
	"boringterminal/internal/ui/typeahead"
	"boringterminal/internal/wire"
)

// A fakeLink leads to a machine whose home is /far, and that has only main.go there and in /srv.
type fakeLink struct {
	delay   time.Duration // of Upload
	refusal error

	mu    sync.Mutex
	ports []int
}

func (l *fakeLink) Upload(ctx context.Context, name string, data io.Reader, _ int64) (string, error) {
	text, _ := io.ReadAll(data)
	select {
	case <-time.After(l.delay):
		return "/far/" + string(text) + "/" + name, l.refusal
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (l *fakeLink) Stat(_ context.Context, _, file string) (string, bool, error) {
	if file = strings.Replace(file, "~", "/far", 1); file == "/far/main.go" || file == "/srv/main.go" {
		return file, false, nil
	}
	return "", false, os.ErrNotExist
}

func (l *fakeLink) Forward(_ context.Context, port int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ports = append(l.ports, port)
	return l.refusal
}

func (l *fakeLink) Unforward(_ context.Context, port int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ports = slices.DeleteFunc(l.ports, func(p int) bool { return p == port })
	return nil
}

func (l *fakeLink) Watch(ctx context.Context, changed func(remote.Status)) error {
	l.mu.Lock()
	changed(remote.Status{Forwards: slices.Clone(l.ports)})
	l.mu.Unlock()
	<-ctx.Done()
	return ctx.Err()
}

// onHost makes session 1 run on a host, whose own row is session 2.
func onHost(t *testing.T, test func(t *testing.T, r *rig)) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		s := &r.far.sessions[0]
		s.Host, s.CwdHost, s.Cwd = "box", "box", "/srv"
		r.far.sessions[1].Link = wire.Link{Name: "box", State: wire.Connected}
		r.settle()
		test(t, r)
	})
}

func TestADroppedFileIsUploadedOrNothingIsPasted(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a b.png")
	if err := os.WriteFile(file, []byte("pixels"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		delay      time.Duration
		refusal    error
		cancel     bool
		path       string
		sent, says string
	}{
		{10 * time.Second, nil, false, file, "1 paste '/far/pixels/a b.png' , 1 press ⏎", ""},
		{10 * time.Second, errors.New("no space left"), false, file, "", "no space left"},
		{10 * time.Second, nil, true, file, "", unsent},
		{time.Hour, nil, false, file, "", "has stalled"},
		{0, nil, false, filepath.Dir(file), "", "only files can be"},
	} {
		onHost(t, func(_ *testing.T, r *rig) {
			r.far.link.delay, r.far.link.refusal = c.delay, c.refusal
			r.Drop([]string{c.path})
			r.write("\n")
			if c.delay > 0 {
				r.wait(time.Second)
				r.wantText("Copying a b.png to box")
			}
			if c.cancel {
				r.Key(press('c', input.Ctrl))
			} else {
				r.wait(min(c.delay, typeahead.UploadStall))
			}
			r.wantText(c.says)
			r.wait(time.Hour)
			r.wantSent(c.sent)
		})
	}
}

func TestAHostsPathOpensThere(t *testing.T) {
	for output, want := range map[string]string{
		"main.go:7": "ed +7 /srv/main.go", "~/main.go:2": "ed +2 /far/main.go", "/etc/passwd:1": "",
		"\x1b]8;;file://box/srv/main.go\alink": "ed +1 /srv/main.go", "\x1b]8;;file:///etc/passwd\alink": "",
	} {
		onHost(t, func(t *testing.T, r *rig) {
			r.all.settings.Editor = ed
			r.print(1, output)
			r.clickRow(0)
			r.settle()
			if got := r.roster.Sessions[r.current()].Command; got != want || r.host.opened != nil || want != "" && r.far.opened[2].Host != "box" {
				t.Errorf("%q ran %q and opened %q here", output, got, r.host.opened)
			}
		})
	}
}

func TestALocalhostLinkForwardsItsPortFirst(t *testing.T) {
	const login = "https://a.test/?redirect_uri=http%3A%2F%2Flocalhost%3A1455%2F"
	onHost(t, func(t *testing.T, r *rig) {
		r.print(1, login+"\r\nhttp://localhost:3000")
		r.clickRow(0)
		r.settle()
		r.Do(action.Ports)
		r.settle()
		r.click("Port 1455 on box")
		if r.settle(); len(r.far.link.ports) > 0 {
			t.Errorf("still forwarded: %v", r.far.link.ports)
		}
		r.far.link.refusal = errors.New("port 3000 is in use")
		r.clickRow(1)
		r.settle()
		r.wantText("port 3000 is in use")
		if !slices.Equal(r.host.opened, []string{login}) {
			t.Errorf("opened %q", r.host.opened)
		}
	})
}

func TestInputForAnUnreachableHostIsDroppedVisibly(t *testing.T) {
	onHost(t, func(_ *testing.T, r *rig) {
		r.far.sessions[0].Unreachable, r.host.clipboard = true, "text"
		r.settle()
		r.write("y")
		r.run(action.Paste)
		r.wantText("Not sent: box is unreachable", "keys are not sent")
		r.far.sessions[0].Unreachable = false
		r.settle()
		r.wantSent("")
	})
}

func TestAddHostOffersTheNamesOfSSH(t *testing.T) {
	home := t.TempDir()
	if err := errors.Join(os.Mkdir(home+"/.ssh", 0o700), os.WriteFile(home+"/.ssh/config", []byte("Host web dev1 dev2 *.lan\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.roster.Home = home
		r.Do(action.AddHost)
		r.settle()
		r.write("de")
		r.wantText("|de|dev1|dev2|")
		r.Key(press(input.KeyDown, 0))
		r.Key(press(input.KeyDown, 0))
		r.write("\n")
		if r.settle(); r.roster.Sessions[r.current()].Command != "ssh dev2" {
			t.Errorf("the window shows %s", r.text())
		}
	})
}

func TestAFarEchoIsDrawnAtOnce(t *testing.T) {
	onHost(t, func(t *testing.T, r *rig) {
		r.print(1, "unasked")
		r.write("ab")
		for range 3 {
			r.print(1, "echo")
		}
		if n := r.system().hurried; n != 2 {
			t.Errorf("two keys hurried %d pictures", n)
		}
	})
}
