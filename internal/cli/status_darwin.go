package cli

import "golang.org/x/sys/unix"

const terminalDevices = "/dev/ttys*"

func readProcess(pid int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, err
	}
	device := max(info.Eproc.Tdev, 0) // -1 is none
	return process{parent: int(info.Eproc.Ppid), device: uint64(device), foreground: int(info.Eproc.Tpgid)}, nil
}
