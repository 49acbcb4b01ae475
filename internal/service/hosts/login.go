package hosts

import (
	"context"
	"errors"
	"time"

	"boringterminal/internal/remote"
	"boringterminal/internal/wire"
)

// The relay logs in, and again whenever the network has failed. Two loops follow it here: watch keeps
// it running and hears how it stands, and run keeps a link through it while it is up.
const (
	// The pause between two tries of either doubles from the first to the last.
	firstRetry, lastRetry = 20 * time.Millisecond, 3 * time.Second
	// startPatience is how long a relay has to listen, and a far service to take a link after a
	// login, in which time it may be upgraded.
	startPatience = 10 * time.Second
	// resumePatience is how long the keys typed just after an upgrade here may wait for their link.
	resumePatience = 5 * time.Second
)

// login is what is known of the relay. The host's mu guards it.
type login struct {
	remote.Status
	// since is when it last changed or asked something.
	since time.Time
	// banned says that the far service broke the protocol, and is left alone until the user asks.
	banned bool
	// replace has the relay start afresh, with what is now wanted.
	replace bool
	// endWatch and endLink may be nil.
	endWatch func()
	endLink  func(cause error)
}

var errLoggedOut = errors.New("the connection was lost")

func (h *host) start() {
	go h.watch()
	go h.run()
}

func (h *host) nudge() {
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

func (h *host) watch() {
	heardAt := time.Now()
	for pause := firstRetry; h.ctx.Err() == nil; pause = min(2*pause, lastRetry) {
		ctx, cancel := context.WithCancel(h.ctx)
		h.mu.Lock()
		wanted, replace := h.wanted, h.login.replace
		h.login.replace, h.login.endWatch = false, cancel
		h.mu.Unlock()

		heard := false
		err := h.set.keepRelay(h, wanted, replace)
		if err == nil {
			err = h.relay.Watch(ctx, func(status remote.Status) {
				h.heard(status, !heard)
				heard = true
			})
		}
		if heard || replace {
			heardAt, pause = time.Now(), firstRetry
		}
		if ctx.Err() == nil && time.Since(heardAt) > startPatience {
			h.heard(remote.Status{State: remote.Retrying, Error: err.Error()}, false)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
		cancel()
	}
}

func (h *host) heard(status remote.Status, first bool) {
	h.mu.Lock()
	old, endLink := h.login.Status, h.login.endLink
	h.login.Status, h.login.since = status, time.Now()
	if status.Host == nil {
		h.login.Host = old.Host
	}
	h.mu.Unlock()

	switch {
	case status.State == remote.Up:
		h.nudge()
		return
	case !first && status.State == old.State && status.Error == old.Error:
		return
	case endLink != nil:
		endLink(errLoggedOut)
	}
	switch status.State {
	case remote.Connecting:
		h.setState(wire.Connecting, nil)
	case remote.Stopped:
		h.setState(wire.Failed, errors.New(status.Error))
	default:
		h.setState(wire.Retrying, errors.New(status.Error))
	}
}

func (h *host) run() {
	for pause := firstRetry; h.ctx.Err() == nil; {
		var retry <-chan time.Time
		began := time.Now()
		if err := h.attempt(); err != nil {
			h.lose(err)
			if time.Since(began) > lastRetry {
				pause = firstRetry
			}
			retry, pause = time.After(pause), min(2*pause, lastRetry)
		}
		select {
		case <-retry:
		case <-h.wake:
		case <-h.ctx.Done():
		}
	}
}

// attempt serves a link until it returns why that has ended. It returns nil if there is nothing to try.
func (h *host) attempt() error {
	ctx, cancel := context.WithCancelCause(h.ctx)
	defer cancel(nil)
	h.mu.Lock()
	resumed, up := h.link, h.login.State == remote.Up && !h.login.banned
	h.login.endLink = cancel
	h.mu.Unlock()

	c := &connection{host: h, link: resumed, end: cancel, changed: map[wire.ID]wire.Session{}}
	patience := resumePatience
	if resumed == nil {
		c.link, patience = h.newLink(), greetPatience
	}
	defer c.link.end(wire.ErrUnreachable)
	if resumed == nil && !up {
		return nil
	}
	c.overdue = time.AfterFunc(patience, func() { cancel(errNoAnswer) })
	defer c.overdue.Stop()
	err := c.serve(ctx)
	if ctx.Err() != nil && !errors.Is(err, errBroken) {
		return context.Cause(ctx)
	}
	return err
}

// lose takes why a link has ended.
func (h *host) lose(cause error) {
	h.mu.Lock()
	h.login.banned = errors.Is(cause, errBroken)
	l, connected := h.login, h.link != nil
	h.mu.Unlock()
	switch {
	case l.banned:
		h.setState(wire.Failed, cause)
	case connected, l.State == remote.Up && l.Prompt == nil && time.Since(l.since) > startPatience:
		h.setState(wire.Retrying, cause)
	}
}

// connect has a host that is not connected tried at once. A relay that was refused starts afresh
// with the caller's environment, which may hold the ssh agent that it lacked.
func (h *host) connect(wanted wire.Host) {
	h.mu.Lock()
	state, l := h.status.State, &h.login
	replace := wanted.Install && !h.wanted.Install || wanted.Env != nil && l.State == remote.Stopped
	if state == wire.Connected || state == wire.Connecting && !replace {
		h.mu.Unlock()
		return
	}
	h.wanted.Install = h.wanted.Install || wanted.Install
	if wanted.Env != nil {
		h.wanted.Env = wanted.Env
	}
	l.banned, l.since, l.replace = false, time.Now(), l.replace || replace
	endWatch := l.endWatch
	h.mu.Unlock()

	h.setState(wire.Connecting, nil)
	if replace && endWatch != nil {
		endWatch()
		return
	}
	ctx, cancel := context.WithTimeout(h.ctx, startPatience)
	defer cancel()
	_ = h.relay.Retry(ctx) // one that is not running is started by watch
	h.nudge()
}
