// Package outer is the terminal that `attach` runs in: its modes, its input and its output.
package outer

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"boringterminal/internal/attach/paint"
	"boringterminal/internal/vt"
)

const (
	// leaveWait is how long a terminal that takes no output can hold up leaving it.
	leaveWait = 2 * time.Second
	// answerWait is how long one that answers no question can. A slow link needs its round trip.
	answerWait = 3 * time.Second
)

// A Terminal is standard input and output. Its methods are for one goroutine, and none
// waits for a slow link, so keys and signals still work while output is stuck.
type Terminal struct {
	// Readable receives when Read may have input. Read must follow.
	Readable chan struct{}
	// Drawn receives when the terminal has taken the last Draw, or failed to. Ready must follow.
	Drawn chan error
	// Expired receives when the rest of some input is overdue. Expire must follow.
	Expired <-chan time.Time

	read    chan struct{}
	writing bool
	found   *term.State // nil unless entered
	modes   Modes
	painter paint.Painter
	decoder Decoder
}

// Open checks that there is a terminal, and changes nothing yet.
func Open() (*Terminal, error) {
	if !term.IsTerminal(unix.Stdin) || !term.IsTerminal(unix.Stdout) {
		return nil, errors.New("attach needs a terminal for its input and output; with ssh, add -t")
	}
	t := &Terminal{Readable: make(chan struct{}), Drawn: make(chan error, 1), read: make(chan struct{})}
	t.painter.Depth = depth()
	if t.painter.Depth == colorprofile.NoTTY {
		return nil, fmt.Errorf("attach needs a terminal that can move its cursor, and TERM is %q; set it, as in TERM=xterm-256color", os.Getenv("TERM"))
	}
	go t.watchInput()
	return t, nil
}

func depth() colorprofile.Profile {
	depth, name := colorprofile.Env(os.Environ()), os.Getenv("TERM")
	// tmux takes any colour, and itself reduces it for each terminal that shows it.
	if depth == colorprofile.ANSI256 && os.Getenv("TMUX") != "" && !strings.HasPrefix(name, "xterm") {
		return colorprofile.TrueColor
	}
	return depth
}

// Size returns the columns and rows, or 80 by 24 where nothing has set them.
func (t *Terminal) Size() image.Point {
	cols, rows, _ := term.GetSize(unix.Stdout)
	return image.Pt(min(cmp.Or(max(cols, 0), 80), vt.MaxCols), min(cmp.Or(max(rows, 0), 24), vt.MaxRows))
}

// InBackground reports whether a shell has given the terminal to another job.
func (t *Terminal) InBackground() bool {
	group, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCGPGRP)
	return err == nil && group != unix.Getpgrp()
}

// Entered reports whether Enter has been called since Leave.
func (t *Terminal) Entered() bool { return t.found != nil }

// Enter takes the terminal over. If it had, something else may have used it meanwhile, so it starts afresh.
func (t *Terminal) Enter() error {
	found, err := term.MakeRaw(unix.Stdin)
	if err != nil {
		return fmt.Errorf("cannot set the terminal up: %w", err)
	}
	var undo []byte
	if t.Entered() {
		undo = t.undo()
	} else {
		t.found = found
	}
	t.write(append(undo, enterModes+askBackground...))
	return nil
}

// Leave writes last and puts back all that Enter and Draw changed. It drops what the terminal sent
// before it saw that: reports of focus and mouse, and answers, which would be typed into the shell.
func (t *Terminal) Leave(last []byte) {
	if !t.Entered() {
		return
	}
	t.write(slices.Concat(last, t.undo(), []byte(askAttributes)))
	select {
	case <-t.Drawn:
		t.Ready()
		skipToAttributes(time.Now().Add(answerWait))
	case <-time.After(leaveWait):
	}
	_ = term.Restore(unix.Stdin, t.found) // which fails only on a terminal that has gone
	t.found, t.decoder, t.Expired = nil, Decoder{}, nil
}

func (t *Terminal) undo() []byte {
	undo := t.modes.appendChange(nil, Modes{})
	t.modes = Modes{}
	return append(append(undo, t.painter.Restore()...), leaveModes...)
}

// Busy reports whether the terminal has yet to take the last Draw.
func (t *Terminal) Busy() bool { return t.writing }

// Ready acknowledges a receive from Drawn.
func (t *Terminal) Ready() { t.writing = false }

// Forget has the next Draw repaint everything.
func (t *Terminal) Forget() { t.painter.Forget() }

// Draw starts to write first, and then what sets the modes and shows the picture.
func (t *Terminal) Draw(first []byte, modes Modes, picture *paint.Picture) {
	data := append(t.modes.appendChange(first, modes), t.painter.Paint(picture)...)
	t.modes = modes
	if len(data) > 0 {
		t.write(data)
	}
}

// write queues data behind any earlier write, whose receive from Drawn it takes over.
func (t *Terminal) write(data []byte) {
	earlier, waits := t.Drawn, t.writing
	drawn := make(chan error, 1)
	t.Drawn, t.writing = drawn, true
	go func() {
		if waits {
			<-earlier
		}
		_, err := os.Stdout.Write(data)
		drawn <- err
	}()
}
