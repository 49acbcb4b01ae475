// Package probe asks the system what a terminal cannot say: which program is in front, its folder
// and branch, and which jobs stand behind it. Any of that can block on a dead mount, so a session
// calls it from another goroutine than its own.
package probe

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"boringterminal/internal/disk"
	"boringterminal/internal/gitinfo"
	"boringterminal/internal/pty"
)

// A Process is the one that stands for the foreground job.
type Process struct {
	PID   int `json:"pid,omitempty"`
	Group int `json:"group,omitempty"`
	// Image changes when it calls exec. Zero means unknown.
	Image uint64 `json:"image,omitempty"`
	Name  string `json:"name,omitempty"`
	// Dir is its real folder. JSON would mangle one that is not UTF-8.
	Dir string `json:"-"`
	// Shell says that it is a shell with no script or command to run.
	Shell bool `json:"shell,omitempty"`
	// Remote is the machine that it is a terminal for, if it is ssh.
	Remote string `json:"remote,omitempty"`
}

// A Query says which processes to look at.
type Query struct {
	System pty.System
	// Leader is the session's first process, and Group the foreground process group.
	Leader, Group int
	// Last is what was in front before. It stands in for what can no longer be read.
	Last Process
	// Jobs asks for them, and Others for those processes' folders.
	Jobs   bool
	Others []int
}

// Findings answer a Query.
type Findings struct {
	Front Process
	// Jobs leaves out the nested shells that Front runs in.
	Jobs []pty.Job
	// Dirs holds those of the Query's Others that are alive.
	Dirs map[int]string
}

// Run answers a query.
func Run(q Query) Findings {
	found := Findings{Front: q.front(), Dirs: map[int]string{}}
	if q.Jobs {
		found.Jobs = q.System.Jobs(q.Leader)
	}
	if len(found.Jobs) > 0 {
		above := pty.Ancestors(found.Front.PID)
		found.Jobs = slices.DeleteFunc(found.Jobs, func(job pty.Job) bool {
			return job.Group == q.Group || slices.Contains(above, job.PID)
		})
	}
	for _, pid := range q.Others {
		if _, alive := pty.Inspect(pid); alive {
			found.Dirs[pid] = pty.ProcessDir(pid)
		}
	}
	return found
}

func (q Query) front() Process {
	p := Process{PID: q.Group, Group: q.Group}
	if _, alive := pty.Inspect(p.PID); !alive && q.Group != q.Leader { // the first command of a pipeline has ended
		p.PID = cmp.Or(pty.GroupMember(q.Group, q.Leader), p.PID)
	}
	p.Image = pty.ProcessImage(p.PID)
	p.Name, _, _ = strings.Cut(q.System.ProcessName(p.PID), ": ") // what follows is its role, as in "tmux: client"
	if p.Name == "" && q.Last.Group == q.Group {
		p.Name = q.Last.Name
	}
	p.Name = cmp.Or(p.Name, "command")
	switch {
	case slices.Contains(shells, p.Name):
		p.Shell = interactive(pty.ProcessArgs(p.PID))
	case p.Name == "ssh":
		p.Remote = destination(pty.ProcessArgs(p.PID))
	}
	p.Dir = pty.ProcessDir(p.PID)
	if p.Dir == "" { // as for sudo, which is another user's
		p.Dir = cmp.Or(pty.ProcessDir(q.Leader), q.Last.Dir)
	}
	return p
}

// A Place is what the disk says of a folder.
type Place struct {
	Branch string
	// Real is its path with no links in it, or "".
	Real string
}

var readPlace = disk.Register("place", func(dir string) (Place, error) {
	real, _ := filepath.EvalSymlinks(dir) // a folder that is gone has none
	return Place{gitinfo.Branch(dir), real}, nil
})

// ReadPlace reads a folder on this machine. It gives up on one that does not answer.
func ReadPlace(dir string) (Place, error) { return readPlace(dir, dir) }
