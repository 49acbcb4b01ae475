package vt

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxPath = 4096
	maxHost = 255
)

// A CwdReport is what an OSC 7 said. Its text is valid UTF-8 without controls.
type CwdReport struct {
	Host  string // "" for this machine
	Path  string
	Count uint64 // of all reports so far, so that a repeated one shows
}

// CwdReport returns the last report, from whichever machine.
func (t *Terminal) CwdReport() CwdReport { return t.cwdReport }

// Cwd returns the last directory that was reported on this machine.
func (t *Terminal) Cwd() string { return t.cwd }

// setCwd is OSC 7. A malformed report changes nothing.
func (t *Terminal) setCwd(uri string) {
	host, path, ok := parseCwd(uri)
	if !ok {
		return
	}
	if t.isLocal(host) {
		host, t.cwd = "", path
	}
	t.cwdReport = CwdReport{host, path, t.cwdReport.Count + 1}
}

func parseCwd(uri string) (host, path string, ok bool) {
	scheme, rest, _ := strings.Cut(uri, "://")
	slash := strings.IndexByte(rest, '/')
	if slash < 0 {
		return "", "", false
	}
	host, path = rest[:slash], rest[slash:]
	if decoded, err := url.PathUnescape(host); err == nil {
		host = decoded
	}
	switch strings.ToLower(scheme) {
	case "kitty-shell-cwd":
	case "file":
		var err error
		path, err = url.PathUnescape(path)
		if err != nil {
			return "", "", false
		}
	default:
		return "", "", false
	}
	return host, path, isPlain(host, maxHost) && isPlain(path, maxPath)
}

func isPlain(text string, limit int) bool {
	return len(text) <= limit && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// isLocal also takes this machine's name without its domain, or in the domain
// "local", which a Mac puts on and takes off as it changes networks.
func (t *Terminal) isLocal(host string) bool {
	host, own := strings.ToLower(host), strings.ToLower(t.opts.Hostname)
	short, _, _ := strings.Cut(own, ".")
	return host == "" || host == "localhost" || host == own || strings.TrimSuffix(host, ".local") == short
}
