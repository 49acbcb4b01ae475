package handover

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/wire"
)

// trialTimeout is far above the fraction of a second that a trial takes, even from a cold disk.
const trialTimeout = 30 * time.Second

// Trial has executable read the snapshot in a process of its own, and returns why it could not.
func Trial(ctx context.Context, executable string, snapshot *Snapshot) error {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	var stdout, stderr head
	cmd := exec.CommandContext(ctx, executable, wire.ServiceArgs(TrialFlag, "3")...)
	cmd.ExtraFiles = []*os.File{snapshot.File}
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("it does not run: %w", paths.Cause(err))
	}
	err := cmd.Wait()
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return errors.New("the service was told to end")
	case err == nil && stdout.line() == TrialPassed:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("it did not read the snapshot within %v", trialTimeout)
	case err == nil:
		return errors.New("it is not boringterminal")
	case stderr.line() != "":
		return fmt.Errorf("it cannot read the snapshot: %s", strings.TrimPrefix(stderr.line(), "boringterminal: "))
	}
	return fmt.Errorf("it cannot read the snapshot: %w", err)
}

// A head keeps the start of what is written to it.
type head struct{ data []byte }

func (h *head) Write(p []byte) (int, error) {
	const limit = 512
	h.data = append(h.data, p[:min(len(p), limit-len(h.data))]...)
	return len(p), nil
}

func (h *head) line() string {
	line, _, _ := strings.Cut(strings.TrimSpace(string(h.data)), "\n")
	return line
}
