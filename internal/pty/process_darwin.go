package pty

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// Values of p_stat, from <sys/proc.h>.
const stateStopped, stateZombie = 4, 5

// Inspect describes a process, and reports whether it is alive.
func Inspect(pid int) (Process, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, false
	}
	return describe(info)
}

func describe(info *unix.KinfoProc) (Process, bool) {
	pid := int(info.Proc.P_pid)
	session, _ := unix.Getsid(pid)
	return Process{
		PID: pid, Parent: int(info.Eproc.Ppid), Group: int(info.Eproc.Pgid), Session: session,
		Stopped:    info.Proc.P_stat == stateStopped,
		Foreground: max(int(info.Eproc.Tpgid), 0), terminal: uint32(max(info.Eproc.Tdev, 0)),
	}, info.Proc.P_stat != stateZombie
}

// attached returns the processes whose controlling terminal is the leader's.
func attached(leader Process) (all []Process) {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.tty", int(leader.terminal))
	for i := range infos {
		if process, alive := describe(&infos[i]); alive {
			all = append(all, process)
		}
	}
	return all
}

// shortName returns p_comm, which is the name of the resolved file or of a script's interpreter.
func shortName(pid int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:])
}

// ProcessArgs returns a process's arguments, its name first, or nil if they cannot be read.
func ProcessArgs(pid int) []string { return parseProcargs(procargs(pid)) }

// procargs returns nil for another user's process.
func procargs(pid int) []byte {
	block, _ := unix.SysctlRaw("kern.procargs2", pid)
	return block
}

func macShortName(pid int) string { return shortName(pid) }

// GroupMember returns a process of a group, or 0.
func GroupMember(group, _ int) int {
	members, err := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	if err != nil || len(members) == 0 {
		return 0
	}
	return int(members[0].Proc.P_pid)
}

// The layout of struct proc_vnodepathinfo, from <sys/proc_info.h>.
const (
	procPIDVnodePathInfo = 9
	vnodePathInfoSize    = 2352
	cwdOffset, cwdSize   = 152, 1024
)

var procPIDInfo = sync.OnceValue(func() (call func(pid, flavor int32, arg uint64, buf unsafe.Pointer, size int32) int32) {
	if address, err := purego.Dlsym(purego.RTLD_DEFAULT, "proc_pidinfo"); err == nil {
		purego.RegisterFunc(&call, address)
	}
	return call
})

// The layout of struct proc_uniqidentifierinfo, from the same header.
const (
	procPIDUniqueInfo = 17
	uniqueInfoSize    = 56
	versionOffset     = 32
)

// ProcessImage returns a number that changes when a process calls exec, or 0 if it is unknown.
func ProcessImage(pid int) uint64 {
	call, info := procPIDInfo(), new([uniqueInfoSize]byte)
	if call == nil || call(int32(pid), procPIDUniqueInfo, 0, unsafe.Pointer(info), uniqueInfoSize) != uniqueInfoSize {
		return 0
	}
	return uint64(binary.NativeEndian.Uint32(info[versionOffset:]))
}

// ProcessDir returns a process's working folder, or "".
func ProcessDir(pid int) string {
	call, info := procPIDInfo(), new([vnodePathInfoSize]byte)
	if call == nil || call(int32(pid), procPIDVnodePathInfo, 0, unsafe.Pointer(info), vnodePathInfoSize) != vnodePathInfoSize {
		return ""
	}
	return unix.ByteSliceToString(info[cwdOffset : cwdOffset+cwdSize])
}
