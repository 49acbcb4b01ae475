package app

import "errors"

// Run shows the window until it closes, or hands opts to the window that is
// already open. It must be called from the main goroutine. An error is one
// line that names the cause and the remedy.
func Run(opts Options) error {
	return errors.New("the window is not built yet")
}
