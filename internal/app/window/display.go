package window

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/desktop"
	"boringterminal/internal/ime"
	"boringterminal/internal/render"
)

// quietly runs f and returns what it panics with, since the binding reports some
// failures that way. It reports others only to the log, which is kept from the user.
func quietly(f func()) (err error) {
	previous := log.Writer()
	log.SetOutput(io.Discard)
	defer func() {
		log.SetOutput(previous)
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	f()
	return nil
}

// Init connects to the display. An error is one line that names the cause and the remedy.
func Init() error {
	defer exitAfter(displayPatience, fmt.Errorf("the display did not answer within %v", displayPatience)).Stop()
	var initErr error
	err := quietly(func() {
		glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
		ime.WithoutXIM(func() { initErr = glfw.Init() })
		glfw.DefaultWindowHints() // without a display Init succeeds, and this panics
		survivePeers()
	})
	const remedy = "run this in a desktop session, or use the subcommands, which need no window (see --help)"
	switch display := os.Getenv("DISPLAY"); {
	case err == nil && initErr == nil:
		return nil
	case runtime.GOOS == "darwin":
		return errors.New("cannot reach the window server; " + remedy)
	case display == "":
		return errors.New("no display: DISPLAY is not set; " + remedy)
	default:
		return fmt.Errorf("cannot open the display %q; %s", display, remedy)
	}
}

// createWindow returns a window that is still hidden.
func createWindow(size image.Point) (window *glfw.Window, err error) {
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, desktop.AppID)
	glfw.WindowHintString(glfw.X11InstanceName, desktop.AppID)
	var failure error
	for _, api := range render.APIs() {
		api.Hint()
		failure = quietly(func() { window, err = glfw.CreateWindow(size.X, size.Y, "Boring Terminal", nil, nil) })
		if window != nil {
			return window, nil
		}
	}
	cause := ""
	if err = errors.Join(err, failure); err != nil {
		cause = fmt.Sprintf(" (%v)", err)
	}
	remedy := "update the graphics driver, or install Mesa and set LIBGL_ALWAYS_SOFTWARE=1"
	if runtime.GOOS == "darwin" {
		remedy = "run in a logged-in desktop session; some virtual machines have none"
	}
	return nil, fmt.Errorf("the display has no OpenGL 4.1%s; %s", cause, remedy)
}

// Probe opens a hidden window, and returns the name and version of what would draw in it.
// It must be called from the main goroutine.
func Probe() (renderer string, err error) {
	if err := Init(); err != nil {
		return "", err
	}
	defer glfw.Terminate()
	window, err := createWindow(image.Pt(64, 64))
	if err != nil {
		return "", err
	}
	r, err := render.New(window)
	if err != nil {
		return "", err
	}
	defer r.Close()
	return r.Name(), nil
}

// usableScale guards against an Xft.dpi that is missing or absurd.
func usableScale(scale float32) float64 {
	if !(scale > 0) {
		return 1
	}
	return min(max(float64(scale), 0.5), 8)
}

// MonitorScale returns the primary monitor's pixels to a point.
func MonitorScale() float64 {
	if m := glfw.GetPrimaryMonitor(); m != nil {
		scale, _ := m.GetContentScale()
		return usableScale(scale)
	}
	return 1
}

// toWindowUnits converts pixels for a window that does not exist yet.
func toWindowUnits(pixels image.Point) image.Point {
	if !sizedInPoints {
		return pixels
	}
	scale := MonitorScale()
	return image.Pt(int(math.Ceil(float64(pixels.X)/scale)), int(math.Ceil(float64(pixels.Y)/scale)))
}

func refreshPeriod() time.Duration {
	rate := 60
	if m := glfw.GetPrimaryMonitor(); m != nil {
		if mode := m.GetVideoMode(); mode != nil && mode.RefreshRate > 0 {
			rate = mode.RefreshRate
		}
	}
	return time.Second / time.Duration(rate)
}
