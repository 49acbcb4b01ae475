package session

import (
	"cmp"
	"os"

	"boringterminal/internal/pty"
)

// A shell reports its folder at the prompt, so during "cd api && agent" the report is out of date.
// A folderReport notices that by where the shell's process is.
type folderReport struct {
	Text     string `json:"text,omitempty"`
	ShellDir string `json:"shell_dir,omitempty"` // at that prompt; "" if a command made the report
	MovedTo  string `json:"moved_to,omitempty"`  // by the command that is running
}

// noteReport follows output, which may have held a report.
func (s *Session) noteReport() {
	r := &s.Report
	if text := s.core.term.Cwd(); text != r.Text {
		*r = folderReport{Text: text}
	}
	if s.Shell && s.running() && !s.core.tracker.Running() {
		if r.MovedTo = ""; r.Text != "" && r.ShellDir == "" {
			r.ShellDir = pty.ProcessDir(s.child.PID())
		}
	}
}

// followShell is part of a look.
func (s *Session) followShell() {
	if r := &s.Report; r.ShellDir != "" && s.core.tracker.Running() {
		if r.MovedTo = pty.ProcessDir(s.child.PID()); r.MovedTo == r.ShellDir {
			r.MovedTo = ""
		}
	}
}

func (s *Session) reportedDir() string { return cmp.Or(s.Report.MovedTo, s.core.term.Cwd()) }

func (s *Session) cwd() string { return cmp.Or(s.reportedDir(), s.summary.dir) }

// Folder returns where a session opened beside this one starts: the first that exists of the
// reported folder and the foreground program's, or "". It waits for the session, and for the disk.
func (s *Session) Folder() string {
	var candidates [2]string
	_ = s.call(func() error { // a closed session has no folder
		s.inspect()
		candidates = [2]string{s.reportedDir(), s.summary.dir}
		return nil
	})
	for _, dir := range candidates {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			return dir
		}
	}
	return ""
}
