package relay

import (
	"fmt"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/mux"
)

func listenAnywhere(t *testing.T) (net.Listener, int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener, listener.Addr().(*net.TCPAddr).Port
}

func TestAForwardCarriesBothWaysUntilItIsClosed(t *testing.T) {
	server, _ := listenAnywhere(t)
	go accept(server, func(conn net.Conn) {
		request, _ := io.ReadAll(conn)
		fmt.Fprintf(conn, "got %s", request)
		_ = conn.Close()
	})
	free, port := listenAnywhere(t)
	_ = free.Close()

	f := newForwards(newBoard(), func(request remote.Request) (mux.Conn, error) {
		if request != (remote.Request{Op: remote.OpDial, Port: port}) {
			t.Errorf("the bridge was asked %+v", request)
		}
		return net.DialTCP("tcp", nil, server.Addr().(*net.TCPAddr))
	})
	for range 2 {
		if err := f.add(port); err != nil {
			t.Fatal(err)
		}
	}
	if status, _ := f.board.read(); !slices.Equal(status.Forwards, []int{port}) {
		t.Errorf("it lists %v", status.Forwards)
	}
	conn, err := net.DialTCP("tcp", nil, free.Addr().(*net.TCPAddr))
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(conn, "this")
	_ = conn.CloseWrite()
	if answer, err := io.ReadAll(conn); string(answer) != "got this" {
		t.Errorf("the answer is %q: %v", answer, err)
	}

	if err := f.remove(port); err != nil {
		t.Fatal(err)
	}
	if _, err := net.Dial("tcp", free.Addr().String()); err == nil {
		t.Error("it still listens")
	}
}

func TestOnlySSHGetsOptions(t *testing.T) {
	if got := commandLine("box", []string{"docker", "exec", "-i", "box"}, true); !slices.Equal(got, []string{"docker", "exec", "-i", "box", "sh"}) {
		t.Errorf("docker is run as %q", got)
	}
	if got := commandLine("box", nil, false); !slices.Equal(got[:2], []string{"ssh", "-T"}) || !slices.Equal(got[len(got)-2:], []string{"box", "sh"}) {
		t.Errorf("ssh is run as %q", got)
	}
}

func TestScheduleBacksOffAndStartsAfresh(t *testing.T) {
	var s schedule
	var pauses, waits []time.Duration
	for range 100 {
		s.failed(false)
		pauses, waits = append(pauses, s.pause()), append(waits, s.firstAnswer(time.Second))
	}
	if pauses[0] != leastPause || !slices.IsSorted(pauses) || pauses[99] != mostPause || waits[0] != quickAnswer || !slices.Contains(waits, patience) {
		t.Errorf("it pauses %v and waits %v", pauses[:9], waits[:9])
	}
	if s.failed(true); s.pause() != leastPause {
		t.Errorf("after a sound link it pauses %v", s.pause())
	}
}
