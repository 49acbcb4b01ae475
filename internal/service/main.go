package service

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"boringterminal/internal/disk"
	"boringterminal/internal/launchd"
	"boringterminal/internal/paths"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/session"
	"boringterminal/internal/version"
)

// WorkerArgs are the arguments that make this binary call [Worker].
func WorkerArgs() []string { return []string{"service", "disk"} }

// Worker is the process in which the service touches folders that may hang.
func Worker() { disk.Serve(os.Stdin, os.Stdout) }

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
		if err := launchd.Join(); err != nil {
			return err
		}
		return run((*Service).start)
	case fd >= 0 && args[0] == handover.ResumeFlag:
		return run(func(s *Service) error { return s.takeOver(fd) })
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
	disk.Isolate(WorkerArgs()...)
	children := make(chan os.Signal, 1)
	signal.Notify(children, syscall.SIGCHLD)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU) // it has no terminal to be stopped by

	s := newService(dirs, os.Geteuid())
	s.life.catchSignals()
	if err := begin(s); errors.Is(err, paths.ErrLocked) {
		return nil
	} else if err != nil {
		return err
	}
	s.settings.watch()
	s.hosts.Start()
	if len(locals(s.registry)) > 0 {
		time.AfterFunc(session.SettleAfterStart+freeDelay, debug.FreeOSMemory)
	}
	go s.saver.run()
	go func() {
		for range children {
			for _, local := range locals(s.registry) {
				local.CheckChild()
			}
		}
	}()
	s.life.run()
	return nil
}

// start begins a service that follows no other, and restores what the last one saved.
func (s *Service) start() error {
	closeInherited(nil)
	if err := s.life.listener.takeLock(); err != nil {
		return err
	}
	if err := s.life.listener.listen(); err != nil {
		return err
	}
	openLog(s.dirs)
	log.Printf("version %s started as process %d", version.String(), os.Getpid())
	if err := launchd.Refusal(); err != nil {
		s.report(err)
	}
	s.launcher.scopes.Move("service", os.Getpid())
	s.settings.reload()
	s.restore()
	s.life.stayFor(firstClientTimeout)
	s.life.listener.startAccepting()
	return nil
}
