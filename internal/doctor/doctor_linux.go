package doctor

import (
	"os"

	"boringterminal/internal/desktop"
)

const openGLRemedy = "check that the display accepts clients, and install a driver with OpenGL 4.1, such as libgl1-mesa-dri"

func checkCocoa(bool) []finding { return nil }

func checkDisplay() finding {
	if name := os.Getenv("DISPLAY"); name != "" {
		if desktop.DisplayHangs() {
			return fail("the X server at "+name+" does not answer", "restart the desktop session, or set DISPLAY to one that works")
		}
		return ok("X11 " + name)
	}
	if name := os.Getenv("WAYLAND_DISPLAY"); name != "" {
		return warn("Wayland "+name+", without XWayland", "enable XWayland, or build with -tags wayland")
	}
	return fail("DISPLAY is not set", "run in a desktop session; the service and the command line work without one")
}
