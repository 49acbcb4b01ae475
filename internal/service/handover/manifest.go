// Package handover carries a service's state across the exec that upgrades it.
//
// There are two parts. The [Manifest] lists descriptors and process ids; it is tiny and frozen.
// The [Snapshot] holds everything else, and changes between versions. So a snapshot that cannot be
// read costs what was on the screens, and never a process.
package handover

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"syscall"

	"boringterminal/internal/wire"

	"golang.org/x/sys/unix"
)

// The flags that follow wire.ServiceArgs, each with a descriptor's number. They are frozen.
const (
	// ResumeFlag tells the new binary to carry on from a manifest.
	ResumeFlag = "--resume"
	// TrialFlag tells it only to read a snapshot, and to print TrialPassed if it can.
	TrialFlag   = "--trial"
	TrialPassed = "snapshot ok"
)

// A Manifest lists what survives the exec. Fields may be added, but never change.
type Manifest struct {
	Listener int     `json:"listener"`
	Lock     int     `json:"lock"`
	Snapshot int     `json:"snapshot"`
	Children []Child `json:"children"`
	// Clients are the sockets of the connections.
	Clients []int `json:"clients,omitempty"`
}

// A Child is a session's process and the master of its terminal, which is -1 if that is closed.
type Child struct {
	ID  uint64 `json:"id"`
	PID int    `json:"pid"`
	FD  int    `json:"fd"`
}

// Descriptors returns every descriptor that m names.
func (m Manifest) Descriptors() []int {
	fds := append([]int{m.Listener, m.Lock, m.Snapshot}, m.Clients...)
	for _, child := range m.Children {
		if child.FD >= 0 {
			fds = append(fds, child.FD)
		}
	}
	return fds
}

// Exec replaces this process with executable, which inherits m and what it lists.
// It returns only if that fails, with every descriptor as it was. Nothing may fork meanwhile.
func Exec(executable string, m Manifest, tempDir string) error {
	file, err := anonymousFile(tempDir)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := json.NewEncoder(file).Encode(m); err != nil {
		return err
	}
	for _, fd := range append(m.Descriptors(), int(file.Fd())) {
		defer unix.CloseOnExec(fd)
		if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFD, 0); err != nil {
			return fmt.Errorf("cannot pass on descriptor %d: %w", fd, err)
		}
	}
	args := append([]string{executable}, wire.ServiceArgs(ResumeFlag, strconv.Itoa(int(file.Fd())))...)
	return syscall.Exec(executable, args, os.Environ())
}

// ReadManifest reads and closes the descriptor that follows ResumeFlag.
func ReadManifest(fd int) (Manifest, error) {
	file := os.NewFile(uintptr(fd), "manifest")
	if file == nil {
		return Manifest{}, errors.New("the manifest's descriptor is negative")
	}
	defer file.Close()
	var m Manifest
	if err := json.NewDecoder(io.NewSectionReader(file, 0, 1<<24)).Decode(&m); err != nil {
		return Manifest{}, fmt.Errorf("cannot read the manifest: %w", err)
	}
	for _, fd := range m.Descriptors() {
		unix.CloseOnExec(fd)
	}
	return m, nil
}

// unlinkedFile returns a private file in dir that has no name.
func unlinkedFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, "handover")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name())
	return file, nil
}
