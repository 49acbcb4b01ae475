package client

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"boringterminal/internal/launchd"
	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

// launch starts a service that outlives this process, and returns once it listens, or has left that to another.
// The service says so by closing its standard error, and says why not by writing to it.
func launch(dirs paths.Dirs, executable string) error {
	executable, err := resolve(executable)
	if err != nil {
		return err
	}
	argv, env := append([]string{executable}, wire.ServiceArgs()...), dirs.Environ(os.Environ())
	var said standardError
	if said, err = launchd.Host().Start(argv, env); err != nil {
		said, err = detach(argv, launchd.WithRefusal(env, err))
	}
	if err != nil {
		return fmt.Errorf("cannot start the service from %s: %w", executable, paths.Cause(err))
	}
	defer func() { _ = said.Close() }()
	_ = said.SetReadDeadline(time.Now().Add(helloTimeout))
	text, _ := io.ReadAll(io.LimitReader(said, 4096)) // on a time-out, the dial that follows explains
	// The dynamic loader may have warned of something harmless, so words alone are not a failure.
	if _, running := dirs.Holder(); !running && len(text) > 0 {
		line, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
		return fmt.Errorf("cannot start the service: %s", bytes.TrimPrefix(line, []byte("boringterminal: ")))
	}
	return nil
}

// standardError is the reading end of a new service's.
type standardError interface {
	io.ReadCloser
	SetReadDeadline(time.Time) error
}

// detach starts a program in a session of its own.
func detach(argv, env []string) (standardError, error) {
	said, stderr, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stderr.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = "/", env, stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		said.Close()
		return nil, err
	}
	go func() { _ = cmd.Wait() }()
	return said, nil
}

func resolve(executable string) (string, error) {
	if executable != "" {
		return filepath.Abs(executable)
	}
	executable, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot find this program's own file: %w", err)
	}
	return executable, nil
}

// upgradeTimeout outlasts the service's own limit on the trial of the new binary.
const upgradeTimeout = 2 * time.Minute

// Upgrade moves the running service onto executable (empty means this binary), keeping every
// session, and returns the hello of what then runs. It needs only the frozen hello, so it works
// between any two versions. After an error the old service is still running.
func Upgrade(dirs paths.Dirs, executable string) (wire.Hello, error) {
	hello := wire.NewHello()
	var err error
	if hello.Upgrade, err = resolve(executable); err != nil {
		return wire.Hello{}, err
	}
	if _, err := exchange(dirs, hello, upgradeTimeout); !hungUp(err) {
		if err == nil {
			err = errors.New("the service ignored the request to upgrade")
		}
		return wire.Hello{}, explainHello(dirs, err)
	}
	service, err := exchange(dirs, wire.NewHello(), helloTimeout)
	if err != nil {
		return wire.Hello{}, fmt.Errorf("the service did not come back from the upgrade (%v); see %s", err, dirs.Log())
	}
	return service, nil
}

// exchange sends one hello on a new connection and returns the answer.
func exchange(dirs paths.Dirs, hello wire.Hello, timeout time.Duration) (wire.Hello, error) {
	conn, err := dialSocket(dirs)
	if err != nil {
		return wire.Hello{}, err
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(timeout))
	_ = wire.WriteHello(conn, hello) // a failure shows in the read
	service, err := wire.ReadHello(conn)
	if err == nil && service.Error != "" {
		err = &wire.Error{Message: service.Error}
	}
	return service, err
}
