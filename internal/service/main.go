package service

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/service/scope"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
	"boringterminal/internal/wire"
)

const (
	// firstClientTimeout is how long a new, empty service waits for whoever started it.
	firstClientTimeout = 10 * time.Second
	// scopeTimeout bounds how long systemd can delay the first session.
	scopeTimeout = 500 * time.Millisecond
	// closingPatience outlasts a session's own wait before it kills its child.
	closingPatience = session.KillDelay + time.Second
)

// Main is the process that wire.ServiceArgs start; args are those that follow them.
// It returns when the service has ended, and at once if another runs already.
func Main(args []string) error {
	fd := -1
	if len(args) == 2 {
		if n, err := strconv.Atoi(args[1]); err == nil {
			fd = n
		}
	}
	switch {
	case len(args) == 0:
		return run(func(s *Service) error { return s.start() })
	case fd >= 0 && args[0] == handover.ResumeFlag:
		return run(func(s *Service) error { return s.resume(fd) })
	case fd >= 0 && args[0] == handover.TrialFlag:
		return trial(fd)
	}
	return fmt.Errorf("the service does not take the arguments %q; it starts by itself when needed", args)
}

func run(begin func(*Service) error) error {
	dirs, err := paths.Find()
	if err != nil {
		return err
	}
	// Sessions that flood each hold a processor. With some to spare it is the kernel that shares out
	// the cores, at once, and not Go after 10 ms.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 4))
	children, others := make(chan os.Signal, 1), make(chan os.Signal, 8)
	signal.Notify(children, syscall.SIGCHLD)
	// Catching a signal also keeps sessions from inheriting a launcher's choice to ignore it.
	signal.Notify(others, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGWINCH, syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU)

	s := newService(dirs)
	if err := begin(s); errors.Is(err, paths.ErrLocked) {
		return nil
	} else if err != nil {
		return err
	}
	go s.watchFolders()
	go s.watchConfig()
	go s.saver.run()
	go func() {
		for range children {
			s.reapAll()
		}
	}()
	s.serve(others)
	return nil
}

// start begins a service that follows no other, and restores what the last one saved.
func (s *Service) start() error {
	closeInherited(nil)
	if err := s.door.takeLock(s.dirs); err != nil {
		return err
	}
	if err := s.door.listen(s.dirs); err != nil {
		return err
	}
	openLog(s.dirs)
	log.Printf("version %s started as process %d", version.String(), os.Getpid())
	go s.leaveScope()
	s.restore()
	s.holdOpen = time.Now().Add(firstClientTimeout)
	s.unvisited = time.AfterFunc(firstClientTimeout, s.mayBeQuiet)
	s.startAccepting()
	return nil
}

func (s *Service) leaveScope() {
	defer close(s.scoped)
	if socket := scope.Manager("/", os.Getenv("XDG_RUNTIME_DIR")); socket != "" {
		ctx, cancel := context.WithTimeout(context.Background(), scopeTimeout)
		defer cancel()
		if err := scope.Leave(ctx, socket, os.Getpid()); err != nil {
			log.Printf("cannot leave the launcher's systemd scope: %v", err)
		}
	}
}

// serve returns when the service has left.
func (s *Service) serve(signals <-chan os.Signal) {
	for {
		select {
		case <-s.stopped:
			return
		case <-s.quiet:
			if s.isQuiet() {
				go s.leaveIfQuiet()
			}
		case sig := <-signals:
			switch sig {
			case syscall.SIGWINCH:
				go s.repair()
			case syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP: // a logout or a shutdown
				go s.shutDown(sig)
			}
		}
	}
}

// shutDown saves the sessions for the next service, and leaves.
func (s *Service) shutDown(why os.Signal) {
	s.lifecycle.Lock()
	log.Printf("saving and leaving: %v", why)
	s.stopAccepting()
	s.saver.finish()
	s.door.leave(s.dirs)
	close(s.stopped)
}

func (s *Service) reapAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		e.CheckChild()
	}
	for closing := range s.closing {
		closing.CheckChild()
	}
}

func (s *Service) isQuiet() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.stopping && !time.Now().Before(s.holdOpen) && len(s.entries)+len(s.closing)+len(s.conns) == 0
}

// leaveIfQuiet ends a service that has neither sessions nor clients.
// A client that connects just then is hung up on, and starts another.
func (s *Service) leaveIfQuiet() {
	s.lifecycle.Lock()
	s.stopAccepting()
	s.opening.Lock() // a client may have left while its session was starting
	if !s.isQuiet() {
		s.opening.Unlock()
		s.startAccepting()
		s.lifecycle.Unlock()
		return
	}
	s.saver.finish()
	s.door.leave(s.dirs)
	close(s.stopped)
}

// stop ends and forgets every session, answers, and sees every client off, which ends the service.
func (s *Service) stop(force bool, answer func(error)) {
	s.lifecycle.Lock()
	s.opening.Lock()
	s.mu.Lock()
	live := s.live()
	s.stopping = live == 0 || force
	s.mu.Unlock()
	s.opening.Unlock()
	if live > 0 && !force {
		s.lifecycle.Unlock()
		running, them := "1 session is", "it"
		if live > 1 {
			running, them = strconv.Itoa(live)+" sessions are", "them"
		}
		answer(fmt.Errorf("%s still running; close %s, or add --force to end %[2]s", running, them))
		return
	}
	log.Print("stopping")
	s.stopAccepting()
	s.mu.Lock()
	if s.window != nil { // it must not open a shell because its list has emptied
		s.window.conn.send(wire.Message{Stopping: true})
	}
	s.Layout = nil
	s.saver.listChanged()
	s.mu.Unlock()
	for _, session := range s.sessions() {
		_ = s.close(session.ID()) // a client may have just closed it
	}
	s.saver.finish()
	s.awaitClosing()
	s.door.leave(s.dirs)
	answer(nil)
	eachConn(s.connections(), func(c *conn) {
		c.send(wire.Message{Stopping: true})
		c.close(time.Second)
	})
	close(s.stopped)
}

// awaitClosing waits for closed sessions to reap their children, unless the kernel is stuck on one.
func (s *Service) awaitClosing() {
	s.mu.Lock()
	closing := slices.Collect(maps.Keys(s.closing))
	s.mu.Unlock()
	patience := time.After(closingPatience)
	for _, session := range closing {
		select {
		case <-session.Done():
		case <-patience:
			return
		}
	}
}
