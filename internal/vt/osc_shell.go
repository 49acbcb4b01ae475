package vt

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boringterminal/internal/vt/grid"
)

const (
	maxPath        = 4096
	maxCommandLine = 1024
)

// shell is what OSC 133 marks have told of the shell.
type shell struct {
	MarksCommands bool     // it has sent a C
	Prompting     bool     // it has sent an A and no C or D since
	Redraw        string   // how much of the prompt it redraws after a resize: "0", "last" or all
	Prompt, Input grid.Pos // where the last prompt and the user's text start
	Running       bool
	Output        grid.Pos    // where the running command's output starts
	LastOutput    [2]grid.Pos // the start and end of the last finished one's
}

func (sh *shell) places() []*grid.Pos {
	return []*grid.Pos{&sh.Prompt, &sh.Input, &sh.Output, &sh.LastOutput[0], &sh.LastOutput[1]}
}

// mark is OSC 133.
func (t *Terminal) mark(args []byte) {
	kind, options, _ := cut(args, ';')
	first, _, _ := cut(options, ';')
	code, err := 0, strconv.ErrSyntax
	if string(kind) == "D" {
		code, err = strconv.Atoi(string(first))
	}
	// Marks inside a synchronized update are part of a program's own drawing. An
	// exit code is not: the program died in the middle of its frame.
	if t.Synchronized() && err != nil {
		return
	}
	sh, here := &t.shell, t.cursorPos()
	switch string(kind) {
	case "A", "P":
		if k := option(options, ';', "k"); len(k) == 0 || string(k) == "i" {
			t.markPrompt(string(kind) == "A", options)
		}
	case "B":
		sh.Input = here
	case "C":
		sh.MarksCommands, sh.Prompting, sh.Running, sh.Output = true, false, true, here
		line := commandLine(options)
		t.opts.Listener.CommandStart(line)
		if replacesShell(line) {
			t.mark([]byte("D"))
		}
	case "D":
		t.endCommand()
		sh.Prompting = false
		if err == nil && code >= 128 { // a signal gave it no chance to clean up
			t.resetInputModes()
		}
		t.setMode(2026, false)
		t.opts.Listener.CommandEnd(code, err == nil)
	}
}

// markPrompt notes the start of a prompt. P, unlike A, may just be a redraw of part of one.
func (t *Terminal) markPrompt(fresh bool, options []byte) {
	sh := &t.shell
	if fresh {
		t.endCommand()
		sh.Redraw = plainText(option(options, ';', "redraw"), len("last"))
		defer t.opts.Listener.Prompt()
	}
	if !t.AlternateScreen() && (fresh || !sh.Prompting) {
		t.row().Flags |= grid.Prompt
		if t.cursor.X == 0 { // zsh and fish get below unfinished output by wrapping spaces
			t.breakAbove(t.cursor.Y)
		}
		sh.Prompting, sh.Prompt, sh.Input = true, t.cursorPos(), t.cursorPos()
	}
}

func (t *Terminal) endCommand() {
	if sh := &t.shell; sh.Running {
		sh.Running, sh.LastOutput = false, [2]grid.Pos{sh.Output, t.cursorPos()}
	}
}

// eraseMarks moves the places that were on a cleared screen to its start.
func (t *Terminal) eraseMarks() {
	for _, p := range t.shell.places() {
		if !t.AlternateScreen() && p.Line >= t.Top() {
			*p = grid.Pos{Line: t.Top()}
		}
	}
}

// commandLine reads a C mark's command, percent-encoded or as kitty's shells send it.
func commandLine(options []byte) string {
	if encoded := option(options, ';', "cmdline_url"); encoded != nil {
		if text, err := url.PathUnescape(string(encoded)); err == nil {
			return plainText([]byte(text), maxCommandLine)
		}
	}
	_, quoted, _ := bytes.Cut(options, []byte("cmdline="))
	return strings.ReplaceAll(plainText(quoted, maxCommandLine), `\ `, " ")
}

// replacesShell reports whether a command line puts another interactive shell in this one's place.
// That one will not say that the command has ended.
func replacesShell(line string) bool {
	words := strings.Fields(line)
	if len(words) < 2 || words[0] != "exec" {
		return false
	}
	for _, flag := range words[2:] {
		if flag != "--login" && strings.TrimRight(flag, "il") != "-" {
			return false
		}
	}
	switch program := strings.Trim(words[1], `"`); program[strings.LastIndexByte(program, '/')+1:] {
	case "bash", "zsh", "fish", "$SHELL", "${SHELL}":
		return true
	}
	return false
}

// atPrompt reports whether the cursor is in a prompt that starts on the screen.
func (t *Terminal) atPrompt() bool {
	sh, here := &t.shell, t.cursorPos().Line
	if !sh.Prompting || t.AlternateScreen() || sh.Prompt.Line < t.Top() || sh.Prompt.Line > here {
		return false
	}
	// A shell that sends no C does not say when its prompt ends; a new line has to.
	return sh.MarksCommands || t.lineStartOf(here) <= sh.Input.Line
}

// LastOutput returns what the last finished command printed, if its shell marked it.
func (t *Terminal) LastOutput() string {
	return strings.TrimRight(t.Text(t.shell.LastOutput[0], t.shell.LastOutput[1]), "\n")
}

// setCwd is OSC 7. Anything but a good local path leaves the directory as it was.
func (t *Terminal) setCwd(uri string) {
	scheme, rest, _ := strings.Cut(uri, "://")
	slash := strings.IndexByte(rest, '/')
	if slash < 0 || !t.isLocal(rest[:slash]) {
		return
	}
	path := rest[slash:]
	switch strings.ToLower(scheme) {
	case "kitty-shell-cwd":
	case "file":
		var err error
		if path, err = url.PathUnescape(path); err != nil {
			return
		}
	default:
		return
	}
	if len(path) <= maxPath && utf8.ValidString(path) && !strings.ContainsFunc(path, unicode.IsControl) {
		t.cwd = path
	}
}

func (t *Terminal) isLocal(host string) bool {
	if decoded, err := url.PathUnescape(host); err == nil {
		host = decoded
	}
	short, _, _ := strings.Cut(t.opts.Hostname, ".")
	return host == "" || strings.EqualFold(host, "localhost") ||
		strings.EqualFold(host, t.opts.Hostname) || strings.EqualFold(host, short)
}
