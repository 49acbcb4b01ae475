package app

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"boringterminal/internal/config"
	"boringterminal/internal/desktop"
	"boringterminal/internal/render"
	"boringterminal/internal/render/scene"
	"boringterminal/internal/ui"
	"boringterminal/internal/ui/kit"
)

// host is the app as a [ui.Host].
type host struct{ *app }

func (h host) Post(f func()) { h.queue.post(f) }

func (h host) Typeset(points, scale float64) (image.Point, scene.Measurer) {
	if at := [2]float64{points, scale}; h.typesetter == nil || at != h.typesetAt {
		h.typesetter, h.typesetAt = render.NewTypesetter(h.fonts, points, scale), at
	}
	return h.typesetter.Cell(), h.typesetter
}

func (h host) Reflect(c ui.Chrome) {
	if c.Title != h.chrome.Title {
		h.window.SetTitle(cString(c.Title))
	}
	if c.Shape != h.chrome.Shape {
		h.window.SetCursor(h.cursor(c.Shape))
	}
	if c.Dark != h.chrome.Dark || h.chrome.Title == "" {
		h.frame.SetTitleBar(c.Dark)
	}
	h.desktop.SetBadge(c.Badge)
	h.desktop.SetSecureInput(c.Secure)
	units := func(pixels int) int { return int(float64(pixels) / h.density) }
	h.keyboard.SetCursor(image.Rect(units(c.Caret.Min.X), units(c.Caret.Min.Y), units(c.Caret.Max.X), units(c.Caret.Max.Y)))
	h.chrome = c
}

var standardCursors = map[kit.Shape]glfw.StandardCursor{
	kit.IBeam: glfw.IBeamCursor, kit.Hand: glfw.HandCursor, kit.ResizeSideways: glfw.HResizeCursor,
}

// cursor returns nil for the system's arrow.
func (h host) cursor(shape kit.Shape) *glfw.Cursor {
	if standard, ok := standardCursors[shape]; ok && h.cursors[shape] == nil {
		h.cursors[shape] = glfw.CreateStandardCursor(standard)
	}
	return h.cursors[shape]
}

func (h host) EndComposition() {
	if h.keyboard != nil {
		h.keyboard.Reset()
	}
}

// cString makes text safe for GLFW: a NUL would cut it short, and on macOS invalid UTF-8 raises an exception.
func cString(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}

func (host) Copy(text string, primary bool) error {
	switch text = cString(text); {
	case len(text) > maxCopy():
		return fmt.Errorf("that is too much to copy: the display takes less than %d MiB", maxCopy()>>20+1)
	case primary:
		setPrimary(text)
	default:
		glfw.SetClipboardString(text)
	}
	return nil
}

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

func (h host) Raise() {
	if h.iconified {
		h.window.Restore()
	}
	if h.hidden {
		h.hidden = false
		h.window.Show()
	}
	h.window.Focus()
}

func (h host) Close() {
	if !desktop.OutlivesWindow() {
		h.Quit()
		return
	}
	h.frame.LeaveFullScreen(func() {
		h.hidden = true
		h.window.Hide()
		h.ui.Focus(false)
	})
}

func (h host) Quit() { h.quit = true }
