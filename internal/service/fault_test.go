package service

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/store"
	"boringterminal/internal/wire"
)

// dial returns a bare connection, for what the client would never send.
func (in *instance) dial() (conn net.Conn) {
	in.Helper()
	in.must(paths.WithSocketAddress(in.dirs.Socket(), func(address string) (err error) {
		conn, err = net.Dial("unix", address)
		return err
	}))
	in.Cleanup(func() { conn.Close() })
	return conn
}

// raw returns a bare connection that has said hello.
func (in *instance) raw() net.Conn {
	in.Helper()
	conn := in.dial()
	in.must(wire.WriteHello(conn, wire.NewHello()))
	_, err := wire.ReadHello(conn)
	in.must(err)
	return conn
}

func control(json string) []byte { return wire.Packet(wire.KindControl, []byte(json)) }

func TestMalformedPacketClosesOnlyItsConnection(t *testing.T) {
	in := startService(t)
	id := in.run("cat")
	for _, packet := range [][]byte{[]byte("\xff\xff\xff\xffC"), control("{"), control(`{"op":7}`)} {
		conn := in.raw()
		_, _ = conn.Write(packet)
		if _, _, err := wire.ReadPacket(conn); err != io.EOF {
			t.Errorf("%q: got %v, want the end of the stream", packet, err)
		}
	}
	conn := in.raw()
	for _, request := range []string{`"op":"later"`, `"op":"open"`, `"op":"key","id":1`, `"op":"show","show":{}`} {
		_, _ = conn.Write(control(`{"seq":1,"unknown":[],` + request + "}"))
		if _, reply, err := wire.ReadPacket(conn); err != nil || !strings.Contains(string(reply), `"error"`) {
			t.Errorf("%s: got %s, %v", request, reply, err)
		}
	}
	in.enter(id, "alive")
	in.awaitText(id, "alive\nalive")
}

func TestStoppedWindowSlowsNothing(t *testing.T) {
	in := startService(t)
	id := in.run(`read x; i=0; big=$(head -c 60000 /dev/zero | tr '\0' x | base64 | tr -d '\n')
		while [ $i -lt 100 ]; do i=$((i+1)); printf '\033]2;%s\a\033]52;c;%s\a\a' $i "$big"; seq 1 500; done; echo finished; read x`)
	conn := in.raw()
	for _, request := range []string{`{"seq":1,"op":"attach"}`, `{"seq":2,"op":"events"}`, `{"op":"show","show":{"panes":[{"id":1,"cols":80,"rows":24}]}}`} {
		_, _ = conn.Write(control(request))
	}
	in.await("the window", func() bool { return in.status().Window })
	in.enter(id, "")
	in.awaitText(id, "finished")
	in.upgrade()
	in.awaitText(id, "finished")
}

func TestStubbornChildrenBlockNothing(t *testing.T) {
	in := startService(t)
	flooder := in.run(`stty raw -echo; yes "$(printf '\033[c\033[6n')" | head -c 3000000; echo flooded; exec sleep 600`)
	notReading := in.run(`trap '' HUP; stty raw; echo ready; exec sleep 600`)
	parent := in.run(`trap '' HUP; yes 2>/dev/null & echo $! > grandchild; exit 4`)
	if code := in.wait(parent, wire.Exited).ExitCode; *code != 4 {
		t.Errorf("exit code %d", *code)
	}
	in.awaitText(flooder, "flooded")
	in.awaitText(notReading, "ready")
	in.must(in.Type(in.ctx, notReading, wire.Send{Data: make([]byte, 1<<20)}))
	for _, s := range in.list() {
		in.must(in.CloseSession(in.ctx, s.ID))
		in.await("the child to be reaped", func() bool { return gone(s.PID) })
	}
}

// checkNothingInherited checks that a new session has no descriptor but its terminal.
func (in *instance) checkNothingInherited() {
	in.Helper()
	id := in.run(`fd=3; while [ $fd -lt 100 ]; do [ -e /dev/fd/$fd ] && echo "has $fd"; fd=$((fd+1)); done; echo checked`)
	in.wait(id, wire.Exited)
	if text := in.text(id); text != "checked\n" {
		in.Errorf("a session %s", text)
	}
}

// launchFrom starts the service from a shell that first runs setup.
func (in *instance) launchFrom(setup string) {
	self, err := os.Executable()
	in.must(err)
	in.write("launcher", "#!/bin/sh\n"+setup+"\nexec '"+self+"' \"$@\"\n")
	in.connect(client.Options{Executable: in.path("launcher")})
}

func TestChildrenInheritNothing(t *testing.T) {
	in := prepare(t)
	in.launchFrom("exec 7</dev/null; trap '' INT HUP TSTP QUIT")
	in.run("read x")
	for range 2 {
		in.checkNothingInherited()
		for signal, want := range map[string]int{"INT": 130, "HUP": 129} {
			if code := in.wait(in.run("kill -"+signal+" $$"), wire.Exited).ExitCode; *code != want {
				t.Errorf("SIG%s gave the code %d", signal, *code)
			}
		}
		in.upgrade()
	}
}

func TestOutOfDescriptors(t *testing.T) {
	in := prepare(t)
	in.launchFrom("ulimit -n 64")
	var err error
	for err == nil {
		_, err = in.Open(in.ctx, wire.Open{Command: []string{"/bin/cat"}})
	}
	in.refuses(err, "descriptors", "ulimit")
	in.upgrade()
	var clients []*client.Client
	for err = nil; err == nil; {
		var c *client.Client
		if c, err = client.Dial(in.dirs); err == nil {
			clients = append(clients, c)
		}
	}
	in.refuses(err, "descriptors")
	for _, c := range clients {
		c.Close()
	}
	in.await("room for a client", func() bool {
		c, err := client.Dial(in.dirs)
		return err == nil && c.Close() == nil
	})
	in.enter(1, "alive")
	in.awaitText(1, "alive\nalive")
}

func TestRemovedFolderIsMadeAgain(t *testing.T) {
	in := prepare(t)
	in.dirs = paths.In(filepath.Join(in.dirs.State, strings.Repeat("too long for a socket ", 6)))
	in.connect(client.Options{})
	pid := in.Service().PID
	in.run("read x")
	for _, path := range []string{in.dirs.Socket(), in.dirs.State} {
		in.await("the list to be saved", func() bool { return store.HasSaved(in.dirs) })
		_ = os.RemoveAll(path) // which can lose a race with the repair
		in.await("the socket", func() bool {
			c, err := client.Dial(in.dirs)
			return err == nil && c.Close() == nil && c.Service().PID == pid
		})
	}
	in.await("the list to be saved again", func() bool { return store.HasSaved(in.dirs) })
}

func TestServiceReturnsAfterAnotherTookItsFolder(t *testing.T) {
	in := startService(t)
	pid := in.Service().PID
	in.run("read x")
	// While it cannot repair anything, its files go and another service makes its own.
	in.await("the list to be saved", func() bool { return store.HasSaved(in.dirs) })
	in.must(syscall.Kill(pid, syscall.SIGSTOP))
	defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
	in.must(os.RemoveAll(in.dirs.State))
	other, err := client.Connect(in.dirs, client.Options{})
	in.must(err)
	defer other.Close()
	in.must(syscall.Kill(pid, syscall.SIGCONT))
	in.await("it to notice", func() bool { return len(in.status().Notices) > 0 })

	in.must(other.Close())
	in.await("it to be reached again", func() bool {
		c, err := client.Dial(in.dirs)
		return err == nil && c.Close() == nil && c.Service().PID == pid
	})
}

func TestClientFindsAServiceWithAnotherRuntimeFolder(t *testing.T) {
	in := startService(t)
	c, err := client.Dial(paths.Dirs{State: in.dirs.State, Runtime: t.TempDir()})
	in.must(err)
	defer c.Close()
	if c.Service().PID != in.Service().PID {
		t.Errorf("reached process %d", c.Service().PID)
	}
}

func TestFolderThatCannotBeMadeIsExplained(t *testing.T) {
	in := prepare(t)
	in.write("file", "")
	_, err := client.Connect(paths.In(in.path("file/below")), client.Options{})
	in.refuses(err, "cannot create the folder", paths.EnvDir)
}

// Only root can be another user. So there is always a service in this process that is told it has
// another owner, and for root also a real service that a real stranger greets.
func TestAnotherUserIsRefused(t *testing.T) {
	in := prepare(t)
	s := newService(paths.In(t.TempDir()), os.Geteuid()+1)
	listener := s.life.listener
	in.must(errors.Join(listener.takeLock(), listener.listen()))
	listener.startAccepting()
	defer listener.leave()
	_, err := client.Dial(s.dirs)
	in.refuses(err, "another user", strconv.Itoa(os.Geteuid()))
	if os.Geteuid() != 0 {
		return
	}

	public, err := os.MkdirTemp("/tmp", "stranger")
	in.must(err)
	defer os.RemoveAll(public)
	in.dirs = paths.In(filepath.Join(public, "i"))
	in.connect(client.Options{})
	defer func() { in.must(in.Stop(in.ctx, true)) }()
	binary, err := os.ReadFile(os.Args[0])
	syscall.ForkLock.RLock() // a fork in another test would hold the file open for writing
	in.must(errors.Join(err, os.WriteFile(public+"/client", binary, 0o755), os.Chmod(public+"/client", 0o755), os.Chmod(public, 0o755)))
	syscall.ForkLock.RUnlock()
	greet := func() error {
		otherUser := exec.Command(public+"/client", "greet", in.dirs.Socket())
		otherUser.Dir, otherUser.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		said, _ := otherUser.CombinedOutput()
		return errors.New(string(said))
	}
	in.refuses(greet(), "permission denied")
	in.must(errors.Join(os.Chmod(in.dirs.State, 0o755), os.Chmod(in.dirs.Socket(), 0o666)))
	in.refuses(greet(), "another user", "65534")
}

func TestDenialIsToldFromAFoldersMode(t *testing.T) {
	denied := &os.PathError{Op: "open", Path: "/d", Err: syscall.EPERM}
	if text := denial("darwin", "/d", denied); !strings.Contains(text, "/d") || !strings.Contains(text, "Privacy & Security") {
		t.Errorf("got %q", text)
	}
	if text := denial("darwin", "/d", syscall.EACCES) + denial("darwin", "/d", nil); text != "" {
		t.Errorf("got %q", text)
	}
}
