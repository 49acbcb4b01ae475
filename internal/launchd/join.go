package launchd

import (
	"encoding/gob"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// envLauncher is the socket at which a new job's launcher waits.
	envLauncher = "BORINGTERMINAL_LAUNCHER"
	// envJob is the job's process id. An upgrade's exec keeps both, and in a child they differ.
	envJob = "BORINGTERMINAL_JOB"
	// envRefusal says why a service is not a job.
	envRefusal = "BORINGTERMINAL_LAUNCHD_REFUSAL"
)

// Join gives a new job its launcher's environment and sends it standard error, as if the job were
// its child. In any other process it does nothing. Call it before the environment is read.
// After an error the process must end: its launcher has given up, and started another.
func Join() error {
	socket := os.Getenv(envLauncher)
	if socket == "" {
		return nil
	}
	if err := join(socket); err != nil {
		return fmt.Errorf("cannot reach the program that started this job: %w", err)
	}
	return nil
}

func join(socket string) error {
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(patience))
	var env []string
	if err := gob.NewDecoder(conn).Decode(&env); err != nil {
		return err
	}
	os.Clearenv()
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		os.Setenv(name, value)
	}
	os.Setenv(envJob, strconv.Itoa(os.Getpid()))

	file, err := conn.File()
	if err != nil {
		return err
	}
	defer file.Close()
	return unix.Dup2(int(file.Fd()), unix.Stderr)
}

// Managed reports whether this process is a job that [System.Start] made, or an upgrade of one.
func Managed() bool { return os.Getenv(envJob) == strconv.Itoa(os.Getpid()) }

// Refusal returns, once, why this service's launcher could not make it a job. It is nil for
// a job, and where there is no launchd.
func Refusal() error {
	cause := os.Getenv(envRefusal)
	if cause == "" {
		return nil
	}
	os.Unsetenv(envRefusal)
	return fmt.Errorf("launchd did not start the service, so quitting the app may end the sessions (%s)", cause)
}
