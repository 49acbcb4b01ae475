package pty

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"path"
	"slices"
	"strings"
)

// ProcessName returns the name by which the user knows the program that a process runs, or "".
//
// Linux keeps the name that it was started by. XNU keeps that of the resolved file, such as
// "2.1.295" behind a link named "claude", so there the arguments say it. On both, a script that
// was handed to an interpreter goes by its own name.
func (s System) ProcessName(pid int) string {
	if s.isMac() {
		if name := nameFromArgs(parseProcargs(procargs(pid))); name != "" {
			return name
		}
		return macShortName(pid)
	}
	name := shortName(pid)
	if isInterpreter(name) {
		return cmp.Or(scriptName(ProcessArgs(pid)), name)
	}
	return name
}

func nameFromArgs(args []string) string {
	if len(args) == 0 || args[0] == "" {
		return ""
	}
	name := strings.TrimPrefix(args[0], "-") // as a login shell has
	// A title that the program gave itself, such as "sshd: me@pts/0", is no path.
	if before, _, isPath := strings.Cut(name, "/"); isPath && !strings.Contains(before, " ") {
		name = path.Base(name)
	}
	if isInterpreter(name) {
		return cmp.Or(scriptName(args), name)
	}
	return name
}

// MainThread is what Node calls itself from version 23, and Python is the one in a Mac's framework.
var interpreters = []string{
	"sh", "bash", "dash", "zsh", "fish", "ksh", "node", "MainThread", "bun", "deno", "python", "Python", "ruby", "perl",
}

func isInterpreter(name string) bool {
	return slices.Contains(interpreters, strings.TrimRight(name, "0123456789."))
}

// scriptName returns the name of the file that an interpreter's arguments run, or "". A #! line
// always passes a path, and asking for one keeps a subcommand or an option's value from being taken for it.
func scriptName(args []string) string {
	for _, arg := range args[min(1, len(args)):] {
		switch {
		case strings.HasPrefix(arg, "--") && strings.Contains(arg, "="):
		case strings.HasPrefix(arg, "--"):
			return "" // its value may follow
		case strings.HasPrefix(arg, "-") && strings.ContainsAny(arg, "cem"):
			return "" // the program's text or a module follows
		case strings.HasPrefix(arg, "-"):
		case strings.Contains(arg, "/"):
			return path.Base(arg)
		default:
			return ""
		}
	}
	return ""
}

// parseProcargs returns the arguments in a block from kern.procargs2: their count in 32 bits, the
// executable's path, padding of NULs, and then the arguments and the environment, each ending in a NUL.
func parseProcargs(block []byte) (args []string) {
	if len(block) < 4 {
		return nil
	}
	count := binary.NativeEndian.Uint32(block)
	_, rest, _ := bytes.Cut(block[4:], []byte{0})
	for rest = bytes.TrimLeft(rest, "\x00"); count > 0 && len(rest) > 0; count-- {
		var arg []byte
		arg, rest, _ = bytes.Cut(rest, []byte{0})
		args = append(args, string(arg))
	}
	return args
}
