// Package testbed runs the real program in a world of its own: a private X
// server, session bus, home folder and service. Worlds share nothing, so tests
// may run in parallel, and every process is ended when its test is.
//
//	func TestMain(m *testing.M) { os.Exit(testbed.Run(m.Run)) }
//
//	in := testbed.NewInstance(t)
//	win := in.Launch(testbed.NewDisplay(t, testbed.DisplayOptions{}))
//	win.Type("echo $((6*7))\n")
//	in.AwaitText(in.Focused().ID, "42")
//
// A [Display] and a [Bus] need Linux; an [Instance] runs anywhere.
package testbed

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// EnvBinary names a built program to test instead of building one.
const EnvBinary = "BORINGTERMINAL_TEST_BINARY"

// Deadline is how long anything is waited for. It is generous because only a
// failing test ever reaches it.
const Deadline = 45 * time.Second

// T is the part of [testing.TB] that the testbed needs.
type T interface {
	Helper()
	Cleanup(func())
	Failed() bool
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
}

var buildDir string

// Run calls tests and then removes the program that [Binary] built.
func Run(tests func() int) int {
	defer func() { os.RemoveAll(buildDir) }()
	return tests()
}

// Binary returns the path of the program, building it once.
func Binary(t T) string {
	t.Helper()
	path, err := build()
	check(t, err)
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(EnvBinary); path != "" {
		return filepath.Abs(path)
	}
	var err error
	if buildDir, err = os.MkdirTemp("", "bt-build"); err != nil {
		return "", err
	}
	path := filepath.Join(buildDir, "boringterminal")
	// With a profile, every dependency would be compiled a second time.
	out, err := exec.Command("go", "build", "-pgo=off", "-o", path, "boringterminal/cmd/boringterminal").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build the program: %w\n%s", err, out)
	}
	return path, nil
})

// Eventually polls until ok holds, and fails the test at the [Deadline].
func Eventually(t T, what string, ok func() bool) {
	t.Helper()
	if !poll(ok) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

// Await polls until get returns want, and fails the test with the last value otherwise.
func Await[V comparable](t T, what string, want V, get func() V) {
	t.Helper()
	var got V
	if !poll(func() bool { got = get(); return got == want }) {
		t.Fatalf("%s is %#v, want %#v", what, got, want)
	}
}

func poll(ok func() bool) bool {
	deadline := time.Now().Add(Deadline)
	for pause := 5 * time.Millisecond; !ok(); pause = min(pause*3/2, 200*time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// TempDir returns a folder that is removed after the test. Its path is free of
// symbolic links, and short enough to hold a socket.
func TempDir(t T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "bt")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	dir, err = filepath.EvalSymlinks(dir)
	check(t, err)
	return dir
}

// WriteFile writes a file, creating its folders.
func WriteFile(t T, path, content string, mode os.FileMode) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(content), mode))
}

// Output runs cmd, which must succeed, and returns its standard output.
func Output(t T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(cmd.Args, " "), err, out, &stderr)
	}
	return string(out)
}

func check(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}
