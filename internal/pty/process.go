package pty

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// A Process is what the system says of one.
type Process struct {
	PID, Parent, Group, Session int
	Stopped                     bool
	// Foreground is the group in front on its controlling terminal, or 0.
	Foreground int

	terminal uint32 // that terminal's device, or 0
}

// maxDepth ends a walk up the parents, which ids that are reused meanwhile could make a circle.
const maxDepth = 256

// Ancestors returns a live process's parent, that one's parent and so on. For a dead one it returns nil.
func Ancestors(pid int) (ancestors []int) {
	for len(ancestors) < maxDepth {
		process, alive := Inspect(pid)
		if !alive || process.Parent == 0 {
			break
		}
		pid = process.Parent
		ancestors = append(ancestors, pid)
	}
	return ancestors
}

// A Job is a process group that is not in front.
type Job struct {
	// PID and Name are those of its leader or, if that has gone, of another member.
	PID, Group int
	Name       string
	Stopped    bool
}

// Jobs returns the stopped and background jobs of the session that leader leads, those of nested shells too.
func (s System) Jobs(leader int) (jobs []Job) {
	shell, alive := Inspect(leader)
	if !alive || shell.terminal == 0 {
		return nil
	}
	members := attached(shell)
	slices.SortFunc(members, func(a, b Process) int { return a.PID - b.PID })
	// A nested shell is out of the foreground while it waits for its own job, but is no job to speak of.
	waiting := []int{shell.Group, shell.Foreground}
	for _, pid := range Ancestors(shell.Foreground) {
		if i := slices.IndexFunc(members, func(p Process) bool { return p.PID == pid }); i >= 0 {
			waiting = append(waiting, members[i].Group)
		}
	}
	for _, member := range members {
		if slices.Contains(waiting, member.Group) {
			continue
		}
		i := slices.IndexFunc(jobs, func(job Job) bool { return job.Group == member.Group })
		if i < 0 {
			i, jobs = len(jobs), append(jobs, Job{PID: member.PID, Group: member.Group, Name: s.ProcessName(member.PID)})
		}
		jobs[i].Stopped = jobs[i].Stopped || member.Stopped
	}
	return jobs
}

// ErrNoTerminal means that neither a process nor any of its ancestors has a controlling terminal.
var ErrNoTerminal = errors.New("there is no controlling terminal")

// NearestTerminal returns the first of this process and its ancestors that has a controlling
// terminal, and that terminal's path. An agent runs its hooks in sessions of their own, which have none.
func NearestTerminal() (Process, string, error) {
	for _, pid := range append([]int{os.Getpid()}, Ancestors(os.Getpid())...) {
		process, _ := Inspect(pid)
		if process.terminal == 0 {
			continue
		}
		if pid == os.Getpid() {
			return process, "/dev/tty", nil
		}
		if path := devicePath(process.terminal); path != "" {
			return process, path, nil
		}
		break // a terminal further up would be another session's
	}
	return Process{}, "", ErrNoTerminal
}

// devicePath returns the path of a pseudo-terminal, on either system, or "".
func devicePath(device uint32) string {
	for _, pattern := range []string{"/dev/pts/*", "/dev/ttys*"} {
		paths, _ := filepath.Glob(pattern) // fails only for a bad pattern
		for _, path := range paths {
			var info unix.Stat_t
			if unix.Stat(path, &info) == nil && uint32(info.Rdev) == device {
				return path
			}
		}
	}
	return ""
}
