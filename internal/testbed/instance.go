package testbed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// An Instance is the program with a service, home folder and environment of
// its own. Its shell is bash, with the prompt "$ " and the program on PATH.
type Instance struct {
	// Binary is the program; a test may point it at another build.
	Binary string
	// Dir is BORINGTERMINAL_DIR.
	Dir string
	// Home is HOME, and the folder that commands start in.
	Home string
	// Bin is first on PATH; it holds a stand-in xdg-open.
	Bin string
	// Env is the environment of every command.
	Env []string

	t T
}

// NewInstance prepares an instance. Its service is stopped after the test.
func NewInstance(t T) *Instance {
	t.Helper()
	return NewInstanceOf(t, Binary(t))
}

// NewInstanceOf prepares an instance of the program at binary.
func NewInstanceOf(t T, binary string) *Instance {
	t.Helper()
	root := TempDir(t)
	in := &Instance{Binary: binary, Dir: root + "/run", Home: root + "/home", Bin: root + "/bin", t: t}
	path := in.Bin + ":" + os.Getenv("PATH")
	lang := "C.UTF-8"
	if runtime.GOOS == "darwin" { // where older versions lack that
		lang = "en_US.UTF-8"
	}
	in.Env = []string{
		"BORINGTERMINAL_DIR=" + in.Dir, "HOME=" + in.Home, "PATH=" + path, "TMPDIR=" + root,
		"SHELL=/bin/bash", "LANG=" + lang, "USER=" + os.Getenv("USER"),
		"BORINGTERMINAL_LAUNCHCTL=", "DBUS_SYSTEM_BUS_ADDRESS=unix:path=/nonexistent", // never the machine's own launchd or logind
	}
	if options := os.Getenv("GORACE"); options != "" {
		in.Setenv("GORACE", options)
	}
	if cache, err := os.UserCacheDir(); err == nil {
		// Compiled shaders and the font index are slow to make and safe to share.
		in.Setenv("XDG_CACHE_HOME", filepath.Join(cache, "boringterminal-tests"))
	}
	check(t, os.Mkdir(in.Dir, 0o700))
	// The system's profile resets PATH and the prompt.
	profile := "PATH='" + path + "'\nPS1='$ '\n"
	WriteFile(t, in.Home+"/.profile", profile, 0o600)
	WriteFile(t, in.Home+"/.zshrc", profile, 0o600)
	WriteFile(t, in.Bin+"/xdg-open", "#!/bin/sh\nprintf '%s\\n' \"$@\" >>\"$0.log\"\n", 0o700)
	check(t, os.Symlink(binary, in.Bin+"/boringterminal"))
	t.Cleanup(in.stop)
	return in
}

func (in *Instance) stop() {
	if log, _ := os.ReadFile(filepath.Join(in.Dir, "service.log")); in.t.Failed() && len(log) > 0 {
		in.t.Logf("service log:\n%s", log)
	}
	if pid := in.ServicePid(); pid != 0 && in.Try("service", "stop", "--force").Code != 0 {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// Setenv sets a variable for the commands started from now on.
func (in *Instance) Setenv(name, value string) {
	in.Env = slices.DeleteFunc(in.Env, func(e string) bool { return strings.HasPrefix(e, name+"=") })
	in.Env = append(in.Env, name+"="+value)
}

// UseBus puts the windows started from now on on a session bus.
func (in *Instance) UseBus(b *Bus) { in.Setenv("DBUS_SESSION_BUS_ADDRESS", b.Address) }

// WriteConfig replaces the config file.
func (in *Instance) WriteConfig(text string) {
	in.t.Helper()
	WriteFile(in.t, filepath.Join(in.Dir, "config"), text, 0o600)
}

// Opened returns the arguments that xdg-open has been given.
func (in *Instance) Opened() []string {
	log, _ := os.ReadFile(in.Bin + "/xdg-open.log")
	return strings.FieldsFunc(string(log), func(r rune) bool { return r == '\n' })
}

// Command returns a command that runs the program in the instance.
func (in *Instance) Command(args ...string) *exec.Cmd {
	return in.command(context.Background(), args)
}

func (in *Instance) command(ctx context.Context, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, in.Binary, args...)
	cmd.Env, cmd.Dir, cmd.WaitDelay = slices.Clone(in.Env), in.Home, time.Second
	return cmd
}

// A Result is how a command ended. Code is -1 if it did not exit by itself.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Try runs the program to its end, or to the [Deadline].
func (in *Instance) Try(args ...string) Result {
	ctx, cancel := context.WithTimeout(context.Background(), Deadline)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := in.command(ctx, args)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		stderr.WriteString(err.Error())
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs the program, which must succeed, and returns its standard output.
func (in *Instance) Run(args ...string) string {
	in.t.Helper()
	r := in.Try(args...)
	if r.Code != 0 {
		in.t.Fatalf("boringterminal %s: exit %d: %s", strings.Join(args, " "), r.Code, r.Stderr)
	}
	return r.Stdout
}

// ServicePid returns the service's process id, or 0 if none answers.
func (in *Instance) ServicePid() int {
	var status struct{ Pid int }
	_ = json.Unmarshal([]byte(in.Try("service", "status", "--json").Stdout), &status)
	return status.Pid
}

// Launch opens the window on d, which the instance uses from now on, and waits
// until one of its sessions has the focus.
func (in *Instance) Launch(d *Display, args ...string) *Window {
	in.t.Helper()
	in.Setenv("DISPLAY", d.Name)
	w := d.Window(Start(in.t, in.Command(args...)))
	in.Focused()
	return w
}
