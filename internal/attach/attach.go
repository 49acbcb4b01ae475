// Package attach shows sessions inside another terminal, as one more viewer of the service.
//
//	service ─► frames ─► view.Screen ─► crop ─► paint.Picture ─► escape sequences ─► terminal
//	service ◄─ keys, mouse, pastes ◄─ prefix key, inbox ◄─ outer.Decoder ◄────────── terminal
package attach

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"boringterminal/internal/attach/outer"
	"boringterminal/internal/client"
	"boringterminal/internal/wire"
)

const (
	// joinWait bounds the wait for the service's list, and flushWait for its taking the last keys.
	joinWait  = 10 * time.Second
	flushWait = time.Second
	// foregroundPoll is needed since a shell sends no signal when it brings a running job to the front.
	foregroundPoll = 200 * time.Millisecond
)

// Options are what the command line chooses.
type Options struct {
	// Session is shown first. Zero is the inbox.
	Session wire.ID
	Prefix  Prefix
	// Resize gives a session this terminal's size even while a window shows it.
	Resize bool
}

// Run shows sessions in the terminal until the user detaches, a signal comes or the service goes.
// It leaves the terminal as it found it.
func Run(ctx context.Context, service *client.Client, terminal *outer.Terminal, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l := &loop{service: service, terminal: terminal, events: make(chan client.Event, 64), signals: make(chan os.Signal, 8)}
	joining, joined := context.WithTimeout(ctx, joinWait)
	defer joined()
	attached, err := service.Join(joining, func(event client.Event) {
		select {
		case l.events <- event:
		case <-ctx.Done():
		}
	})
	if err != nil {
		return fmt.Errorf("cannot attach: %w", err)
	}
	sessions := attached.Sessions.List
	l.app, err = newApp(service.Viewer(), sessions, findNesting(sessions, service.Service().PID), options)
	if err != nil {
		return err
	}

	signal.Notify(l.signals, syscall.SIGWINCH, syscall.SIGTSTP, syscall.SIGCONT,
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGPIPE, syscall.SIGABRT)
	defer signal.Stop(l.signals)
	defer l.leave()
	if err := l.enter(); err != nil {
		return err
	}
	return l.run()
}

// A loop carries events to the app, and its pictures to the terminal.
type loop struct {
	service  *client.Client
	terminal *outer.Terminal
	events   chan client.Event
	signals  chan os.Signal
	app      *app

	// announced is the status report that the terminal has last been sent.
	announced string
}

func (l *loop) run() error {
	for !l.app.done {
		if l.terminal.Entered() && !l.terminal.Busy() && len(l.events) == 0 {
			l.draw()
		}
		if err := l.step(); err != nil {
			return err
		}
	}
	return nil
}

// step waits for one thing to happen, and handles it.
func (l *loop) step() error {
	readable, expiry, tick := l.terminal.Readable, l.terminal.Expired, l.app.tick()
	if !l.terminal.Entered() {
		readable, expiry, tick = nil, nil, time.After(foregroundPoll)
	}
	select {
	case event := <-l.events:
		return l.app.news(event)
	case received := <-l.signals:
		return l.signal(received)
	case <-readable:
		events, err := l.terminal.Read()
		l.input(events)
		return lostTerminal(err)
	case <-expiry:
		l.input(l.terminal.Expire())
	case err := <-l.terminal.Drawn:
		l.terminal.Ready()
		return lostTerminal(err)
	case <-tick:
		if !l.terminal.Entered() {
			return l.resume()
		}
	}
	return nil
}

func lostTerminal(err error) error {
	if err != nil {
		return fmt.Errorf("detached, since the terminal has gone: %w", err)
	}
	return nil
}

func (l *loop) input(events []outer.Event) {
	for _, event := range events {
		if !l.app.done {
			l.app.input(event)
		}
	}
}

func (l *loop) signal(received os.Signal) error {
	switch received {
	case syscall.SIGWINCH:
		if l.terminal.Entered() {
			l.terminal.Forget()
			l.app.resize(l.terminal.Size())
		}
		return nil
	case syscall.SIGTSTP:
		l.leave()
		return syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	case syscall.SIGCONT:
		return l.resume()
	}
	return fmt.Errorf("detached by a signal: %v", received)
}

func (l *loop) resume() error {
	if l.terminal.InBackground() {
		return nil
	}
	return l.enter()
}

func (l *loop) enter() error {
	if err := l.terminal.Enter(); err != nil {
		return err
	}
	l.announced = ""
	l.app.resize(l.terminal.Size())
	return nil
}

// leave gives the terminal back, and waits until the service has the last keys and knows that nothing is shown.
func (l *loop) leave() {
	l.app.hide()
	l.terminal.Leave([]byte(l.app.nesting.withdrawal()))
	ctx, cancel := context.WithTimeout(context.Background(), flushWait)
	defer cancel()
	_, _ = l.service.Status(ctx) // a service that has gone needs no telling
}

func (l *loop) draw() {
	var first []byte
	if report := l.app.nesting.report(l.app.shown()); report != l.announced {
		first, l.announced = []byte(report), report
	}
	l.terminal.Draw(first, l.app.modes(), l.app.draw(time.Now()))
}
