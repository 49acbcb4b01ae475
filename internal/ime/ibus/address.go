package ibus

import (
	"os"
	"path/filepath"
	"strings"
)

// daemonAddresses returns where this display's own IBus bus may be, the likeliest first.
// An address file outlives its daemon, so any of them may be stale.
func daemonAddresses() (addresses []string) {
	if address := os.Getenv("IBUS_ADDRESS"); address != "" {
		return []string{address}
	}
	for _, file := range addressFiles() {
		data, _ := os.ReadFile(file)
		for line := range strings.Lines(string(data)) {
			if address, ok := strings.CutPrefix(strings.TrimSpace(line), "IBUS_ADDRESS="); ok && address != "" {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

// addressFiles lists where the daemon leaves its address: in a file named for
// the machine and the display.
func addressFiles() []string {
	if file := os.Getenv("IBUS_ADDRESS_FILE"); file != "" {
		return []string{file}
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return nil
	}
	prefix := filepath.Join(config, "ibus", "bus", machineID()) + "-"
	var files []string
	if display := os.Getenv("WAYLAND_DISPLAY"); display != "" {
		files = append(files, prefix+"unix-"+display)
	}
	if host, rest, ok := strings.Cut(os.Getenv("DISPLAY"), ":"); ok {
		if host == "" {
			host = "unix"
		}
		number, _, _ := strings.Cut(rest, ".")
		files = append(files, prefix+host+"-"+number)
	}
	return files
}

func machineID() string {
	for _, file := range []string{"/var/lib/dbus/machine-id", "/etc/machine-id"} {
		if data, err := os.ReadFile(file); err == nil {
			return strings.TrimSpace(string(data))
		}
	}
	return "machine-id" // IBus's own fallback
}
