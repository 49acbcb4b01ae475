// Package relay is this machine's end of a link to a host. It is the process of the host's row:
// it logs in, asks the user what ssh asks, installs, and logs in again whenever the link dies.
package relay

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/remote"
	"boringterminal/internal/remote/mux"
	"boringterminal/internal/version"
)

// Options say which host to reach, and how.
type Options struct {
	Name string
	// Command is run with "sh" appended. Empty means ssh to Name.
	Command []string
	// Install consents to installing and upgrading the program there.
	Install bool
	// Socket is where to listen, and Executable is this program.
	Socket, Executable string
}

type relay struct {
	Options
	board    *board
	console  *console
	forwards *forwards

	link       atomic.Pointer[mux.Mux] // the last to come up
	retry      chan struct{}           // the user wants an attempt now
	newWatcher chan struct{}           // it may be a service that has just been upgraded

	// These belong to the goroutine that logs in.
	agreed    bool          // to the first installation
	offered   version.Build // the last upgrade that the user was asked about
	direct    bool          // the next login passes over a ControlMaster
	loginTime time.Duration // how long the last login took
}

var errInterrupted = finalError{errors.New("disconnected with Ctrl-C")}

// Run serves until the terminal hangs up.
func Run(options Options) error {
	r := &relay{Options: options, board: newBoard(), retry: make(chan struct{}, 1), newWatcher: make(chan struct{}, 1)}
	r.console = &console{in: os.Stdin, out: os.Stdout, board: r.board}
	r.forwards = newForwards(r.board, r.open)

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGTERM)
	defer stop()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTSTP, syscall.SIGQUIT) // nothing could continue it

	listener, err := listen(options.Socket)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	go r.serve(listener)
	go r.console.readLines(r.requestRetry)

	for ctx.Err() == nil {
		r.stop(ctx, r.keepConnected(ctx, interrupts))
	}
	return nil
}

// keepConnected logs in again and again, and returns the error that makes that useless.
func (r *relay) keepConnected(ctx context.Context, interrupts <-chan os.Signal) error {
	drain(interrupts)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-interrupts:
			cancel(errInterrupted)
		case <-ctx.Done():
		}
	}()
	r.console.report(osc7501.Record{State: osc7501.Idle})
	r.console.say("Connecting to " + r.Name + "…")

	var schedule schedule
	for firstAnswer := patience; ; firstAnswer = schedule.firstAnswer(r.loginTime) {
		started := time.Now()
		err := r.connect(ctx, firstAnswer)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if errors.As(err, new(finalError)) {
			return err
		}
		status, _ := r.board.read()
		schedule.failed(status.State == remote.Up && time.Since(started) > mux.MaxSilence/2)
		if line := remote.Line(err.Error()); line != status.Error {
			r.console.say("Unreachable, and trying again: " + line)
		}
		r.goDown(remote.Retrying, err)
		schedule.wait(ctx, r.retry)
	}
}

// stop waits for the user to ask for another attempt.
func (r *relay) stop(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	r.complain(err.Error())
	r.console.say("Press Enter to try again.")
	r.goDown(remote.Stopped, err)
	select {
	case <-r.retry:
	case <-ctx.Done():
	}
}

// complain shows a failure that needs the user, with a dot.
func (r *relay) complain(text string) {
	r.console.say(remote.Line(text))
	r.console.report(osc7501.Record{State: osc7501.Error, Msg: remote.Line(text)})
}

func (r *relay) comeUp(link *mux.Mux, host *remote.Host) {
	r.link.Store(link)
	r.console.say("Connected to " + r.Name + ".")
	r.board.update(func(s *remote.Status) {
		s.State, s.Error, s.Host = remote.Up, "", host
		s.Logins++
	})
}

func (r *relay) goDown(state remote.State, err error) {
	drain(r.retry)
	r.board.update(func(s *remote.Status) { s.State, s.Error = state, remote.Line(err.Error()) })
}

// requestRetry shows Connecting at once, so that whoever asked does not take the last failure for the answer.
func (r *relay) requestRetry() {
	r.board.update(func(s *remote.Status) {
		if s.State == remote.Retrying || s.State == remote.Stopped {
			s.State, s.Error = remote.Connecting, ""
			notify(r.retry)
		}
	})
}

func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func drain[T any](c <-chan T) {
	select {
	case <-c:
	default:
	}
}
