package service

import (
	"context"
	"encoding/base64"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"

	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

// A mount is an empty file system that can stop answering, as sshfs does when the network goes.
// It takes each request first, so the caller cannot even be killed.
type mount struct {
	fs.Inode
	path     string
	hung     atomic.Bool
	released chan struct{}
}

func (m *mount) stall() {
	if m.hung.Load() {
		<-m.released
	}
}

func (m *mount) Getattr(context.Context, fs.FileHandle, *fuse.AttrOut) syscall.Errno {
	m.stall()
	return 0
}

func (m *mount) Access(context.Context, uint32) syscall.Errno {
	m.stall()
	return 0
}

func (m *mount) Opendir(context.Context) syscall.Errno {
	m.stall()
	return 0
}

func (m *mount) Lookup(context.Context, string, *fuse.EntryOut) (*fs.Inode, syscall.Errno) {
	m.stall()
	return nil, syscall.ENOENT
}

// onMount returns a service with a session at home, and one in a mount that has since hung.
func onMount(t *testing.T) (in *instance, m *mount, home, hung wire.ID) {
	m = &mount{path: t.TempDir(), released: make(chan struct{})}
	server, err := fs.Mount(m.path, m, &fs.Options{MountOptions: fuse.MountOptions{DirectMount: true}})
	if err != nil {
		t.Fatal(err)
	}
	release := sync.OnceFunc(func() { close(m.released) })
	t.Cleanup(func() {
		release()
		if syscall.Unmount(m.path, syscall.MNT_DETACH) != nil { // which only root may
			_ = server.Unmount()
		}
	})
	in = startService(t)
	t.Cleanup(release) // before the service is stopped
	home = in.run("exec cat")
	hung = in.open(wire.Open{Cwd: m.path, Command: []string{"cat"}})
	m.hung.Store(true)
	return in, m, home, hung
}

func (in *instance) checkFellBack(id wire.ID, m *mount) {
	in.Helper()
	in.enter(id, "echo $((6*7))")
	in.awaitText(id, "42")
	if cwd := in.summary(id).Cwd; cwd == m.path {
		in.Errorf("it started in %s", cwd)
	}
	for _, notice := range in.status().Notices {
		if notice.ID == id && strings.Contains(notice.Text, m.path+" does not answer") {
			return
		}
	}
	in.Errorf("the notices are %v", in.status().Notices)
}

func TestADeadMountStopsNoNewSession(t *testing.T) {
	in, m, _, hung := onMount(t)
	in.checkFellBack(in.open(wire.Open{Beside: hung}), m)
	in.checkFellBack(in.open(wire.Open{Cwd: m.path}), m)
	_, err := in.Open(in.ctx, wire.Open{Cwd: m.path, Command: []string{"/bin/rm", "-r", "build"}})
	in.refuses(err, m.path, "not run")
	_, err = in.Open(in.ctx, wire.Open{Command: []string{m.path + "/program"}})
	in.refuses(err, m.path, "does not answer")
	id := in.open(wire.Open{Command: []string{"echo", "found"}, Env: []string{"PATH=" + m.path + ":" + os.Getenv("PATH")}})
	in.awaitText(id, "found")
}

func TestADeadMountStopsNoUpgradeShutdownOrRestore(t *testing.T) {
	in, m, home, hung := onMount(t)
	image := base64.StdEncoding.EncodeToString([]byte(m.path + "/picture.png"))
	named := in.run(`printf '\033_Ga=T,t=f,f=100,q=2;` + image + `\033\\'; echo carried on; exec cat`)
	in.enter(hung, "its branch is looked for")
	in.open(wire.Open{Beside: hung})
	in.awaitText(named, "carried on")
	in.upgrade()
	in.enter(home, "alive")
	in.awaitText(home, "alive\nalive")
	if cwd := in.summary(hung).Cwd; cwd != m.path {
		t.Errorf("its folder is %s", cwd)
	}

	pid := in.Service().PID
	in.kill(syscall.SIGTERM)
	in.await("the process to end", func() bool { return gone(pid) })
	in.connect(client.Options{})
	in.checkFellBack(hung, m)
}
