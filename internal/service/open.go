package service

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/session"
	"boringterminal/internal/shell"
	"boringterminal/internal/version"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
)

// open starts a session. Nothing is left of one that fails.
func (s *Service) open(request wire.Open) (wire.ID, error) {
	if request.Cols < 0 || request.Cols > vt.MaxCols || request.Rows < 0 || request.Rows > vt.MaxRows {
		return 0, fmt.Errorf("a session cannot be %dx%d; the largest is %dx%d", request.Cols, request.Rows, vt.MaxCols, vt.MaxRows)
	}
	if err := session.CheckName(request.Name); err != nil {
		return 0, err
	}
	dir, err := s.folderFor(request)
	if err != nil {
		return 0, err
	}
	s.reloadConfig() // a script may have written it a moment ago, before any watcher could tell

	s.opening.Lock()
	defer s.opening.Unlock()
	s.mu.Lock()
	count, stopping := len(s.entries), s.stopping
	options := session.Options{ID: s.NextID, Host: s, Name: request.Name, Size: s.Size, KeepSize: request.KeepSize, Settings: new(s.settings())}
	s.mu.Unlock()
	switch {
	case stopping:
		return 0, errors.New("the service is stopping; try again")
	case request.IfEmpty && count > 0:
		return 0, nil
	case count >= MaxSessions:
		return 0, fmt.Errorf("there are %d sessions, which is the limit; close some", MaxSessions)
	case !descriptorsToSpare():
		return 0, errNoDescriptors
	}
	options.Size.Cols, options.Size.Rows = cmp.Or(request.Cols, options.Size.Cols), cmp.Or(request.Rows, options.Size.Rows)
	opened, err := session.New(options)
	if err != nil {
		return 0, explainStart("a session", err)
	}
	if err := s.launch(opened, request.Command, request.Env, dir); err != nil {
		opened.Discard()
		return 0, err
	}
	if err := s.store.ReserveID(uint64(options.ID)); err != nil {
		log.Printf("cannot note the next id: %v", err) // the saver meets the same fault, and reports it
	}
	s.add(opened, request.After, request.Focus)
	return options.ID, nil
}

// add lists a new session and sets it going.
func (s *Service) add(opened *session.Session, after wire.ID, focus bool) {
	e := &entry{opened, opened.First()}
	s.mu.Lock()
	defer s.mu.Unlock()
	at := len(s.entries)
	if i := s.index(after); i >= 0 {
		at = i + 1
	}
	s.entries = slices.Insert(s.entries, at, e)
	s.NextID = max(s.NextID, opened.ID()+1)
	if focus {
		s.Select = opened.ID()
	}
	opened.Configure(new(s.settings())) // a theme may have come while it was starting
	s.saver.listChanged()
	s.announce(wire.Opened, e.summary)
	opened.Run()
}

// launch starts command, or the user's shell, in a session.
func (s *Service) launch(in *session.Session, command, env []string, dir string) error {
	s.mu.Lock()
	settings := s.config
	s.mu.Unlock()
	launch, err := shell.Prepare(shell.Request{
		Command: command, Shell: settings.Shell, Env: s.dirs.Environ(env), Dir: dir,
		SessionID: uint64(in.ID()), Version: version.String(),
		Integration: settings.ShellIntegration, ScriptDir: filepath.Join(s.dirs.State, "shell"),
	})
	if err != nil {
		return err
	}
	<-s.scoped
	err = in.Start(session.Launch{
		Command: pty.Command{Path: launch.Path, Args: launch.Args, Env: launch.Env, Dir: dir},
		Shell:   len(command) == 0 || launch.Marks, Marks: launch.Marks,
	})
	if err != nil {
		return explainStart(launch.Path, err)
	}
	if launch.Notice != "" {
		s.Notice(wire.Notice{ID: in.ID(), Text: launch.Notice, Shell: settings.Shell})
	}
	if text := denial(runtime.GOOS, dir, readable(dir)); text != "" {
		s.Notice(wire.Notice{ID: in.ID(), Text: text})
	}
	return nil
}

func explainStart(what string, err error) error {
	remedy := ""
	switch {
	case pty.OutOfDescriptors(err):
		return errNoDescriptors
	case errors.Is(err, syscall.ENOEXEC):
		remedy = "; a script needs a #! line"
	case err == syscall.ENOENT:
		remedy = "; check the interpreter in its #! line"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EAGAIN):
		remedy = "; the system is out of terminals or processes, so close some"
	}
	return fmt.Errorf("cannot start %q: %w%s", what, err, remedy)
}

// folderFor returns where a session starts.
func (s *Service) folderFor(request wire.Open) (string, error) {
	if request.Cwd != "" {
		return request.Cwd, checkFolder(request.Cwd)
	}
	var beside string
	if other, err := s.session(request.Beside); err == nil {
		beside = other.Folder()
	}
	return firstFolder(beside), nil
}

// firstFolder returns dir if a session can start there, or else home.
func firstFolder(dir string) string {
	for _, dir := range []string{dir, paths.Home()} {
		if checkFolder(dir) == nil {
			return dir
		}
	}
	return "/"
}

func checkFolder(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case !filepath.IsAbs(dir):
		err = errors.New("the path is not absolute")
	case err == nil && !info.IsDir():
		err = syscall.ENOTDIR
	case err == nil:
		err = unix.Access(dir, unix.X_OK)
	}
	if text := denial(runtime.GOOS, dir, err); text != "" {
		return errors.New(text)
	}
	if err != nil {
		return fmt.Errorf("cannot start in %q: %w; name a folder that you can enter", dir, paths.Cause(err))
	}
	return nil
}

// readable returns why dir cannot be listed, if it cannot.
func readable(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err = file.Readdirnames(1); err == io.EOF {
		return nil
	}
	return err
}

// denial explains a refusal that comes from the system's policy (EPERM) and not from the folder's
// mode (EACCES). macOS does that to a service that has outlived the app that the user gave access to.
func denial(goos, dir string, err error) string {
	if !errors.Is(err, syscall.EPERM) {
		return ""
	}
	remedy := "allow it in the system's security policy"
	if goos == "darwin" {
		remedy = "allow Boring Terminal in System Settings > Privacy & Security > Files and Folders"
	}
	return fmt.Sprintf("the system denies the service access to %s; %s, and if that is not enough, finish your work and run 'boringterminal service stop --force'", dir, remedy)
}
