// Package doctor checks what the program needs from the machine, and says how
// to mend what is wrong. It starts no service and no session.
package doctor

import (
	"fmt"
	"io"
	"os"
	"os/user"
	"runtime"

	"boringterminal/internal/config"
	"boringterminal/internal/paths"
	"boringterminal/internal/safetext"
	"boringterminal/internal/version"
)

// A Probe opens a hidden window with OpenGL 4.1 and names its renderer.
type Probe = func() (renderer string, err error)

// A verdict is the first word of a line of the report.
type verdict string

const (
	good   verdict = "ok"
	warned verdict = "warn" // the program works without it
	failed verdict = "FAIL"
)

type finding struct {
	verdict verdict
	detail  string
	remedy  string
}

func ok(detail string) finding           { return finding{good, detail, ""} }
func warn(detail, remedy string) finding { return finding{warned, detail, remedy} }
func fail(detail, remedy string) finding { return finding{failed, detail, remedy} }

// A report prints findings as they are made, since a check can be slow.
type report struct {
	w      io.Writer
	failed bool
}

func (r *report) add(topic string, findings ...finding) {
	for _, f := range findings {
		fmt.Fprintf(r.w, "%-5s %-8s %s\n", f.verdict, topic, safetext.Escape(f.detail))
		if f.remedy != "" {
			fmt.Fprintf(r.w, "%14s Remedy: %s\n", "", safetext.Escape(f.remedy))
		}
		r.failed = r.failed || f.verdict == failed
	}
}

// Run prints every check and reports whether none failed. Call it on the main
// thread. A build without the window passes a nil probe.
func Run(w io.Writer, probe Probe) bool {
	fmt.Fprintf(w, "Boring Terminal %s, %s/%s\n", version.String(), runtime.GOOS, runtime.GOARCH)
	r := &report{w: w}
	// First, because a window cannot be trusted to open if these are wrong.
	r.add("cocoa", checkCocoa(probe != nil)...)

	cfg := config.Default()
	dirs, err := paths.Find()
	if err != nil {
		r.add("config", fail(err.Error(), "set HOME to your home folder"))
	} else {
		var problems []config.Problem
		cfg, problems = config.Load(dirs.ConfigFile())
		r.add("config", checkConfig(dirs.ConfigFile(), problems)...)
		service, sessions := checkService(dirs)
		r.add("service", service...)
		r.add("hosts", checkHosts(sessions)...)
	}
	// A desktop's sessions are meant to end with it. A host's are not.
	if account, err := user.Current(); err == nil && (probe == nil || os.Getenv("SSH_CONNECTION") != "") {
		r.add("logout", checkLingering("/", account.Username)...)
	}
	r.add("shell", checkShell(cfg))

	if probe == nil {
		r.add("display", ok("not needed: this build has no window"))
		return !r.failed
	}
	display := checkDisplay()
	r.add("display", display)
	if display.verdict != failed {
		r.add("opengl", checkOpenGL(probe))
	}
	r.add("fonts", checkFonts(cfg.FontFamily)...)
	r.add("badge", checkBadge())
	return !r.failed
}
