package session

import (
	"cmp"
	"slices"
	"time"

	"boringterminal/internal/session/probe"
)

// A folderReport is the last OSC 7, and what keeps it true. It stands while its reporter is in front
// and has not moved. So it gives way during "cd api && agent", and after the shell that sent it.
type folderReport struct {
	Count uint64 `json:"count,omitempty"` // the terminal's
	Host  string `json:"host,omitempty"`
	Path  string `json:"text,omitempty"`
	// Reporter is the process group that was in front, and ReporterDir that one's real folder.
	Reporter    int    `json:"reporter,omitempty"`
	ReporterDir string `json:"shell_dir,omitempty"`
	// Fresh says that no probe has left since, so that nothing is known against it.
	Fresh bool `json:"fresh,omitempty"`
	// Real is Path with no links in it, once the disk has said.
	Real string `json:"real,omitempty"`
}

// noteFolderReport follows output, which may have held a report.
func (a *activity) noteFolderReport() {
	report, r := a.core.term.CwdReport(), &a.report
	if report.Count == r.Count || a.process.child == nil {
		return
	}
	if report.Path != r.Path || report.Host != r.Host {
		r.Real = ""
	}
	*r = folderReport{Count: report.Count, Host: report.Host, Path: report.Path, Reporter: a.process.child.Foreground(), Fresh: true, Real: r.Real}
}

// assume settles a report that a command has followed before any probe could see its reporter.
func (r *folderReport) assume(prompter probe.Process) {
	if !r.Fresh || r.ReporterDir != "" || r.Host != "" {
		return
	}
	r.Reporter, r.ReporterDir = prompter.Group, cmp.Or(r.Real, r.Path)
	if !prompter.Shell {
		r.ReporterDir = prompter.Dir
	}
}

// check takes the first findings since the report.
func (r *folderReport) check(front probe.Process) {
	if !r.Fresh {
		return
	}
	r.Fresh = false
	if r.ReporterDir == "" && front.Group == r.Reporter {
		r.ReporterDir = front.Dir
	}
	if front.Shell && front.Dir == r.Path { // this machine's shell, under a name that the machine has since changed
		r.Host = ""
	}
}

// folder returns where the session is, and on which machine if that is another. There the folder may be unknown.
func (r *folderReport) folder(front probe.Process) (host, dir string) {
	switch {
	case r.Fresh, r.Path != "" && r.Reporter == front.Group && r.ReporterDir == front.Dir:
		if r.Reporter != front.Group {
			return r.Host, r.Path
		}
		return cmp.Or(r.Host, front.Remote), r.Path
	case front.Remote != "":
		return front.Remote, ""
	case r.Host == "" && r.Real != "" && r.Real == front.Dir: // the same folder, as the user spells it
		return "", r.Path
	}
	return "", front.Dir
}

// localFolder returns the session's folder, or if that is remote the one that it went there from.
func (a *activity) localFolder() string {
	if host, dir := a.report.folder(a.front.Process); host == "" {
		return dir
	}
	return a.front.Dir
}

// Folders returns where a session opened beside this one may start, best first. It touches no disk,
// so they may be gone. It waits for the session, and has none for one that is closed or does not answer.
func (s *Session) Folders() []string {
	found := make(chan []string, 1)
	s.afterPoll(func(open bool) {
		var folders []string
		if open {
			folders = slices.Compact([]string{s.activity.localFolder(), s.activity.front.Dir})
		}
		found <- folders
	})
	select {
	case folders := <-found:
		return folders
	case <-time.After(patience):
		return nil
	}
}

// placeInterval paces readings of the git branch, but for a new prompt or folder.
const placeInterval = 2 * time.Second

// A placeReader keeps the branch up to date, one reading at a time.
type placeReader struct {
	branch string
	dir    string // of the last reading
	at     time.Time
	busy   bool
	moved  bool // the last reading was of another folder than the one before
	stale  bool // there has been activity since
}

// begin reports whether a reading of a folder is due, and if so counts it as under way.
// quiet says that the session has no activity just now.
func (p *placeReader) begin(host, dir string, quiet bool, now time.Time) bool {
	if host != "" {
		p.branch, p.dir = "", ""
		return false
	}
	if p.busy || dir == p.dir && (!p.stale || !quiet && now.Before(nextBeat(p.at, placeInterval))) {
		return false
	}
	p.moved = dir != p.dir
	p.busy, p.stale, p.dir, p.at = true, false, dir, now
	return true
}

// end takes the result. A reading that failed leaves the branch of the same folder standing.
func (p *placeReader) end(branch string, err error) {
	p.busy = false
	if err == nil || p.moved {
		p.branch = branch
	}
}

// readPlace starts a reading of the branch, if one is due.
func (s *Session) readPlace(now time.Time) {
	report := &s.activity.report
	host, dir := report.folder(s.activity.front.Process)
	if !s.poller.place.begin(host, dir, s.poller.quiet(now), now) {
		return
	}
	go func() {
		place, err := probe.ReadPlace(dir)
		s.post(func() {
			s.poller.place.end(place.Branch, err)
			if err == nil && report.Path == dir {
				report.Real = place.Real
			}
			s.readPlace(time.Now()) // the folder may have changed meanwhile
			s.publish()
		})
	}()
}
