package service

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/wire"
)

// A door is how clients find the service: its lock and its socket. The lifecycle mutex guards it.
type door struct {
	lock     *os.File
	listener *net.UnixListener
	socket   os.FileInfo   // the file that listener is bound to
	stopped  chan struct{} // closed when accepting has stopped
	watcher  *fsnotify.Watcher
}

// takeLock makes the folders and becomes their one service.
func (d *door) takeLock(dirs paths.Dirs) error {
	if err := paths.MakePrivate(dirs.State); err != nil {
		return err
	}
	lock, err := dirs.Lock()
	// A client that asks who holds the lock holds it for an instant.
	for attempt := 0; errors.Is(err, paths.ErrLocked) && attempt < 3; attempt++ {
		time.Sleep(time.Millisecond)
		lock, err = dirs.Lock()
	}
	if err != nil {
		return err
	}
	if d.lock != nil {
		d.lock.Close()
	}
	d.lock = lock
	return nil
}

// listen makes the socket. Whatever is in its place is stale, since we hold the lock.
func (d *door) listen(dirs paths.Dirs) error {
	if err := paths.MakePrivate(dirs.Runtime); err != nil {
		return err
	}
	path := dirs.Socket()
	_ = os.Remove(path)
	return paths.WithSocketAddress(path, func(address string) error {
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: address})
		if err != nil {
			return fmt.Errorf("cannot listen on %s: %w", path, errors.Unwrap(err))
		}
		listener.SetUnlinkOnClose(false)
		_ = os.Chmod(path, 0o600) // the folder is what keeps others out
		if d.listener != nil {
			d.listener.Close()
		}
		d.listener = listener
		d.socket, _ = os.Lstat(path)
		return nil
	})
}

// leave removes the socket, if it is still ours, and then lets another service start.
func (d *door) leave(dirs paths.Dirs) {
	if stillAt(dirs.Socket(), d.socket) {
		_ = os.Remove(dirs.Socket())
	}
	d.listener.Close()
	d.lock.Close()
}

func (d *door) holdsLock(dirs paths.Dirs) bool {
	info, _ := d.lock.Stat()
	return stillAt(dirs.LockFile(), info)
}

func stillAt(path string, file os.FileInfo) bool {
	now, err := os.Lstat(path)
	return err == nil && file != nil && os.SameFile(now, file)
}

// startAccepting admits clients until stopAccepting. Those that come in between wait in the kernel.
func (s *Service) startAccepting() {
	listener, stopped := s.door.listener, make(chan struct{})
	s.door.stopped = stopped
	_ = listener.SetDeadline(time.Time{})
	// With no descriptor left, closing this one makes room to tell a client so.
	spare, _ := os.Open(os.DevNull)
	go func() {
		defer close(stopped)
		defer func() { spare.Close() }()
		for {
			socket, err := listener.AcceptUnix()
			if pty.OutOfDescriptors(err) {
				spare.Close()
				if socket, err = listener.AcceptUnix(); err == nil {
					if spare, _ = os.Open(os.DevNull); spare == nil {
						_ = wire.WriteHello(socket, wire.Hello{Error: errNoDescriptors.Error()})
						socket.Close()
						spare, _ = os.Open(os.DevNull)
						continue
					}
				}
			}
			switch {
			case err == nil:
				s.admit(socket)
			case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, net.ErrClosed):
				return
			default:
				log.Printf("cannot accept a connection: %v", err)
				time.Sleep(100 * time.Millisecond)
			}
		}
	}()
}

func (s *Service) stopAccepting() {
	_ = s.door.listener.SetDeadline(time.Unix(1, 0))
	<-s.door.stopped
}

// watchFolders repairs the door when its files are removed, by a cleaner of /tmp or a careless rm.
// Where the system cannot watch, or the folder's parent goes too, a client's SIGWINCH does it.
func (s *Service) watchFolders() {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		log.Printf("cannot watch %s: %v", s.dirs.Runtime, err)
		return
	}
	s.lifecycle.Lock()
	s.door.watcher = watcher
	s.lifecycle.Unlock()
	s.repair()
	for {
		select {
		case <-watcher.Errors:
		case event := <-watcher.Events:
			if !event.Has(fsnotify.Remove|fsnotify.Rename) || event.Name != s.dirs.Socket() && event.Name != s.dirs.LockFile() &&
				event.Name != s.dirs.Runtime && event.Name != s.dirs.State {
				continue
			}
			time.Sleep(20 * time.Millisecond) // lets an rm -r finish
			if _, err := os.Stat(filepath.Dir(s.dirs.State)); !errors.Is(err, fs.ErrNotExist) {
				s.repair()
			}
		}
	}
}

// repair makes the folders, the lock, the socket and the saved state again if they have gone.
func (s *Service) repair() {
	s.lifecycle.Lock()
	defer s.lifecycle.Unlock()
	d := &s.door
	d.watch(s.dirs) // another service may have made the folders; when it leaves, they can be ours again
	defer d.watch(s.dirs)
	if !d.holdsLock(s.dirs) {
		err := d.takeLock(s.dirs)
		s.saver.setOwner(err == nil)
		if err != nil {
			s.report(fmt.Errorf("%s was removed, and cannot be taken back: %w", s.dirs.State, err))
			return
		}
		openLog(s.dirs)
		log.Printf("%s was removed; made it again", s.dirs.LockFile())
	}
	if !stillAt(s.dirs.Socket(), d.socket) {
		s.stopAccepting()
		err := d.listen(s.dirs)
		s.startAccepting()
		if err != nil { // as after a logout, until the next login brings the runtime folder back
			log.Printf("the socket was removed, and cannot be made again yet: %v", err)
		}
	}
}

func (d *door) watch(dirs paths.Dirs) {
	if d.watcher != nil {
		_, _ = d.watcher.Add(dirs.Runtime), d.watcher.Add(dirs.State)
	}
}
