package window

import (
	"fmt"
	"os"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	// displayPatience is how long the display has to let GLFW start.
	displayPatience = 30 * time.Second
	// handOffPatience is how long an X11 clipboard manager has to take over what was last copied.
	handOffPatience = 3 * time.Second
)

// exitAfter ends the process, reporting err if there is one, unless the timer is stopped first.
// GLFW waits for other programs without a deadline, on the main thread, where nothing can interrupt it.
func exitAfter(patience time.Duration, err error) *time.Timer {
	return time.AfterFunc(patience, func() {
		if err == nil {
			os.Exit(0)
		}
		fmt.Fprintln(os.Stderr, "boringterminal:", err)
		os.Exit(1)
	})
}

// Terminate is the last step of a run whose outcome is err.
func Terminate(err error) {
	defer exitAfter(handOffPatience, err).Stop()
	glfw.Terminate()
}
