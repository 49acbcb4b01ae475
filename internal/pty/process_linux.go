package pty

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	// maxArgs bounds what is read of a process's arguments, in bytes.
	maxArgs = 64 << 10
	// maxAttached bounds the search for a session's jobs, which a large build could make long.
	maxAttached = 1024
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// readShort returns the start of one of a process's files that never block.
func readShort(pid int, name string) string {
	fd, err := unix.Open(procPath(pid, name), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = unix.Close(fd) }()
	var text [1024]byte
	n, _ := readNow(fd, text[:])
	return string(text[:n])
}

// stat returns the fields of /proc/PID/stat from the third on. The second, a name in parentheses, may hold anything.
func stat(pid int) string {
	text := readShort(pid, "stat")
	return text[strings.LastIndexByte(text, ')')+1:]
}

// ProcessImage returns a number that changes when a process calls exec, or 0 if it is unknown.
// It is made of addresses that the kernel chooses afresh then.
func ProcessImage(pid int) (image uint64) {
	const first, stack, heap, args = 3, 28, 47, 48 // as proc(5) numbers the fields
	fields := strings.Fields(stat(pid))
	if len(fields) <= args-first {
		return 0
	}
	for _, field := range []int{stack, heap, args} {
		address, _ := strconv.ParseUint(fields[field-first], 10, 64)
		image += address
	}
	return image
}

// Inspect describes a process, and reports whether it is alive.
func Inspect(pid int) (Process, bool) {
	p, state := Process{PID: pid}, ""
	var device int32
	_, err := fmt.Sscan(stat(pid), &state, &p.Parent, &p.Group, &p.Session, &device, &p.Foreground)
	p.Stopped, p.Foreground, p.terminal = state == "T", max(p.Foreground, 0), uint32(device)
	return p, err == nil && state != "Z" && state != "X"
}

// children returns those of a process's first thread, which is where a shell starts its own.
func children(pid int) (pids []int) {
	list, _ := os.ReadFile(procPath(pid, fmt.Sprintf("task/%d/children", pid)))
	for field := range strings.FieldsSeq(string(list)) {
		child, _ := strconv.Atoi(field)
		pids = append(pids, child)
	}
	return pids
}

// attached returns the leader's descendants that are still in its session.
func attached(leader Process) []Process {
	all := []Process{leader}
	for i := 0; i < len(all) && len(all) < maxAttached; i++ {
		for _, pid := range children(all[i].PID) {
			if child, alive := Inspect(pid); alive && child.Session == leader.Session {
				all = append(all, child)
			}
		}
	}
	return all
}

func shortName(pid int) string { return strings.TrimSuffix(readShort(pid, "comm"), "\n") }

// ProcessArgs returns a process's arguments, its name first, or nil if they cannot be read.
// They lie in its memory, so this waits for a process that is stuck on a page of a dead mount.
func ProcessArgs(pid int) []string {
	file, err := os.Open(procPath(pid, "cmdline"))
	if err != nil {
		return nil
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxArgs))
	if len(text) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
}

// procargs returns what kern.procargs2 would on macOS.
func procargs(pid int) []byte {
	args := ProcessArgs(pid)
	file, _ := os.Readlink(procPath(pid, "exe"))
	block := binary.NativeEndian.AppendUint32(nil, uint32(len(args)))
	return fmt.Appendf(block, "%s\x00\x00\x00%s\x00TERM=xterm\x00", file, strings.Join(args, "\x00"))
}

// macShortName returns what p_comm would hold on macOS.
func macShortName(pid int) string {
	file, err := os.Readlink(procPath(pid, "exe"))
	if err != nil {
		return shortName(pid)
	}
	return path.Base(file)
}

// GroupMember returns a process of a group that shell started, or 0. Linux lists no group, only children.
func GroupMember(group, shell int) int {
	for _, pid := range children(shell) {
		if its, err := unix.Getpgid(pid); err == nil && its == group {
			return pid
		}
	}
	return 0
}

// ProcessDir returns a process's working folder, or "".
func ProcessDir(pid int) string {
	dir, _ := os.Readlink(procPath(pid, "cwd"))
	return strings.TrimSuffix(dir, " (deleted)")
}
