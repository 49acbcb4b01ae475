package wire

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/version"
)

// ErrNoService means that no service runs.
var ErrNoService = errors.New("no service is running")

const (
	// helloTimeout outlasts an upgrade, during which connections wait unanswered.
	helloTimeout = 20 * time.Second
	// socketTimeout is how long a process that holds the lock may take to listen.
	socketTimeout = 5 * time.Second
)

// Dial connects to the running service. It fails with ErrNoService if there is none,
// and with a *SkewError if that speaks another protocol.
func Dial(dirs paths.Dirs) (*Client, error) { return dialer{dirs: dirs}.client(false) }

// Options adjust Connect.
type Options struct {
	// Executable is the binary that becomes the service. Empty means this one.
	Executable string
	// Upgrade moves an older service onto this binary first, as a window does. If that fails but the
	// two can talk, Connect succeeds and the service reports the failure as a notice.
	Upgrade bool
}

// Connect is Dial, but starts the service if there is none.
func Connect(dirs paths.Dirs, options Options) (*Client, error) {
	return dialer{dirs, options}.client(true)
}

type dialer struct {
	dirs paths.Dirs
	Options
}

func (d dialer) client(startService bool) (*Client, error) {
	stream, service, err := d.connect(startService)
	var skew *SkewError
	if d.Upgrade && (err == nil || errors.As(err, &skew)) && older(service) {
		// A connection that is not being read could not answer the service's pause.
		if stream != nil {
			_ = stream.Close()
		}
		if _, err := Upgrade(d.dirs, d.Executable); err != nil && skew != nil {
			return nil, fmt.Errorf("%w; the sessions are still alive in the service, version %s", err, service.Version)
		}
		stream, service, err = d.connect(startService)
	}
	if err != nil {
		return nil, err
	}
	return start(stream, service, d.connect), nil
}

func older(service Hello) bool {
	if service.Protocol != Protocol {
		return service.Protocol < Protocol
	}
	return service.Compare(version.Current()) < 0
}

// connect returns a stream on which hellos have been exchanged.
func (d dialer) connect(startService bool) (io.ReadWriteCloser, Hello, error) {
	// A service that is leaving closes connections unanswered; the next attempt finds what follows it.
	const attempts = 5
	for attempt := 1; ; attempt++ {
		conn, err := dialSocket(d.dirs)
		if errors.Is(err, ErrNoService) && startService {
			if err := launch(d.dirs, d.Executable); err != nil {
				return nil, Hello{}, err
			}
			if conn, err = dialSocket(d.dirs); errors.Is(err, ErrNoService) {
				if attempt < attempts {
					continue
				}
				err = fmt.Errorf("the service ended as it started; see %s", d.dirs.Log())
			}
		}
		if err != nil {
			return nil, Hello{}, err
		}
		_ = conn.SetDeadline(time.Now().Add(helloTimeout))
		service, err := greet(conn)
		if err == nil {
			_ = conn.SetDeadline(time.Time{})
			return conn, service, nil
		}
		_ = conn.Close()
		if !hungUp(err) || attempt == attempts {
			return nil, service, explainHello(d.dirs, err)
		}
	}
}

func hungUp(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
}

func explainHello(dirs paths.Dirs, err error) error {
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		holder, _ := dirs.Holder()
		return fmt.Errorf("the service (pid %d) does not answer; if it was suspended, continue it, and see %s", holder.PID, dirs.Log())
	case hungUp(err), errors.Is(err, ErrMalformed):
		return fmt.Errorf("the service did not greet us (%w); see %s", err, dirs.Log())
	}
	return err
}

// dialSocket reaches the service's socket, waiting for it while some process holds the lock.
func dialSocket(dirs paths.Dirs) (net.Conn, error) {
	path := dirs.Socket()
	deadline := time.Now().Add(socketTimeout)
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		conn, err := dialPath(path)
		absent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOTDIR)
		if !absent && !errors.Is(err, syscall.EAGAIN) { // EAGAIN: its backlog is full
			return conn, err
		}
		holder, held := dirs.Holder()
		if !held {
			return nil, ErrNoService
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("a service (pid %d) runs, but its socket %s does not answer; see %s", holder.PID, path, dirs.Log())
		}
		if holder.Socket != "" {
			path = holder.Socket
		}
		if holder.PID != 0 && pause > 16*time.Millisecond {
			// Asks it to make its socket again. The signal is harmless should the pid be another's.
			_ = syscall.Kill(holder.PID, syscall.SIGWINCH)
		}
		time.Sleep(pause)
	}
}

func dialPath(path string) (conn net.Conn, err error) {
	// Whoever owns the folder could stand in for the service, and would be sent our environment.
	if err := paths.CheckOwner(filepath.Dir(path)); err != nil {
		return nil, err
	}
	err = paths.WithSocketAddress(path, func(address string) error {
		conn, err = net.Dial("unix", address)
		if errno := syscall.Errno(0); errors.As(err, &errno) {
			return fmt.Errorf("cannot connect to %s: %w", path, errno)
		}
		return err
	})
	return conn, err
}

// A SkewError says that the service speaks another protocol. Its sessions are unharmed.
type SkewError struct{ Service Hello }

func (e *SkewError) Error() string {
	remedy := "run 'boringterminal service upgrade'"
	if e.Service.Protocol > Protocol {
		remedy = "use the newer boringterminal"
	}
	return fmt.Sprintf("version %s cannot talk to the running service, version %s (pid %d); its sessions are still alive: %s",
		version.String(), e.Service.Version, e.Service.PID, remedy)
}

// greet exchanges hellos as a client.
func greet(stream io.ReadWriter) (Hello, error) {
	writeErr := WriteHello(stream, NewHello())
	service, err := ReadHello(stream) // a refusal may have come, and the stream closed, before we wrote
	switch {
	case err != nil:
		return service, err
	case service.Error != "":
		return service, &Error{Message: service.Error}
	case service.Protocol != Protocol:
		return service, &SkewError{service}
	}
	return service, writeErr
}
