package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/layout"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/version"
	"boringterminal/internal/view"
	"boringterminal/internal/wire"
)

// patience is how long anything may take on a loaded machine.
const patience = 60 * time.Second

// TestMain also lets the test binary be the service, so that tests have real processes to kill.
// Run under a name such as v9.0.0, it claims that version.
func TestMain(m *testing.M) {
	if name := filepath.Base(os.Args[0]); strings.HasPrefix(name, "v") {
		version.Version = name
	}
	var err error
	switch args := os.Args[1:]; {
	case len(args) >= 2 && slices.Equal(args[:2], wire.ServiceArgs()):
		err = Main(args[2:])
	case slices.Equal(args, WorkerArgs()):
		Worker()
	case len(args) > 2 && args[0] == "host":
		err = fakeRelay(args[2], args[len(args)-1])
	case len(args) == 2 && roles[args[0]] != nil:
		err = roles[args[0]](args[1])
	default:
		// The race detector would otherwise sleep for a second as each process exits.
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0 halt_on_error=1")
		_ = os.Setenv("SHELL", "/bin/sh")
		// No test reaches the machine's own launchd or logind.
		_ = os.Setenv("BORINGTERMINAL_LAUNCHCTL", "")
		_ = os.Setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/nonexistent")
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// roles are the other programs that the test binary can be. Each takes one argument.
var roles = map[string]func(string) error{
	// window shows and focuses every session in turn, until it is killed.
	"window": func(dir string) error {
		ctx := context.Background()
		c, err := client.Dial(paths.In(dir))
		if err != nil {
			return err
		}
		v := c.Viewer()
		attached, err := c.Attach(ctx, func(event client.Event) {
			if frame, ok := event.(client.Frame); ok {
				v.Credit(frame.ID)
				fmt.Println("frame")
			}
		})
		for ; err == nil; time.Sleep(time.Millisecond) {
			v.Show(showing(attached.Sessions.List[0].ID, 80, 24))
		}
		return err
	},
	// greet says hello on a socket, without the client's own check of the folder.
	"greet": func(socket string) error {
		conn, err := net.Dial("unix", socket)
		if err == nil {
			_, err = client.Greet(conn)
		}
		return err
	},
	// spoil overwrites the snapshot that a manifest names, and then resumes from it.
	"spoil": func(fd string) error {
		var manifest handover.Manifest
		n, _ := strconv.Atoi(fd)
		data := make([]byte, 4096)
		size, _ := syscall.Pread(n, data, 0)
		if err := json.Unmarshal(data[:max(size, 0)], &manifest); err != nil {
			return err
		}
		if _, err := syscall.Pwrite(manifest.Snapshot, []byte("rubbish"), 0); err != nil {
			return err
		}
		return Main([]string{handover.ResumeFlag, fd})
	},
	"agent":     agent,
	"stopwatch": stopwatch,
}

// An instance is a folder and whatever service runs in it.
type instance struct {
	testing.TB
	*client.Client
	dirs paths.Dirs
	ctx  context.Context
}

// prepare returns an instance with no service yet. The end of the test stops any that there is.
func prepare(t testing.TB) *instance {
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	in := &instance{TB: t, dirs: paths.In(filepath.Join(t.TempDir(), "i")), ctx: ctx}
	t.Cleanup(func() {
		defer cancel()
		if c, err := client.Dial(in.dirs); err == nil {
			_ = c.Stop(ctx, true)
			c.Close()
		}
		if holder, held := in.dirs.Holder(); held && holder.PID != os.Getpid() && holder.PID > 0 {
			_ = syscall.Kill(holder.PID, syscall.SIGKILL)
		}
		log, _ := os.ReadFile(in.dirs.Log())
		if t.Failed() || strings.Contains(string(log), "panic") || strings.Contains(string(log), "DATA RACE") {
			t.Errorf("the service's log:\n%s", log)
		}
	})
	return in
}

func startService(t testing.TB) *instance {
	in := prepare(t)
	in.connect(client.Options{})
	return in
}

func (in *instance) must(err error) {
	in.Helper()
	if err != nil {
		in.Fatal(err)
	}
}

// refuses checks that err is an error that mentions each of the words.
func (in *instance) refuses(err error, words ...string) {
	in.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			in.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}

// connect replaces the instance's client, starting the service if need be.
func (in *instance) connect(options client.Options) {
	in.Helper()
	c, err := client.Connect(in.dirs, options)
	in.must(err)
	in.Cleanup(func() { c.Close() })
	in.Client = c
}

// another returns a second client.
func (in *instance) another() *client.Client {
	in.Helper()
	c, err := client.Dial(in.dirs)
	in.must(err)
	in.Cleanup(func() { c.Close() })
	return c
}

// kill ends the service with a signal, and waits until it has gone.
func (in *instance) kill(signal syscall.Signal) {
	in.Helper()
	in.must(syscall.Kill(in.Service().PID, signal))
	in.awaitNoService()
}

func (in *instance) awaitNoService() {
	in.Helper()
	in.await("the service to end", func() bool { _, held := in.dirs.Holder(); return !held })
}

func (in *instance) path(name string) string { return filepath.Join(in.dirs.State, name) }

func (in *instance) write(name, content string) {
	in.Helper()
	in.must(errors.Join(os.MkdirAll(in.dirs.State, 0o700), os.WriteFile(in.path(name), []byte(content), 0o700)))
}

func (in *instance) read(name string) string {
	data, _ := os.ReadFile(in.path(name))
	return string(data)
}

// versioned returns a path at which the test binary claims to be the given version.
func (in *instance) versioned(name string) string {
	self, err := os.Executable()
	path := filepath.Join(in.TempDir(), name)
	in.must(errors.Join(err, os.Symlink(self, path)))
	return path
}

func (in *instance) open(open wire.Open) wire.ID {
	in.Helper()
	open.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + in.dirs.State, "SHELL=/bin/sh"}, open.Env...)
	id, err := in.Open(in.ctx, open)
	in.must(err)
	return id
}

// run opens a session that runs a script.
func (in *instance) run(script string) wire.ID {
	in.Helper()
	return in.open(wire.Open{Command: []string{"sh", "-c", script}, Cwd: in.dirs.State})
}

func (in *instance) enter(id wire.ID, line string) {
	in.Helper()
	in.must(in.Type(in.ctx, id, wire.Send{Data: []byte(line), Enter: true}))
}

func (in *instance) list() []wire.Session {
	in.Helper()
	list, err := in.List(in.ctx)
	in.must(err)
	return list
}

func (in *instance) summary(id wire.ID) wire.Session {
	in.Helper()
	for _, summary := range in.list() {
		if summary.ID == id {
			return summary
		}
	}
	in.Fatalf("session %d is not listed", id)
	return wire.Session{}
}

func (in *instance) text(id wire.ID) string {
	in.Helper()
	text, err := in.Read(in.ctx, id, wire.Get{History: true})
	in.must(err)
	return text
}

func (in *instance) status() wire.Status {
	in.Helper()
	status, err := in.Status(in.ctx)
	in.must(err)
	return status
}

func (in *instance) wait(id wire.ID, until ...wire.State) wire.Session {
	in.Helper()
	summary, err := in.Wait(in.ctx, id, until...)
	in.must(err)
	return summary
}

func (in *instance) await(what string, holds func() bool) {
	in.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			in.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (in *instance) awaitText(id wire.ID, want string) {
	in.Helper()
	var text string
	found := false
	defer func() {
		if !found {
			in.Logf("the session ends with %q", text[max(0, len(text)-600):])
		}
	}()
	in.await(fmt.Sprintf("%q", want), func() bool { text = in.text(id); return strings.Contains(text, want) })
	found = true
}

func gone(pid int) bool { return syscall.Kill(pid, 0) == syscall.ESRCH } // a zombie has not gone

func showing(id wire.ID, cols, rows int) wire.Show {
	return wire.Show{Panes: []wire.Pane{{ID: id, Cols: cols, Rows: rows}}, Selected: id, Keyboard: true, Cols: cols, Rows: rows, CellWidth: 10, CellHeight: 20}
}

// A testWindow keeps what a window would draw.
type testWindow struct {
	*client.Client
	*client.Viewer
	in       *instance
	attached client.Attached

	mu               sync.Mutex
	withholdsCredits bool
	frames           int
	images           []view.Image
	screens          map[wire.ID]*view.Screen
	sessions         []wire.Session
	layout           *layout.Layout
	others           []client.Event
}

func (in *instance) window() *testWindow { return in.follower((*client.Client).Attach) }

// guest returns a viewer on a connection that has joined.
func (in *instance) guest() *testWindow { return in.follower((*client.Client).Join) }

func (in *instance) follower(follow func(*client.Client, context.Context, func(client.Event)) (client.Attached, error)) *testWindow {
	in.Helper()
	c := in.another()
	w := &testWindow{Client: c, Viewer: c.Viewer(), in: in, screens: map[wire.ID]*view.Screen{}}
	var err error
	w.attached, err = follow(c, in.ctx, w.handle)
	in.must(err)
	return w
}

func (w *testWindow) handle(event client.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch event := event.(type) {
	case client.Sessions:
		w.sessions, w.layout = event.List, event.Layout
	case client.Frame:
		if w.frames++; event.First {
			w.screens[event.ID] = new(view.Screen)
		}
		w.images = append(w.images, event.Images...)
		if err := w.screens[event.ID].Apply(event.Data); err != nil {
			w.in.Errorf("a frame of session %d: %v", event.ID, err)
		}
		if !w.withholdsCredits {
			w.Credit(event.ID)
		}
	default:
		w.others = append(w.others, event)
	}
}

// await waits for something to hold of the window, which is locked while holds runs.
func (w *testWindow) await(what string, holds func() bool) {
	w.in.Helper()
	w.in.await(what, func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return holds()
	})
}

func (w *testWindow) picture(id wire.ID) (text string) {
	if screen := w.screens[id]; screen != nil {
		for _, line := range screen.Lines {
			text += line.String() + "\n"
		}
	}
	return text
}

func (w *testWindow) awaitPicture(id wire.ID, want string) {
	w.in.Helper()
	w.await(fmt.Sprintf("%q in the window", want), func() bool { return strings.Contains(w.picture(id), want) })
}

// awaitEvent takes the first event of a type.
func awaitEvent[E client.Event](w *testWindow) (found E) {
	w.in.Helper()
	w.await(fmt.Sprintf("a %T", found), func() bool {
		i := slices.IndexFunc(w.others, func(event client.Event) bool { _, ok := event.(E); return ok })
		if i >= 0 {
			found = w.others[i].(E)
			w.others = slices.Delete(w.others, i, i+1)
		}
		return i >= 0
	})
	return found
}
