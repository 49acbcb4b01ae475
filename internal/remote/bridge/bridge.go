// Package bridge is a host's end of a link. It serves the relay's streams from that machine's
// service, disk and loopback, and ends with the connection.
package bridge

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"strconv"
	"time"

	"boringterminal/internal/client"
	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/remote/install"
	"boringterminal/internal/remote/mux"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

// dialTimeout bounds the wait for a local server whose backlog is full.
const dialTimeout = 10 * time.Second

type bridge struct {
	dirs    paths.Dirs
	uploads *uploads
}

// Run serves a relay that was given marker, until it leaves or falls silent.
func Run(in io.Reader, out io.Writer, marker string) error {
	log.SetFlags(0)
	dirs, err := settle()
	if err != nil {
		return err
	}
	if err := install.Announce(out, marker); err != nil {
		return err
	}
	b := bridge{dirs, newUploads(dirs)}
	<-mux.Server(in, out, b.serve).Done()
	b.uploads.wait()
	return nil
}

func (b bridge) serve(stream *mux.Stream) {
	conn := mux.Compressed(stream)
	defer func() { _ = conn.Close() }()
	r := bufio.NewReader(conn)
	request, err := remote.Read[remote.Request](r)
	if err != nil {
		return
	}
	conn = mux.Buffered(conn, r)

	var reply remote.Reply
	switch request.Op {
	case remote.OpWire:
		join(conn, b.dialService)
		return
	case remote.OpDial:
		join(conn, func() (net.Conn, error) {
			return net.DialTimeout("tcp", net.JoinHostPort("localhost", strconv.Itoa(request.Port)), dialTimeout)
		})
		return
	case remote.OpShell:
		runShell(conn)
		return
	case remote.OpDescribe:
		reply.Host, err = b.describe()
	case remote.OpUpload:
		reply.Path, err = b.uploads.receive(request.Path, conn, request.Size)
	case remote.OpStat:
		reply, err = stat(request.Dir, request.Path)
	default:
		err = fmt.Errorf("boringterminal on the host is too old for %q; connect to it again", request.Op)
	}
	if err != nil {
		reply = remote.Failure(err)
	}
	_ = remote.Write(conn, reply) // the caller may have left
}

// join connects a stream to what dial reaches. A failure is logged, which the host's row shows.
func join(conn mux.Conn, dial func() (net.Conn, error)) {
	other, err := dial()
	if err != nil {
		log.Print(err)
		return
	}
	mux.Join(conn, other.(mux.Conn))
}

// startService starts the service if there is none, and returns its hello.
func (b bridge) startService() (wire.Hello, error) {
	c, err := client.Connect(b.dirs, client.Options{})
	if skew := new(client.SkewError); errors.As(err, &skew) {
		return skew.Service, nil // it is the relay's service that must understand it
	}
	if err != nil {
		return wire.Hello{}, err
	}
	defer c.Close()
	return c.Service(), nil
}

func (b bridge) dialService() (net.Conn, error) {
	if conn, err := b.dialSocket(); err == nil {
		return conn, nil
	}
	if _, err := b.startService(); err != nil {
		return nil, err
	}
	return b.dialSocket()
}

func (b bridge) dialSocket() (conn net.Conn, err error) {
	holder, running := b.dirs.Holder()
	if !running {
		return nil, client.ErrNoService
	}
	err = paths.WithSocketAddress(holder.Socket, func(address string) error {
		conn, err = net.DialTimeout("unix", address, dialTimeout)
		return err
	})
	return conn, err
}

func (b bridge) describe() (*remote.Host, error) {
	service, err := b.startService()
	host := &remote.Host{Home: paths.Home(), Env: os.Environ(), Program: version.Current(), Service: service.Build}
	// Capabilities are only ever added, and unlike versions they order a build that was not stamped.
	order := cmp.Or(service.Protocol-wire.Protocol, len(service.Capabilities)-len(wire.Capabilities()), service.Compare(host.Program))
	host.Outdated = order < 0
	return host, err
}

func runShell(conn mux.Conn) {
	executable, _ := os.Executable() // without it only an upgrade fails
	sh := exec.Command("/bin/sh", "-s", executable)
	sh.Stdout, sh.Stderr = conn, conn
	input, err := sh.StdinPipe() // unlike Stdin, it lets Run return before the stream ends
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(input, conn)
		_ = input.Close()
	}()
	_ = sh.Run() // its answers say how it went
}
