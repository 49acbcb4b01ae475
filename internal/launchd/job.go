package launchd

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"howett.net/plist"
)

const (
	bundleID = "app.boringterminal"
	// labelFormat holds when a job was made, in Unix nanoseconds, and by which process. No two starts
	// share a label, so none has to remove another's job, which might by then hold sessions.
	// The service's lock chooses among those that start together.
	labelFormat = bundleID + ".service.%d.%d"
	// finishedAge tells a job that has ended from one that has yet to run: neither has a process.
	finishedAge = time.Minute
)

// A job is a definition, as in launchd.plist(5). It has no KeepAlive: the next client starts the next service.
type job struct {
	Label                string
	ProgramArguments     []string
	EnvironmentVariables map[string]string
	WorkingDirectory     string
	RunAtLoad            bool
	// LaunchOnlyOnce makes launchd forget the job when its process ends, however it ends.
	LaunchOnlyOnce bool
	// AbandonProcessGroup spares what the service has started from a SIGKILL when it ends.
	AbandonProcessGroup bool
	// ProcessType is inherited, and by default throttles the processor and the disk.
	ProcessType string
	// AssociatedBundleIdentifiers says whose privacy settings apply.
	AssociatedBundleIdentifiers []string
}

// writeJob defines a job that runs argv, and tells it where its launcher listens.
func writeJob(path string, argv []string, socket string) error {
	data, err := plist.MarshalIndent(job{
		Label:                       fmt.Sprintf(labelFormat, time.Now().UnixNano(), os.Getpid()),
		ProgramArguments:            argv,
		EnvironmentVariables:        map[string]string{envLauncher: socket},
		WorkingDirectory:            "/",
		RunAtLoad:                   true,
		LaunchOnlyOnce:              true,
		AbandonProcessGroup:         true,
		ProcessType:                 "Interactive",
		AssociatedBundleIdentifiers: []string{bundleID},
	}, plist.XMLFormat, "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// removeFinished boots out jobs of ours that launchd still lists, such as one that it could not run.
// They harm nothing, so a failure is left to the next start.
func (s System) removeFinished(ctx context.Context) {
	list, _ := s.run(ctx, "list")
	for line := range strings.Lines(list) {
		var status, label string
		if _, err := fmt.Sscanf(line, "- %s %s", &status, &label); err != nil {
			continue // the first column is a process id
		}
		var made, launcher int64
		if _, err := fmt.Sscanf(label, labelFormat, &made, &launcher); err == nil && time.Since(time.Unix(0, made)) > finishedAge {
			_, _ = s.run(ctx, "bootout", domain()+"/"+label)
		}
	}
}
