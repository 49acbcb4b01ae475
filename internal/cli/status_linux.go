package cli

import (
	"bytes"
	"fmt"
	"os"
)

const terminalDevices = "/dev/pts/*"

func readProcess(pid int) (process, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return process{}, err
	}
	var (
		p                     process
		state, group, session string
	)
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:] // the name may hold anything
	_, err = fmt.Sscan(string(afterName), &state, &p.parent, &group, &session, &p.device, &p.foreground)
	return p, err
}
