package app

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/desktop"
	"boringterminal/internal/font"
	"boringterminal/internal/ime"
	"boringterminal/internal/paths"
	"boringterminal/internal/render"
	"boringterminal/internal/ui"
	"boringterminal/internal/ui/kit"
	"boringterminal/internal/ui/pace"
	"boringterminal/internal/wire"
)

// requestPatience outlasts an upgrade, or the restoring of many sessions, during which the service does not answer.
const requestPatience = 30 * time.Second

// GLFW and AppKit work only on the main thread.
func init() { runtime.LockOSThread() }

// An app is one run of the window. Only its queue is shared between goroutines.
type app struct {
	dirs   paths.Dirs
	queue  queue
	client *wire.Client
	ui     *ui.Window

	window   *glfw.Window
	renderer *render.Renderer
	desktop  *desktop.Desktop
	frame    *desktop.Window
	keyboard *ime.Keyboard
	held     heldKeys
	pointer  image.Point
	density  float64 // pixels in one of the units that GLFW sizes the window and places the pointer by
	cursors  map[kit.Shape]*glfw.Cursor

	configFile *config.File
	config     config.Config
	fonts      *font.Library
	fontErr    error
	typesetter *render.Typesetter
	typesetAt  [2]float64 // the size and scale that typesetter was made for

	launched bool     // the first session has been asked for
	folders  []string // from the Dock, until then

	chrome            ui.Chrome
	pacer             pace.Pacer
	hidden, iconified bool
	stepping          bool // a step can provoke a callback, which must not start another
	quit              bool
	err               error // why the service ended the window
}

// Run shows the window until it closes, or hands opts to the window that is
// already open. It must be called from the main goroutine. An error is one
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
	env := dirs.Environ(os.Environ())
	a := &app{dirs: dirs, configFile: config.Open(dirs.ConfigFile()), density: 1, cursors: map[kit.Shape]*glfw.Cursor{}}
	var problems []config.Problem
	a.config, problems = a.configFile.Reload()
	a.openFonts()
	defer func() { a.fonts.Close() }()

	// The service starts while GLFW does.
	var attached wire.Attached
	connected := make(chan error, 1)
	go func() {
		var err error
		attached, err = a.connect()
		connected <- err
	}()
	a.desktop = desktop.New(a.desktopHandlers())
	displayErr := initGLFW()
	if displayErr == nil {
		defer func() { terminateGLFW(err) }()
	}
	defer a.desktop.Close()
	err = <-connected
	if a.client != nil {
		defer a.client.Close()
	}
	switch {
	case errors.Is(err, wire.ErrWindowExists):
		return a.handOver(opts, env)
	case displayErr != nil:
		return displayErr
	case err != nil:
		return err
	}

	a.ui = ui.New(ui.Options{
		Host: host{a}, Service: a.client, Attached: attached, Config: a.config,
		System: action.Host(), Scale: monitorScale(), Env: env, Home: paths.Home(), Now: time.Now,
	})
	a.ui.Configure(a.config, problems)
	return a.show(opts)
}

func (a *app) connect() (attached wire.Attached, err error) {
	if a.client, err = wire.Connect(a.dirs, wire.Options{Upgrade: true}); err != nil {
		return attached, err
	}
	err = a.request(func(ctx context.Context) (err error) {
		attached, err = a.client.Attach(ctx, func(event wire.Event) { a.queue.post(func() { a.handle(event) }) })
		return err
	})
	return attached, err
}

func (a *app) handle(event wire.Event) {
	if stopped, ok := event.(wire.Stopped); ok && !errors.Is(stopped.Err, wire.ErrStopped) {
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

// handOver gives the window that is already open this launch's session, and raises it.
func (a *app) handOver(opts Options, env []string) error {
	open := opts.session()
	open.Env, open.Focus = env, true
	return a.request(func(ctx context.Context) error {
		if _, err := a.client.Open(ctx, open); err != nil {
			return err
		}
		return a.client.Raise(ctx)
	})
}

// launch opens the first sessions.
func (a *app) launch(opts Options) error {
	a.launched = true
	open := func(open wire.Open) error {
		return a.request(func(ctx context.Context) error { return a.ui.Launch(ctx, open) })
	}
	return opts.launch(a.folders, open, func(err error) { a.ui.Notify(err.Error()) })
}

// show creates the window and runs it. The window stays hidden until the first
// session has started, and that starts only once there is a window to show it in.
func (a *app) show(opts Options) (err error) {
	if a.window, err = createWindow(a.firstSize(opts)); err != nil {
		return err
	}
	a.frame = a.desktop.Attach(desktopID(a.window))
	a.keyboard = ime.New(a.keyboardOptions())
	defer a.keyboard.Close()
	a.queue.open()
	defer a.queue.close()

	a.measure()
	a.desktop.Dispatch()
	a.queue.run()
	if err := a.launch(opts); err != nil {
		return err
	}
	a.listen()
	a.ui.Update()
	decorate(a.window)
	a.window.Show()
	if a.renderer, err = render.New(a.window); err != nil {
		return err
	}
	defer a.renderer.Close()

	a.applyKeys()
	watcher, err := a.configFile.Watch(func() {
		cfg, problems := a.configFile.Reload()
		a.queue.post(func() { a.reconfigure(cfg, problems) })
	})
	if a.ui.Warn("watch", err); err == nil {
		defer watcher.Close()
	}
	a.pacer.Refresh = refreshPeriod()
	a.loop()
	return a.err
}

// firstSize returns the window's size in GLFW's units. Only one that was asked for may exceed the screen.
func (a *app) firstSize(opts Options) image.Point {
	const defaultCols, defaultRows = 100, 30
	if opts.Cols > 0 {
		return toWindowUnits(a.ui.SizeFor(opts.Cols, opts.Rows))
	}
	cols, rows := a.ui.LastSize()
	if cols <= 0 || rows <= 0 {
		cols, rows = defaultCols, defaultRows
	}
	size := toWindowUnits(a.ui.SizeFor(cols, rows))
	if room := workArea(); !room.Empty() {
		size = image.Pt(min(size.X, room.Dx()), min(size.Y, room.Dy()))
	}
	return size
}
