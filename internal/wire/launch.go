package wire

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

	"boringterminal/internal/paths"
)

// launch starts a detached service and returns once it listens, or has left that to another.
// The service says so by closing its standard error, and says why not by writing to it.
func launch(dirs paths.Dirs, executable string) error {
	executable, err := resolve(executable)
	if err != nil {
		return err
	}
	said, stderr, err := os.Pipe()
	if err != nil {
		return fmt.Errorf("cannot start the service: %w", err)
	}
	defer func() { _ = said.Close() }()
	cmd := exec.Command(executable, ServiceArgs()...)
	cmd.Dir, cmd.Env, cmd.Stderr = "/", dirs.Environ(os.Environ()), stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err = cmd.Start()
	_ = stderr.Close()
	if err != nil {
		return fmt.Errorf("cannot start the service from %s: %w", executable, paths.Cause(err))
	}
	go func() { _ = cmd.Wait() }()
	_ = said.SetReadDeadline(time.Now().Add(helloTimeout))
	text, _ := io.ReadAll(io.LimitReader(said, 4096)) // on a time-out, the dial that follows explains
	// The dynamic loader may have warned of something harmless, so words alone are not a failure.
	if _, running := dirs.Holder(); !running && len(text) > 0 {
		line, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
		return fmt.Errorf("cannot start the service: %s", bytes.TrimPrefix(line, []byte("boringterminal: ")))
	}
	return nil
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
func Upgrade(dirs paths.Dirs, executable string) (Hello, error) {
	hello := NewHello()
	var err error
	if hello.Upgrade, err = resolve(executable); err != nil {
		return Hello{}, err
	}
	if _, err := exchange(dirs, hello, upgradeTimeout); !hungUp(err) {
		if err == nil {
			err = errors.New("the service ignored the request to upgrade")
		}
		return Hello{}, explainHello(dirs, err)
	}
	service, err := exchange(dirs, NewHello(), helloTimeout)
	if err != nil {
		return Hello{}, fmt.Errorf("the service did not come back from the upgrade (%v); see %s", err, dirs.Log())
	}
	return service, nil
}

// exchange sends one hello on a new connection and returns the answer.
func exchange(dirs paths.Dirs, hello Hello, timeout time.Duration) (Hello, error) {
	conn, err := dialSocket(dirs)
	if err != nil {
		return Hello{}, err
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(timeout))
	_ = WriteHello(conn, hello) // a failure shows in the read
	service, err := ReadHello(conn)
	if err == nil && service.Error != "" {
		err = &Error{Message: service.Error}
	}
	return service, err
}
