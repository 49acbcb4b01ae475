package relay

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/remote/mux"
	"boringterminal/internal/wire"
)

// listen takes the place of any earlier relay's socket, which may be leaving. So it removes none at its end.
func listen(socket string) (listener *net.UnixListener, err error) {
	if err := paths.MakePrivate(filepath.Dir(socket)); err != nil {
		return nil, err
	}
	os.Remove(socket)
	err = paths.WithSocketAddress(socket, func(address string) error {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: address})
		return err
	})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

func (r *relay) serve(listener *net.UnixListener) {
	accept(listener, func(conn net.Conn) {
		socket := conn.(*net.UnixConn)
		wire.Widen(socket)
		r.handle(socket)
	})
}

func (r *relay) handle(conn mux.Conn) {
	defer func() { _ = conn.Close() }()
	buffered := bufio.NewReader(conn)
	request, err := remote.Read[remote.Request](buffered)
	if err != nil {
		return
	}
	switch request.Op {
	case remote.OpWatch:
		r.watch(conn)
		return
	case remote.OpAnswer:
		err = r.console.answer(request.Prompt, request.Text)
	case remote.OpRetry:
		r.requestRetry()
	case remote.OpForward:
		err = r.forwards.add(request.Port)
	case remote.OpUnforward:
		err = r.forwards.remove(request.Port)
	default:
		if stream, err := r.open(request); err == nil {
			mux.Join(mux.Buffered(conn, buffered), stream)
		}
		return
	}
	_ = remote.Write(conn, remote.Failure(err)) // the caller may have left
}

func (r *relay) watch(conn mux.Conn) {
	notify(r.newWatcher)
	left := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		close(left)
	}()
	for {
		status, changed := r.board.read()
		if remote.Write(conn, status) != nil {
			return
		}
		select {
		case <-changed:
		case <-left:
			return
		}
	}
}

// open passes a request to the bridge.
func (r *relay) open(request remote.Request) (mux.Conn, error) {
	link := r.link.Load()
	if link == nil {
		return nil, remote.ErrDown
	}
	return openStream(link, request)
}

func openStream(link *mux.Mux, request remote.Request) (mux.Conn, error) {
	stream, err := link.Open()
	if err != nil {
		return nil, err
	}
	conn := mux.Compressed(stream)
	if err := remote.Write(conn, request); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

// accept calls handle, on a new goroutine, for each connection until the listener is closed.
func accept(listener net.Listener, handle func(net.Conn)) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // out of descriptors, for now
			time.Sleep(100 * time.Millisecond)
		default:
			go handle(conn)
		}
	}
}
