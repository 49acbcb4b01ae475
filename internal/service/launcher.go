package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"boringterminal/internal/disk"
	"boringterminal/internal/osc7577"
	"boringterminal/internal/paths"
	"boringterminal/internal/pty"
	"boringterminal/internal/service/registry"
	"boringterminal/internal/service/scope"
	"boringterminal/internal/service/server"
	"boringterminal/internal/service/store"
	"boringterminal/internal/session"
	"boringterminal/internal/shell"
	"boringterminal/internal/version"
	"boringterminal/internal/vt"
	"boringterminal/internal/wire"
	"boringterminal/internal/worktree"
)

// A launcher starts sessions and their processes.
type launcher struct {
	dirs       paths.Dirs
	registry   *registry.Registry
	server     *server.Server
	settings   *settings
	newSession func(session.Options) (*session.Session, error)
	scopes     *scope.Mover

	// mu makes one session at a time, so that ids are in order and IfEmpty is exact.
	mu      sync.Mutex
	stopped bool
}

var errStopping = errors.New("the service is stopping; try again")

func newLauncher(dirs paths.Dirs, sessions *registry.Registry, clients *server.Server, settings *settings,
	newSession func(session.Options) (*session.Session, error)) *launcher {
	return &launcher{dirs: dirs, registry: sessions, server: clients, settings: settings, newSession: newSession,
		scopes: scope.NewMover(scope.Manager("/", os.Getenv("XDG_RUNTIME_DIR")))}
}

// stopIf starts nothing more if condition holds while nothing is starting, and reports whether it did.
func (l *launcher) stopIf(condition func() bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = condition()
	return l.stopped
}

func checkOpen(request wire.Open) error {
	if request.Cols < 0 || request.Cols > vt.MaxCols || request.Rows < 0 || request.Rows > vt.MaxRows {
		return fmt.Errorf("a session cannot be %dx%d; the largest is %dx%d", request.Cols, request.Rows, vt.MaxCols, vt.MaxRows)
	}
	return session.CheckName(request.Name)
}

// open starts a session on this machine. Nothing is left of one that fails, but for its worktree.
func (l *launcher) open(request wire.Open) (reply wire.Reply, err error) {
	var reloaded sync.WaitGroup
	reloaded.Go(l.settings.reload) // a script may have written it a moment ago, before any watcher could tell
	pathChecked := checkPathIfSlow(request.Env)
	dir, err := l.folderFor(request)
	pathChecked()
	reloaded.Wait()
	if err == nil && request.Worktree != "" {
		dir, reply.Group, err = l.worktreeFor(request, dir)
		request.Placement = inGroup(request.Placement, reply.Group)
	}
	if err != nil {
		return wire.Reply{}, err
	}
	reply.Text = []byte(dir.notice)
	reply.ID, err = l.openIn(dir, request, opening{})
	return reply, err
}

// worktreeFor makes or finds the worktree that a request asks for, and names its repository.
func (l *launcher) worktreeFor(request wire.Open, in folder) (_ folder, repository string, err error) {
	if in.fallback {
		return folder{}, "", fmt.Errorf("the repository's folder cannot be entered, so no worktree of %q was made", request.Worktree)
	}
	if err := cmp.Or(l.checkRoom(), l.registry.Layout().CanAdd(request.Placement)); err != nil {
		return folder{}, "", err
	}
	tree, err := worktree.Open(context.Background(), in.path, request.Worktree, request.Env)
	return folder{path: tree.Path, notice: tree.Notice}, tree.Repository, err
}

// inGroup puts a worktree's session in its repository's group, unless it was given a group or a split.
func inGroup(at wire.Placement, repository string) wire.Placement {
	if repository == "" || at.Group != "" || at.Split != 0 {
		return at
	}
	return wire.Placement{Group: repository}
}

// folderFor returns where a session starts. A shell whose folder hangs starts at home, but a command
// that was meant for one folder is never run in another.
func (l *launcher) folderFor(request wire.Open) (folder, error) {
	if request.Cwd == "" {
		var beside []string
		if other := findLocal(l.registry, request.Beside); other != nil {
			beside = other.Folders()
		}
		return firstFolder(beside...), nil
	}
	dir, err := checkFolder(request.Cwd)
	switch {
	case !errors.Is(err, disk.ErrHung):
		return dir, err
	case len(request.Command) > 0:
		return dir, fmt.Errorf("%w, so the command was not run; mend the mount, or name another folder", err)
	}
	return firstFolder(request.Cwd), nil // which now fails at once
}

// An opening is what sets a host's own row apart. Its id is zero for a new one.
type opening struct {
	id   wire.ID
	link wire.Link
}

func (l *launcher) openIn(dir folder, request wire.Open, as opening) (wire.ID, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.stopped:
		return 0, errStopping
	case request.IfEmpty && !isEmpty(l.registry):
		return 0, nil
	}
	if err := cmp.Or(l.checkRoom(), l.registry.Layout().CanAdd(request.Placement)); err != nil {
		return 0, err
	}
	id := cmp.Or(as.id, l.registry.NextID())
	size := l.server.SizeFor(id, request.Placement)
	size.Cols, size.Rows = cmp.Or(request.Cols, size.Cols), cmp.Or(request.Rows, size.Rows)
	opened, err := l.newSession(session.Options{ID: id, Name: request.Name, Size: size, KeepSize: request.KeepSize})
	if err != nil {
		return 0, explainStart("a session", err)
	}
	notices, err := l.launch(id, request, dir.path, nil, opened.Start)
	if err != nil {
		opened.Discard()
		return 0, err
	}
	l.reserve(id)
	l.list(opened, as.link, request.Placement, append(notices, wire.Notice{Text: dir.notice}))
	if request.Focus {
		l.server.Select(id)
	}
	return id, nil
}

// reserve notes that every id up to last is taken.
func (l *launcher) reserve(last wire.ID) {
	l.registry.Reserve(last + 1)
	if err := store.ReserveID(l.dirs.State, uint64(l.registry.NextID()-1)); err != nil {
		log.Printf("cannot note the next id: %v", err) // the saver meets the same fault, and reports it
	}
}

func (l *launcher) checkRoom() error {
	switch count := len(locals(l.registry)); {
	case count >= wire.MaxSessions:
		return fmt.Errorf("there are %d sessions, which is the limit; close some", wire.MaxSessions)
	case !descriptorsToSpare():
		return errNoDescriptors
	}
	return nil
}

// list adds a new session to the registry, and sets it going.
func (l *launcher) list(opened *session.Session, link wire.Link, at wire.Placement, notices []wire.Notice) {
	summary := opened.First()
	summary.Link = link
	if err := l.registry.Add(local{opened}, summary, at); err != nil { // its place went while it was starting
		notices = append(notices, wire.Notice{Text: err.Error()})
	}
	l.settings.start(opened)
	l.report(opened.ID(), notices)
}

func (l *launcher) report(id wire.ID, notices []wire.Notice) {
	for _, notice := range notices {
		if notice.Text != "" {
			notice.ID = id
			l.server.Notice(notice)
		}
	}
}

// resume has a restored session's shell start again, and run what the session offers.
func (l *launcher) resume(restored *session.Session) error {
	argv, dir, err := restored.Offer()
	if err != nil {
		return err
	}
	start := func(launch session.Launch) error { return restored.Restart(launch, session.IdleWithOffer) }
	notices, err := l.launch(restored.ID(), wire.Open{Env: os.Environ()}, dir, argv, start)
	l.report(restored.ID(), notices)
	return err
}

// relaunch gives an exited session another process, for a caller that no request waits for.
func (l *launcher) relaunch(in *session.Session, request wire.Open, dir folder) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return errStopping
	}
	start := func(launch session.Launch) error { return in.Restart(launch, session.ExitedProcess) }
	notices, err := l.launch(in.ID(), request, dir.path, nil, start)
	l.report(in.ID(), append(notices, wire.Notice{Text: dir.notice}))
	return err
}

// pause starts nothing until resume is called.
func (l *launcher) pause() (resume func()) {
	l.mu.Lock()
	return l.mu.Unlock
}

// launch has start run request's command, or else the user's shell, which first runs run.
func (l *launcher) launch(id wire.ID, request wire.Open, dir string, run []string, start func(session.Launch) error) ([]wire.Notice, error) {
	config, token := l.settings.current(), osc7577.NewToken()
	prepared, err := shell.Prepare(shell.Request{
		Command: request.Command, Login: request.Login, Run: run, Shell: config.Shell, Env: l.dirs.Environ(request.Env), Dir: dir,
		SessionID: uint64(id), Version: version.String(), Token: token,
		Integration: config.ShellIntegration, ScriptDir: filepath.Join(l.dirs.State, "shell"),
	})
	if err != nil {
		return nil, err
	}
	err = start(session.Launch{
		Command: pty.Command{Path: prepared.Path, Args: prepared.Args, Env: prepared.Env, Dir: dir, Limits: request.Limits,
			Started: func(pid int) { l.scopes.Move(fmt.Sprintf("session-%d", id), pid) }},
		Shell: len(request.Command) == 0 || prepared.Marks, Marks: prepared.Marks, Token: token,
	})
	if err != nil {
		return nil, explainStart(prepared.Path, err)
	}
	return []wire.Notice{{Text: prepared.Notice, Shell: config.Shell}}, nil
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
