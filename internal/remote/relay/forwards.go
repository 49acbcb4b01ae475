package relay

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/remote/mux"
)

// maxForwards bounds the ports that clicks can pile up.
const maxForwards = 64

// forwards are the loopback ports here that lead to the same on the host.
type forwards struct {
	board *board
	open  func(remote.Request) (mux.Conn, error)

	mu     sync.Mutex
	byPort map[int]context.CancelFunc
}

func newForwards(board *board, open func(remote.Request) (mux.Conn, error)) *forwards {
	return &forwards{board: board, open: open, byPort: map[int]context.CancelFunc{}}
}

func (f *forwards) add(port int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.byPort[port] != nil:
		return nil
	case port < 1 || port > 65535:
		return fmt.Errorf("%d is not a port", port)
	case len(f.byPort) >= maxForwards:
		return fmt.Errorf("%d ports are forwarded, which is the limit; close some", maxForwards)
	}
	listeners, err := listenLoopback(port)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	for _, listener := range listeners {
		go accept(listener, func(conn net.Conn) { f.carry(ctx, conn.(*net.TCPConn), port) })
	}
	f.byPort[port] = func() {
		closeListeners(listeners)
		cancel()
	}
	f.publish()
	return nil
}

// listenLoopback takes a port on both loopbacks, since a browser may try either for localhost.
func listenLoopback(port int) (listeners []net.Listener, err error) {
	inUse := fmt.Errorf("port %d is in use on this machine; free it, or use another on the host", port)
	for _, ip := range []string{"127.0.0.1", "::1"} {
		address := net.JoinHostPort(ip, strconv.Itoa(port))
		// macOS would let us listen in front of a server that listens on every address.
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			_ = conn.Close()
			closeListeners(listeners)
			return nil, inUse
		}
		listener, err := net.Listen("tcp", address)
		switch {
		case err == nil:
			listeners = append(listeners, listener)
		case errors.Is(err, syscall.EADDRINUSE):
			closeListeners(listeners)
			return nil, inUse
		case len(listeners) == 0: // or else there is just no IPv6
			return nil, fmt.Errorf("cannot forward port %d: %w", port, err)
		}
	}
	return listeners, nil
}

func closeListeners(listeners []net.Listener) {
	for _, listener := range listeners {
		_ = listener.Close()
	}
}

func (f *forwards) carry(ctx context.Context, conn *net.TCPConn, port int) {
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if stream, err := f.open(remote.Request{Op: remote.OpDial, Port: port}); err == nil {
		mux.Join(conn, stream)
	}
}

func (f *forwards) remove(port int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	stop := f.byPort[port]
	if stop == nil {
		return fmt.Errorf("port %d is not forwarded", port)
	}
	stop()
	delete(f.byPort, port)
	f.publish()
	return nil
}

func (f *forwards) publish() {
	f.board.update(func(s *remote.Status) { s.Forwards = slices.Sorted(maps.Keys(f.byPort)) })
}
