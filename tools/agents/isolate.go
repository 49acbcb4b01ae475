package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
)

// isolated reports whether this process is the first of the namespaces that isolate makes.
func isolated() bool { return os.Getpid() == 1 && os.Getenv(isolatedMark) != "" }

const isolatedMark = "AGENTS_ISOLATED"

// setUp runs in the new namespaces. The displays' folder is private, since their numbers are no longer shared.
const setUp = `ip link set lo up; hostname host; mkdir -p /tmp/.X11-unix; mount -t tmpfs none /tmp/.X11-unix; exec "$@"`

// isolate runs this program again with args, no environment but PATH and no network but loopback.
// Every process that it starts ends with it.
func isolate(args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	unshare, err := exec.LookPath("unshare")
	if err != nil {
		return fmt.Errorf("agents run only in a Linux network namespace: %w", err)
	}
	command := []string{unshare, "--net", "--uts", "--pid", "--mount-proc", "--kill-child"}
	if os.Geteuid() != 0 {
		command = append(command, "--map-root-user")
	}
	command = append(command, "sh", "-ec", setUp, "sh", self)
	return syscall.Exec(unshare, append(command, args...), []string{isolatedMark + "=1", "PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin"})
}

// checkOffline fails if there is any way out of this machine.
func checkOffline() error {
	interfaces, err := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			return errors.New("the network namespace has more than loopback, so no agent may run")
		}
	}
	return err
}
