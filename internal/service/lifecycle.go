package service

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// firstClientTimeout is how long a new, empty service waits for whoever started it.
	firstClientTimeout = 10 * time.Second
	// lastSavePatience bounds the saving of everything, before the service leaves all the same.
	lastSavePatience = 10 * time.Second
	// exitPatience bounds all that follows a signal to end.
	exitPatience = lastSavePatience + 2*time.Second
)

// A lifecycle does, one at a time and on one goroutine, whatever replaces the socket or the process.
type lifecycle struct {
	service  *Service
	listener *listener

	terminated context.Context // by a logout or a shutdown
	repairs    chan os.Signal
	unused     chan struct{} // the service may have neither sessions nor clients
	stops      chan stopRequest
	upgrades   chan upgradeRequest

	upgrading atomic.Bool
	awaited   atomic.Bool // a first client is, so it stays even if empty
}

type stopRequest struct {
	force bool
	done  func(error)
}

type upgradeRequest struct {
	executable string
	failed     chan error
}

func newLifecycle(s *Service) *lifecycle {
	return &lifecycle{
		service: s, listener: &listener{dirs: s.dirs, admit: s.server.Admit},
		repairs: make(chan os.Signal, 1), unused: make(chan struct{}, 1), stops: make(chan stopRequest), upgrades: make(chan upgradeRequest),
	}
}

func (l *lifecycle) catchSignals() {
	signal.Notify(l.repairs, syscall.SIGWINCH)
	l.terminated, _ = signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	context.AfterFunc(l.terminated, func() {
		time.AfterFunc(exitPatience, func() { os.Exit(1) }) // the service's own folder has hung
	})
}

// run returns when the service has left.
func (l *lifecycle) run() {
	l.listener.watchFolders(func() {
		select {
		case l.repairs <- syscall.SIGWINCH:
		default:
		}
	})
	l.repair()
	for {
		select {
		case <-l.terminated.Done():
			log.Printf("saving and leaving: %v", context.Cause(l.terminated))
			l.listener.stopAccepting()
			l.leave()
			return
		case <-l.unused:
			if l.leaveIfUnused() {
				return
			}
		case request := <-l.stops:
			if l.stop(request) {
				return
			}
		case request := <-l.upgrades:
			request.failed <- l.service.upgrade(l.terminated, request.executable)
		case <-l.repairs:
			l.repair()
		}
	}
}

// stayFor keeps an empty service up until a client has come, or the time has passed.
func (l *lifecycle) stayFor(d time.Duration) {
	l.awaited.Store(true)
	time.AfterFunc(d, func() {
		l.visited()
		l.mayBeUnused()
	})
}

func (l *lifecycle) visited() { l.awaited.Store(false) }

func (l *lifecycle) mayBeUnused() {
	select {
	case l.unused <- struct{}{}:
	default:
	}
}

func (l *lifecycle) requestStop(force bool, done func(error)) {
	go func() { l.stops <- stopRequest{force, done} }()
}

func (l *lifecycle) requestUpgrade(executable string) error {
	if !l.upgrading.CompareAndSwap(false, true) {
		return errors.New("another upgrade is under way; try again in a moment")
	}
	defer l.upgrading.Store(false)
	failed := make(chan error, 1)
	l.upgrades <- upgradeRequest{executable, failed}
	return <-failed
}

// leave saves the sessions for the next service, and lets that start.
func (l *lifecycle) leave() {
	ctx, cancel := context.WithTimeout(context.Background(), lastSavePatience)
	defer cancel()
	if err := l.service.saver.finish(ctx); err != nil {
		log.Printf("leaving unsaved: %v", err)
	}
	l.listener.leave()
}

func (l *lifecycle) isUnused() bool {
	s := l.service
	return !l.awaited.Load() && s.server.Clients()+len(s.registry.All())+len(s.closing.list()) == 0
}

// leaveIfUnused ends a service that has neither sessions nor clients.
// A client that connects just then is hung up on, and starts another.
func (l *lifecycle) leaveIfUnused() (left bool) {
	if !l.isUnused() {
		return false
	}
	l.listener.stopAccepting()
	if !l.service.launcher.stopIf(l.isUnused) { // a client may have left while its session was starting
		l.listener.startAccepting()
		return false
	}
	l.leave()
	return true
}

// stop ends and forgets every session, answers, and sees every client off.
func (l *lifecycle) stop(request stopRequest) (left bool) {
	s, live := l.service, 0
	if !s.launcher.stopIf(func() bool { live = s.live(); return live == 0 || request.force }) {
		running, them := "1 session is", "it"
		if live > 1 {
			running, them = fmt.Sprint(live, " sessions are"), "them"
		}
		request.done(fmt.Errorf("%s still running; close %s, or add --force to end %[2]s", running, them))
		return false
	}
	log.Print("stopping")
	l.listener.stopAccepting()
	s.server.AnnounceStop()
	s.server.SetWindows(nil)
	s.hosts.Stop()
	for _, session := range locals(s.registry) {
		_ = s.closeLocal(session.ID()) // a client may have just closed it
	}
	s.closing.await()
	l.leave()
	request.done(nil)
	s.server.Stop()
	return true
}

// repair makes the folders, the lock, the socket and the saved state again if they have gone.
func (l *lifecycle) repair() {
	s, n := l.service, l.listener
	n.watch() // another service may have made the folders; when it leaves, they can be ours again
	defer n.watch()
	if !n.holdsLock() {
		err := n.takeLock()
		s.saver.setOwner(err == nil)
		if err != nil {
			s.report(fmt.Errorf("%s was removed, and cannot be taken back: %w", s.dirs.State, err))
			return
		}
		openLog(s.dirs)
		log.Printf("%s was removed; made it again", s.dirs.LockFile())
	}
	if !stillAt(s.dirs.Socket(), n.file) {
		n.stopAccepting()
		err := n.listen()
		n.startAccepting()
		if err != nil { // as after a logout, until the next login brings the runtime folder back
			log.Printf("the socket was removed, and cannot be made again yet: %v", err)
		}
	}
}
