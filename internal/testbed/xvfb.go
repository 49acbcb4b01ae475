package testbed

import (
	"os"
	"os/exec"
	"syscall"
)

// startXvfb returns the number of a new display. No server starts while one ends, in any test
// binary: an ending one frees its number before it removes its socket, which by then could be the next one's.
func startXvfb(t T, args []string) string {
	t.Helper()
	cmd := exec.Command("Xvfb", args...)
	if cmd.Err != nil {
		t.Fatalf("%v (\"make deps\" installs what the tests need)", cmd.Err)
	}
	defer lockFile(t, cmd.Path, syscall.LOCK_SH)()
	server, number := startServer(t, cmd)
	t.Cleanup(func() {
		defer lockFile(t, cmd.Path, syscall.LOCK_EX)()
		server.Stop()
	})
	return number
}

func lockFile(t T, path string, how int) (unlock func()) {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	Eventually(t, "a lock on "+path, func() bool { return syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB) == nil })
	return func() { _ = file.Close() }
}
