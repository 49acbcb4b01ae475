package window

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Copy sets the clipboard or X11's primary selection. It fails if the display cannot take that much.
func Copy(text string, primary bool) error {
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

// cString makes text safe for GLFW: a NUL would cut it short, and on macOS invalid UTF-8 raises an exception.
func cString(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}
