package launchd

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// Start runs argv as a job, which must call [Join], gives it env, and returns its standard error.
// After an error the job will not get past Join, and the caller should start argv itself,
// with the environment that [WithRefusal] returns.
func (s System) Start(argv, env []string) (net.Conn, error) {
	if !s.Present() {
		return nil, errAbsent
	}
	ctx, cancel := context.WithTimeout(context.Background(), s.Patience)
	defer cancel()
	var sweep sync.WaitGroup
	sweep.Go(func() { s.removeFinished(ctx) })
	defer sweep.Wait()

	dir, err := os.MkdirTemp("/tmp", "boringterminal-job") // TMPDIR may be too long for a socket's address
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	definition, socket := filepath.Join(dir, "job.plist"), filepath.Join(dir, "socket")
	if err := writeJob(definition, argv, socket); err != nil {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	if _, err := s.run(ctx, "bootstrap", domain(), definition); err != nil {
		return nil, err
	}

	deadline, _ := ctx.Deadline()
	_ = listener.SetDeadline(deadline)
	conn, err := listener.Accept()
	if err != nil {
		return nil, fmt.Errorf("its job did not run within %v", s.Patience)
	}
	_ = conn.SetWriteDeadline(deadline)
	if err := gob.NewEncoder(conn).Encode(env); err != nil { // JSON would alter values that are not UTF-8
		conn.Close()
		return nil, fmt.Errorf("its job did not take the environment: %w", err)
	}
	return conn, nil
}

// WithRefusal returns env with a note of why [System.Start] failed, for [Refusal].
func WithRefusal(env []string, cause error) []string {
	if errors.Is(cause, errAbsent) {
		return env
	}
	return append(slices.Clip(env), envRefusal+"="+cause.Error())
}
