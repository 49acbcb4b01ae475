package service

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/service/handover"
	"boringterminal/internal/wire"
)

// A listener is how clients find the service: its lock and its socket. It belongs to the life cycle's goroutine.
type listener struct {
	dirs  paths.Dirs
	admit func(*net.UnixConn)

	lock    *os.File
	socket  *net.UnixListener
	file    os.FileInfo   // that socket is bound to
	stopped chan struct{} // closed when accepting has stopped
	watcher *fsnotify.Watcher
}

// takeLock makes the folders and becomes their one service.
func (l *listener) takeLock() error {
	if err := paths.MakePrivate(l.dirs.State); err != nil {
		return err
	}
	lock, err := l.dirs.Lock()
	// A client that asks who holds the lock holds it for an instant.
	for attempt := 0; errors.Is(err, paths.ErrLocked) && attempt < 3; attempt++ {
		time.Sleep(time.Millisecond)
		lock, err = l.dirs.Lock()
	}
	if err != nil {
		return err
	}
	if l.lock != nil {
		l.lock.Close()
	}
	l.lock = lock
	return nil
}

// listen makes the socket. Whatever is in its place is stale, since we hold the lock.
func (l *listener) listen() error {
	if err := paths.MakePrivate(l.dirs.Runtime); err != nil {
		return err
	}
	path := l.dirs.Socket()
	_ = os.Remove(path)
	return paths.WithSocketAddress(path, func(address string) error {
		socket, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: address})
		if err != nil {
			return fmt.Errorf("cannot listen on %s: %w", path, errors.Unwrap(err))
		}
		socket.SetUnlinkOnClose(false)
		_ = os.Chmod(path, 0o600) // the folder is what keeps others out
		if l.socket != nil {
			l.socket.Close()
		}
		l.socket = socket
		l.file, _ = os.Lstat(path)
		return nil
	})
}

// leave removes the socket, if it is still ours, and then lets another service start.
func (l *listener) leave() {
	if stillAt(l.dirs.Socket(), l.file) {
		_ = os.Remove(l.dirs.Socket())
	}
	l.socket.Close()
	l.lock.Close()
}

func (l *listener) holdsLock() bool {
	info, _ := l.lock.Stat()
	return stillAt(l.dirs.LockFile(), info)
}

func stillAt(path string, file os.FileInfo) bool {
	now, err := os.Lstat(path)
	return err == nil && file != nil && os.SameFile(now, file)
}

// startAccepting admits clients until stopAccepting. Those that come in between wait in the kernel.
func (l *listener) startAccepting() {
	accepting, stopped := l.socket, make(chan struct{})
	l.stopped = stopped
	_ = accepting.SetDeadline(time.Time{})
	// With no descriptor left, closing this one makes room to tell a client so.
	spare, _ := os.Open(os.DevNull)
	go func() {
		defer close(stopped)
		defer func() { spare.Close() }()
		for {
			socket, err := accepting.AcceptUnix()
			if pty.OutOfDescriptors(err) {
				spare.Close()
				socket, err = accepting.AcceptUnix()
				if err == nil {
					spare, _ = os.Open(os.DevNull)
					if spare == nil {
						_ = wire.WriteHello(socket, wire.Hello{Error: errNoDescriptors.Error()})
						socket.Close()
						spare, _ = os.Open(os.DevNull)
						continue
					}
				}
			}
			switch {
			case err == nil:
				l.admit(socket)
			case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, net.ErrClosed):
				return
			default:
				log.Printf("cannot accept a connection: %v", err)
				time.Sleep(100 * time.Millisecond)
			}
		}
	}()
}

func (l *listener) stopAccepting() {
	_ = l.socket.SetDeadline(time.Unix(1, 0))
	<-l.stopped
}

// descriptor returns the socket's, for an exec.
func (l *listener) descriptor() (socket int, err error) {
	raw, err := l.socket.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { socket = int(fd) })
	}
	return socket, err
}

// inherit takes the lock and the socket of the service that has become this one.
func (l *listener) inherit(manifest handover.Manifest) error {
	l.lock = os.NewFile(uintptr(manifest.Lock), "lock")
	file := os.NewFile(uintptr(manifest.Listener), "socket")
	defer file.Close()
	inherited, _ := net.FileListener(file)
	var ok bool
	if l.socket, ok = inherited.(*net.UnixListener); !ok {
		return l.listen()
	}
	l.file, _ = os.Lstat(l.dirs.Socket())
	return nil
}

// watchFolders calls removed when the lock or the socket may have gone, to a cleaner of /tmp or a careless rm.
// Where the system cannot watch, or the folder's parent goes too, a client's SIGWINCH says so.
func (l *listener) watchFolders(removed func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		log.Printf("cannot watch %s: %v", l.dirs.Runtime, err)
		return
	}
	l.watcher = watcher
	watched := []string{l.dirs.Socket(), l.dirs.LockFile(), l.dirs.Runtime, l.dirs.State}
	go func() {
		for {
			select {
			case <-watcher.Errors:
			case event := <-watcher.Events:
				if !event.Has(fsnotify.Remove|fsnotify.Rename) || !slices.Contains(watched, event.Name) {
					continue
				}
				time.Sleep(20 * time.Millisecond) // lets an rm -r finish
				if _, err := os.Stat(filepath.Dir(l.dirs.State)); !errors.Is(err, fs.ErrNotExist) {
					removed()
				}
			}
		}
	}()
}

// watch aims the watcher at the folders as they now are.
func (l *listener) watch() {
	if l.watcher != nil {
		_, _ = l.watcher.Add(l.dirs.Runtime), l.watcher.Add(l.dirs.State)
	}
}
