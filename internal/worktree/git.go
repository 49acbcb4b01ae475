package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"boringterminal/internal/disk"
)

// A git runs the user's git in one folder.
type git struct {
	program, dir string
	env          []string
	settings     []string // name=value, above every config file
}

// repositoryVariables would point git at another repository, as they do in a hook or a rebase.
var repositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_CONFIG"}

// newGit finds git on env's PATH.
func newGit(dir string, env []string) (git, error) {
	if err := disk.CheckFolder(dir); err != nil {
		return git{}, err
	}
	g, search := git{dir: dir}, "/usr/bin"
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if name == "PATH" {
			search = value + ":/usr/bin"
		}
		if !slices.Contains(repositoryVariables, name) {
			g.env = append(g.env, entry)
		}
	}
	g.env = append(g.env, "GIT_TERMINAL_PROMPT=0")
	for _, folder := range filepath.SplitList(search) {
		if !filepath.IsAbs(folder) {
			continue // it could be the repository's
		}
		g.program = filepath.Join(folder, "git")
		if info, err := disk.Stat(g.program); err == nil && info.Mode.IsRegular() && info.Mode&0o111 != 0 {
			return g, nil
		}
	}
	return git{}, errors.New("git is not installed, or not on PATH")
}

// in returns a git for another folder.
func (g git) in(dir string) git {
	g.dir = dir
	return g
}

// run returns what git prints, less its last newline. An error holds git's own words.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	// Git changes folder itself, because a chdir that hangs inside a fork would stop this whole process.
	options := []string{"-C", g.dir}
	for _, setting := range slices.Concat(noHooks, g.settings) {
		options = append(options, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, g.program, append(options, args...)...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = "/", g.env, &syscall.SysProcAttr{Setsid: true}
	// SIGTERM lets git remove its locks.
	cmd.Cancel, cmd.WaitDelay = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, time.Second
	out, err := cmd.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return strings.TrimSuffix(string(out), "\n"), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("git %s did not finish: %w", args[0], context.Cause(ctx))
	case errors.As(err, &exit) && len(bytes.TrimSpace(exit.Stderr)) > 0:
		return "", errors.New("git: " + complaint(string(exit.Stderr)))
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

// complaint picks the line that says what went wrong from git's progress and hints.
func complaint(stderr string) string {
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	for _, line := range lines {
		if kind, text, _ := strings.Cut(line, ": "); kind == "fatal" || kind == "error" {
			return text
		}
	}
	return lines[len(lines)-1]
}

// fields splits output in which each item ends with a separator.
func fields(out string, separator rune) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == separator })
}
