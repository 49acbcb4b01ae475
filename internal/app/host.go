package app

import (
	"errors"
	"os"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/app/window"
	"boringterminal/internal/config"
	"boringterminal/internal/desktop"
	"boringterminal/internal/disk"
	"boringterminal/internal/ui"
)

// host is the app as a [ui.Host].
type host struct{ *app }

func (h host) Post(f func()) { h.queue.post(f) }

func (h host) Surface(w *ui.Window) (ui.Surface, float64) {
	surface := window.New(&h.process, w)
	h.windows = append(h.windows, surface)
	return surface, window.MonitorScale()
}

func (h host) Reflect(badge int, secure bool) {
	h.desktop.SetBadge(badge)
	h.desktop.SetSecureInput(secure)
}

func (host) Copy(text string, primary bool) error { return window.Copy(text, primary) }

func (h host) Clipboard(primary bool, done func(text string, isPath bool, err error)) {
	h.readText(primary, func(text string, err error) {
		if text != "" || err != nil || primary {
			done(text, false, err)
			return
		}
		h.desktop.PasteImage(func(path string, err error) {
			if errors.Is(err, desktop.ErrNoImage) {
				err = nil
			}
			done(path, path != "", err)
		})
	})
}

// readText prefers the desktop's reader, because on X11 GLFW's waits for ever on an owner that has hung.
func (h host) readText(primary bool, done func(string, error)) {
	h.desktop.ReadText(primary, func(text string, err error) {
		if errors.Is(err, errors.ErrUnsupported) {
			if text, err = "", nil; !primary {
				text = glfw.GetClipboardString()
			}
		}
		h.Post(func() { done(text, err) })
	})
}

func (h host) Open(uri string) { h.desktop.Open(uri) }

func (h host) Edit(path string) { h.desktop.Edit(path) }

func (h host) ConfigFile() (string, error) {
	return h.dirs.ConfigFile(), config.WriteStarter(h.dirs.ConfigFile())
}

func (h host) WriteTemp(name, text string) (string, error) {
	return disk.Do(os.TempDir(), func() (string, error) { return h.temp.write(name, text) })
}

func (h host) Quit() { h.quit = true }
