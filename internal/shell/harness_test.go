package shell

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// eachShell runs test on the named shells in PATH, and on any others of those names listed
// in TEST_SHELLS, such as an old bash or a new fish. Only bash starts differently on macOS,
// so each bash is run a second time as Apple's.
func eachShell(t *testing.T, names string, test func(t *testing.T, s *setup)) {
	t.Parallel()
	for _, path := range append([]string{"bash", "zsh", "fish"}, filepath.SplitList(os.Getenv("TEST_SHELLS"))...) {
		name := filepath.Base(path)
		if !slices.Contains(strings.Fields(names), name) {
			continue
		}
		if !ignoresENV(path) {
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				test(t, newSetup(t, name, path))
			})
		}
		if name == "bash" {
			t.Run(path+" as Apple's", func(t *testing.T) {
				t.Parallel()
				s := newSetup(t, name, path)
				s.beApples()
				test(t, s)
			})
		}
	}
}

// ignoresENV says that a shell really is Apple's bash, which cannot be started as on Linux.
func ignoresENV(name string) bool {
	if filepath.Base(name) != "bash" {
		return false
	}
	probe := exec.Command(name, "--posix", "-i", "-c", ":")
	probe.Env = []string{"ENV=${asked?}", noHistory}
	probe.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, _ := probe.CombinedOutput() // it fails if it expands $ENV
	return !bytes.Contains(out, []byte("asked"))
}

// noHistory is for a shell that is not the pty's first, and may still be leaving as its home is removed.
const noHistory = "HISTFILE=/dev/null"

// A setup is a home folder and a shell that has yet to start.
type setup struct {
	t          *testing.T
	name, home string
	system     system
	request    Request

	terminalName string
}

// beApples makes the shell the bash of a Mac.
func (s *setup) beApples() {
	s.system = macOS
	s.system.appleBash, _ = exec.LookPath(s.request.Shell)
	s.request.Env = append(s.request.Env, "OSTYPE=darwin25")
}

func (s *setup) isApples() bool { return s.system.appleBash != "" }

func newSetup(t *testing.T, name, path string) *setup {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s := &setup{t: t, name: name, home: home, system: linux, terminalName: "boringterminal", request: Request{
		Shell: path, Dir: home, Integration: true,
		ScriptDir: filepath.Join(home, `it's a $dir`),
		Env:       []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=" + thisSystem().lang},
	}}
	if name == "bash" {
		s.request.Env = append(s.request.Env, "OSTYPE=linux-gnu")
	}
	// Without this folder fish starts a long job to parse the man pages.
	s.write(".local/share/fish/generated_completions/none", "")
	s.write(".cache/fish/generated_completions/none", "")
	s.write(".zshenv", "skip_global_compinit=1")
	s.rc("")
	return s
}

func (s *setup) write(name, text string) {
	path := filepath.Join(s.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text+"\n"), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

// rc writes the shell's main start-up file: the prompt that the tests wait for, then text.
func (s *setup) rc(text string) {
	switch s.name {
	case "bash":
		s.write(".bash_profile", "PS1='ready> '\n"+text)
	case "zsh":
		s.write(".zshrc", "PS1='ready> '\n"+text)
	case "fish":
		s.write(".config/fish/config.fish", "set fish_greeting\nfunction fish_prompt; echo -n 'ready> '; end\n"+text)
	}
}

// A terminal is a running shell on a pty.
type terminal struct {
	t     *testing.T
	name  string
	pty   *os.File
	ended chan struct{}

	mu     sync.Mutex
	output []byte // since the last wait
}

// start returns once the shell shows its first prompt, with what it printed.
func (s *setup) start() (*terminal, transcript) {
	s.t.Helper()
	term := s.launch()
	return term, term.wait(`ready>`)
}

func (s *setup) launch() *terminal {
	s.t.Helper()
	l, err := prepare(s.request, s.system)
	if err != nil || l.Notice != "" {
		s.t.Fatalf("%v %s", err, l.Notice)
	}
	cmd := &exec.Cmd{Path: l.Path, Args: l.Args, Env: l.Env, Dir: s.home}
	f, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 500, Rows: 50})
	if err != nil {
		s.t.Fatal(err)
	}
	term := &terminal{t: s.t, name: s.terminalName, pty: f, ended: make(chan struct{})}
	go term.read()
	s.t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have exited
		_ = cmd.Wait()
		f.Close()
	})
	return term
}

// read gathers output, and answers the queries that fish 4 waits on, and the one by which tmux knows a terminal.
func (term *terminal) read() {
	defer close(term.ended)
	buf := make([]byte, 1<<16)
	for {
		n, err := term.pty.Read(buf)
		if err != nil {
			return
		}
		if bytes.Contains(buf[:n], []byte("\x1b[6n")) {
			_, _ = term.pty.WriteString("\x1b[1;1R")
		}
		if bytes.Contains(buf[:n], []byte("\x1b[0c")) {
			_, _ = term.pty.WriteString("\x1b[?62c")
		}
		if bytes.Contains(buf[:n], []byte("\x1b[>q")) {
			_, _ = term.pty.WriteString("\x1bP>|" + term.name + " 1.0\x1b\\")
		}
		term.mu.Lock()
		term.output = append(term.output, buf[:n]...)
		term.mu.Unlock()
	}
}

func (term *terminal) send(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// wait returns the output up to the end of the first match of pattern.
func (term *terminal) wait(pattern string) transcript {
	term.t.Helper()
	return term.typeUntil("", pattern)
}

// typeUntil is wait that sends keys every second meanwhile. Around a SIGINT shells lose input.
func (term *terminal) typeUntil(keys, pattern string) transcript {
	term.t.Helper()
	re := regexp.MustCompile("(?s)" + pattern)
	var sent time.Time
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		if keys != "" && time.Since(sent) > time.Second {
			term.send(keys)
			sent = time.Now()
		}
		term.mu.Lock()
		seen := term.output
		match := re.FindIndex(seen)
		if match != nil {
			term.output = seen[match[1]:]
		}
		term.mu.Unlock()
		if match != nil {
			return transcript(seen[:match[1]])
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("waited for %q, and saw %q", pattern, seen)
		}
	}
}

// run enters a line, and waits for the prompt after it.
func (term *terminal) run(line string) transcript {
	term.t.Helper()
	term.send(line + "\r")
	return term.wait(`\n.*ready>`)
}

// command runs a line, and checks that it was marked once, with its text and its exit code.
func (term *terminal) command(line, code string) transcript {
	term.t.Helper()
	term.send(line + "\r")
	out := term.wait(`\]133;D.*ready>`)
	if got, want := out.marks(), "C "+line+", D "+code+", A"; !strings.HasSuffix(got, want) || strings.Count(got, ", D") != 1 ||
		strings.Trim(strings.TrimSuffix(got, want), "A, ") != "" {
		term.t.Errorf("%q was marked %q; want %q\n%q", line, got, want, out)
	}
	return out
}

// A transcript is a stretch of a shell's output.
type transcript string

var (
	markPattern   = regexp.MustCompile(`\x1b\]133;([ACD])(?:;([^\a\x1b]*))?(?:\a|\x1b\\)`)
	escapePattern = regexp.MustCompile(`\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(?.|\r`)
	folderPattern = regexp.MustCompile(`\x1b\]7;file://[^/]*([^\a]*)\a`)
)

// marks lists the A, C and D marks, as in "C make, D 2, A".
func (out transcript) marks() string {
	var marks []string
	for _, m := range markPattern.FindAllStringSubmatch(string(out), -1) {
		switch detail, _ := url.PathUnescape(strings.TrimPrefix(m[2], "cmdline_url=")); {
		case m[2] == "k=s":
		case m[1] == "A":
			marks = append(marks, "A")
		default:
			marks = append(marks, strings.TrimSpace(m[1]+" "+detail))
		}
	}
	return strings.Join(marks, ", ")
}

// folder returns the last folder reported.
func (out transcript) folder() string {
	var folder string
	for _, m := range folderPattern.FindAllStringSubmatch(string(out), -1) {
		folder, _ = url.PathUnescape(m[1])
	}
	return folder
}

// text returns the output without its escape sequences.
func (out transcript) text() string { return escapePattern.ReplaceAllString(string(out), "") }

func (out transcript) mustShow(t *testing.T, want string) {
	t.Helper()
	if !strings.Contains(out.text(), want) {
		t.Errorf("want %q in %q", want, out.text())
	}
}

func (s *setup) writeProgram(name, text string) {
	s.write(name, text)
	if err := os.Chmod(filepath.Join(s.home, name), 0o700); err != nil {
		s.t.Fatal(err)
	}
}
