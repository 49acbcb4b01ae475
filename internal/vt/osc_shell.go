package vt

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"

	"boringterminal/internal/vt/graphics"
	"boringterminal/internal/vt/grid"
)

const maxCommandLine = 1024

// shell is what OSC 133 marks have told of the shell.
type shell struct {
	MarksCommands bool     // it has sent a C
	Prompting     bool     // it has sent an A and no C or D since
	Redraw        string   // how much of the prompt it redraws after a resize: "0", "last" or all
	Prompt, Input grid.Pos // where the last prompt and the user's text start
	Running       bool
	Output        grid.Pos    // where the running command's output starts
	LastOutput    [2]grid.Pos // the start and end of the last finished one's
	Old           redraw      `json:",omitzero"` // the rows as they were before a resize
	// Inner says that the running command began on the alternate screen, so that
	// its shell runs inside the program which owns that screen.
	Inner bool `json:",omitempty"`
}

func (sh *shell) places() []*grid.Pos {
	places := []*grid.Pos{&sh.Prompt, &sh.Input, &sh.Output, &sh.LastOutput[0], &sh.LastOutput[1]}
	for i := range sh.Old.Starts {
		places = append(places, &sh.Old.Starts[i])
	}
	return places
}

// mark is OSC 133.
func (t *Terminal) mark(args []byte) {
	kind, options, _ := cut(args, ';')
	first, _, _ := cut(options, ';')
	code, err := 0, strconv.ErrSyntax
	if string(kind) == "D" {
		code, err = strconv.Atoi(string(first))
	}
	// A shell in tmux says so. The screen and the modes are then not its own.
	inTmux := string(option(options, ';', "tmux")) == "1"
	// Marks inside a synchronized update are part of a program's own drawing. An
	// exit code is not: the program died in the middle of its frame.
	if t.Synchronized() && err != nil && !inTmux {
		return
	}
	t.endRedraw()
	sh, here := &t.shell, t.cursorPos()
	switch string(kind) {
	case "A", "P":
		if k := option(options, ';', "k"); len(k) == 0 || string(k) == "i" {
			t.markPrompt(string(kind) == "A", options)
		}
	case "B":
		// Input that starts again further down has left what is above it behind, as under a secondary prompt.
		if sh.Input != sh.Prompt && sh.Input.Line < here.Line && sh.Redraw != "0" {
			sh.Redraw = "last"
		}
		sh.Input = here
	case "C":
		sh.MarksCommands = true
		sh.Prompting = false
		sh.Running = true
		sh.Output = here
		sh.Inner = t.AlternateScreen() && !inTmux
		t.opts.Listener.CommandStart(commandLine(options))
	case "D":
		if code != 0 && err == nil && !inTmux && !sh.Inner {
			t.cleanUpAfter(code)
		}
		t.endCommand()
		sh.Prompting = false
		if !inTmux {
			t.setMode(2026, false)
		}
		t.opts.Listener.CommandEnd(code, err == nil)
	}
}

// cleanUpAfter undoes what a failed command had no chance to, as when a signal
// killed it or its ssh connection dropped.
func (t *Terminal) cleanUpAfter(code int) {
	if code >= 128 || t.AlternateScreen() {
		t.resetInputModes()
	}
	if t.AlternateScreen() {
		t.cursor = t.primary.left
		t.switchScreen(false)
		t.images.ResetScreen(graphics.Alternate)
		t.softReset()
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
		sh.Running, sh.Inner, sh.LastOutput = false, false, [2]grid.Pos{sh.Output, t.cursorPos()}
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

// atPrompt reports whether the cursor is in a prompt that starts on the screen.
func (t *Terminal) atPrompt() bool {
	sh, here := &t.shell, t.cursorPos().Line
	if !sh.Prompting || t.AlternateScreen() || sh.Prompt.Line < t.Top() || sh.Prompt.Line > here {
		return false
	}
	// A shell that sends no C does not say when its prompt ends; a new line has to.
	return sh.MarksCommands || t.lineStartOf(here) <= sh.Input.Line
}

// LastOutput returns what the last finished command printed, if its shell marked
// it. If cut, the start of that has left the history.
func (t *Terminal) LastOutput() (text string, cut bool) { return t.lastOutput(false) }

// LastOutputWithTabs is to LastOutput as TextWithTabs is to Text.
func (t *Terminal) LastOutputWithTabs() (text string, cut bool) { return t.lastOutput(true) }

func (t *Terminal) lastOutput(withTabs bool) (text string, cut bool) {
	from, to := t.shell.LastOutput[0], t.shell.LastOutput[1]
	return strings.TrimRight(t.text(from, to, withTabs), "\n"), from.Line < t.First() && from.Before(to)
}
