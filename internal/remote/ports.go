package remote

import (
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// LoopbackPorts returns the ports to forward before opening a URL that a host's program printed:
// its own if it is on the loopback, and that of its redirect_uri, where a login will call back.
func LoopbackPorts(link string) (ports []int) {
	u, err := url.Parse(link)
	if err != nil {
		return nil
	}
	for _, candidate := range []string{link, u.Query().Get("redirect_uri")} {
		if port := loopbackPort(candidate); port != 0 && !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
}

func loopbackPort(link string) int {
	u, err := url.Parse(link)
	if err != nil {
		return 0
	}
	usual, web := map[string]int{"http": 80, "https": 443}[u.Scheme]
	name := strings.ToLower(strings.TrimSuffix(u.Hostname(), "."))
	address, _ := netip.ParseAddr(name) // a name gives the zero address, which is neither
	// Servers often print the address that they listen on, 0.0.0.0.
	local := name == "localhost" || strings.HasSuffix(name, ".localhost") || address.IsLoopback() || address.IsUnspecified()
	if !web || !local {
		return 0
	}
	if u.Port() == "" {
		return usual
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	if err != nil {
		return 0
	}
	return int(port)
}
