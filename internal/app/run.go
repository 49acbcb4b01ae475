package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"boringterminal/internal/action"
	"boringterminal/internal/app/window"
	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/desktop"
	"boringterminal/internal/disk"
	"boringterminal/internal/font"
	"boringterminal/internal/limits"
	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/render"
	"boringterminal/internal/ui"
	"boringterminal/internal/ui/hosts"
	"boringterminal/internal/ui/pane"
	"boringterminal/internal/wire"
)

// requestPatience outlasts an upgrade, or the restoring of many sessions, during which the service does not answer.
const requestPatience = 30 * time.Second

// GLFW and AppKit work only on the main thread.
func init() { runtime.LockOSThread() }

// An app is the process that has the windows. Only its queue and temp are shared between goroutines.
type app struct {
	dirs    paths.Dirs
	queue   queue
	temp    tempFolder
	client  *client.Client
	desktop *desktop.Desktop
	ui      *ui.Windows
	process window.Process
	windows []*window.Window

	configFile  *config.File
	config      config.Config
	fonts       *font.Library
	fontErr     error
	typesetters map[[2]float64]*render.Typesetter // by font size and scale

	launched bool     // the first session has been asked for
	folders  []string // from the Dock, until then

	stepping bool // a step can provoke a callback, which must not start another
	quit     bool
	err      error // why the service ended the windows
}

// Probe returns the name and version of what would draw. It must be called from the main goroutine.
func Probe() (renderer string, err error) { return window.Probe() }

// Run shows the windows until the last one closes, or hands opts to the process that
// has them already. It must be called from the main goroutine. An error is one
// line that names the cause and the remedy.
func Run(opts Options) error {
	desktop.PrepareLaunch()
	err := run(opts)
	if err != nil {
		desktop.ReportFailure(err)
	}
	return err
}

func run(opts Options) (err error) {
	dirs, err := paths.Find()
	if err != nil {
		return err
	}
	if err := disk.LeaveFolder(); err != nil {
		return err
	}
	a := &app{dirs: dirs, configFile: config.Open(dirs.ConfigFile())}
	defer a.temp.remove()

	// Each of these waits for another process, so they do it while GLFW starts.
	var (
		starting sync.WaitGroup
		problems []config.Problem
		attached client.Attached
		caller   = wire.Open{Env: dirs.Environ(os.Environ())}
	)
	starting.Go(func() { a.config, problems = a.configFile.Reload() })
	starting.Go(func() { caller.Limits = limits.Current() })
	starting.Go(func() { attached, err = a.connect() })
	a.desktop = desktop.New(a.desktopHandlers())
	displayErr := window.Init()
	if displayErr == nil {
		defer func() { window.Terminate(err) }()
	}
	defer a.desktop.Close()
	starting.Wait()
	if a.client != nil {
		defer a.client.Close()
	}
	switch {
	case errors.Is(err, wire.ErrWindowExists):
		return a.handOver(opts, caller)
	case displayErr != nil:
		return displayErr
	case err != nil:
		return err
	}

	a.openFonts()
	defer func() { a.fonts.Close() }()
	a.process = window.Process{Desktop: a.desktop, Typesetter: a.typesetter, Wake: a.queue.wake, Step: a.stepNow, Quit: host{a}.Quit}
	a.ui = ui.New(ui.Options{
		Host: host{a}, Service: a.client, Viewer: func() pane.Viewer { return a.client.Viewer() }, Attached: attached,
		Link:   func(name string) hosts.Link { return remote.LinkTo(dirs, name) },
		Config: a.config, System: action.Host(), Caller: caller, Home: paths.Home(),
	})
	a.ui.Configure(a.config, problems)
	return a.show(opts)
}

func (a *app) connect() (attached client.Attached, err error) {
	if a.client, err = client.Connect(a.dirs, client.Options{Upgrade: true}); err != nil {
		return attached, err
	}
	err = a.request(func(ctx context.Context) (err error) {
		attached, err = a.client.Attach(ctx, func(event client.Event) { a.queue.post(func() { a.handle(event) }) })
		return err
	})
	return attached, err
}

func (a *app) handle(event client.Event) {
	if stopped, ok := event.(client.Stopped); ok && !errors.Is(stopped.Err, client.ErrStopped) {
		a.err = stopped.Err
	}
	a.ui.Handle(event)
}

// request puts a deadline on a call to the service.
func (a *app) request(call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), requestPatience)
	defer cancel()
	err := call(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the service did not answer within %v; see %s", requestPatience, a.dirs.Log())
	}
	return err
}

// handOver opens this launch's session, and has the process with the windows show it.
func (a *app) handOver(opts Options, caller wire.Open) error {
	open := opts.session()
	open.Env, open.Limits = caller.Env, caller.Limits
	if opts.NewWindow {
		open.Cols, open.Rows = opts.Cols, opts.Rows
	}
	return a.request(func(ctx context.Context) error {
		id, err := a.client.Open(ctx, open)
		if err == nil {
			err = a.client.Raise(ctx, wire.Raise{NewWindow: opts.NewWindow, Cols: opts.Cols, Rows: opts.Rows, Select: id})
		}
		if err == nil && opts.Shown != nil {
			opts.Shown(id)
		}
		return err
	})
}

// launch opens the first sessions, and returns the one that the flags asked for.
func (a *app) launch(opts Options) (id wire.ID, err error) {
	a.launched = true
	open := func(open wire.Open) error {
		return a.request(func(ctx context.Context) (err error) {
			id, err = a.ui.Launch(ctx, open, opts.NewWindow || opts.Shown != nil)
			return err
		})
	}
	err = opts.launch(a.folders, open, func(err error) { a.ui.Notices().Notify(err.Error()) })
	return id, err
}

// show creates the windows and runs them. They stay hidden until the first
// session has started, and that starts only once there is a window to show it in.
func (a *app) show(opts Options) error {
	defer func() {
		for _, w := range a.windows {
			w.Release()
		}
	}()
	if err := a.ui.Restore(opts.Cols, opts.Rows); err != nil {
		return err
	}
	a.queue.open()
	defer a.queue.close()

	a.desktop.Dispatch()
	a.queue.run()
	id, err := a.launch(opts)
	if err != nil {
		return err
	}
	if err := a.ui.Show(); err != nil {
		return err
	}
	if opts.Shown != nil {
		opts.Shown(id)
	}

	a.desktop.SetMenus(a.ui.Keymap())
	watcher, err := a.configFile.Watch(func() {
		cfg, problems := a.configFile.Reload()
		a.queue.post(func() { a.reconfigure(cfg, problems) })
	})
	a.ui.Notices().Warn("watch", err)
	if err == nil {
		defer watcher.Close()
	}
	a.loop()
	return a.err
}
