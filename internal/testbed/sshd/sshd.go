// Package sshd puts an instance behind a real sshd, over a link that can be slow, cut or dropped.
// The sshd listens on no socket: ssh starts one for each login, through [Proxy].
package sshd

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"boringterminal/internal/testbed"
)

// Options describe a server. The zero value asks no question and has a fast link.
type Options struct {
	Passphrase string
	UnknownKey bool // ssh asks whether to trust it
	Trip       time.Duration
	Rate       float64 // bytes a second
	// ServerConfig and ClientConfig are more lines for sshd and for ssh.
	ServerConfig, ClientConfig string
}

// A Server is an sshd whose logins have an instance's home and service.
type Server struct {
	// Dir holds the configs "sshd" and "ssh", the keys "host" and "user", and sshd's "log".
	Dir string

	t    testbed.T
	name string
}

// New prepares a server that ssh knows by name.
func New(t testbed.T, name string, far *testbed.Instance, o Options) *Server {
	t.Helper()
	s := &Server{Dir: testbed.TempDir(t), t: t, name: name}
	// sshd needs this folder only as root, who can make it.
	_ = os.MkdirAll("/run/sshd", 0o755)
	s.MakeKey("host", "")
	s.MakeKey("user", o.Passphrase)
	if !o.UnknownKey {
		s.Write("known", name+" "+s.Read("host.pub"))
	}
	s.Write("sshd", fmt.Sprintf(`HostKey %[1]s/host
AuthorizedKeysFile %[1]s/user.pub
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
AcceptEnv *
SetEnv HOME=%[2]s BORINGTERMINAL_DIR=%[3]s SHELL=/bin/bash DBUS_SYSTEM_BUS_ADDRESS=unix:path=/nonexistent
%[4]s
`, s.Dir, far.Home, far.Dir, o.ServerConfig))
	self, err := os.Executable()
	s.check(err)
	s.Write("ssh", fmt.Sprintf(`%[1]s
ProxyCommand %[2]s %[3]s %[4]s %[5]f %[6]s/link /usr/sbin/sshd -i -E %[6]s/log -f %[6]s/sshd
IdentityFile %[6]s/user
IdentitiesOnly yes
UserKnownHostsFile %[6]s/known
GlobalKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
`, o.ClientConfig, self, ProxyName, o.Trip, cmp.Or(o.Rate, 1e9), s.Dir))
	return s
}

// Command returns the ssh command that reaches the server.
func (s *Server) Command() []string { return []string{"ssh", "-F", s.Dir + "/ssh", s.name} }

// MakeKey makes or replaces a pair of keys in Dir.
func (s *Server) MakeKey(name, passphrase string) {
	os.Remove(s.Dir + "/" + name)
	testbed.Output(s.t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", s.Dir+"/"+name))
}

// Write replaces a file in Dir.
func (s *Server) Write(name, text string) { testbed.WriteFile(s.t, s.Dir+"/"+name, text, 0o600) }

// Read returns a file in Dir, or "" if there is none.
func (s *Server) Read(name string) string {
	text, _ := os.ReadFile(s.Dir + "/" + name)
	return string(text)
}

// Logins counts those that sshd has accepted.
func (s *Server) Logins() int { return strings.Count(s.Read("log"), "Accepted publickey") }

// Received returns how many bytes the present connection has brought.
func (s *Server) Received() int64 {
	info, err := os.Stat(s.Dir + "/link.bytes")
	s.check(err)
	return info.Size()
}

// Drop ends the present connection at once.
func (s *Server) Drop() {
	pid, err := strconv.Atoi(s.Read("link.pid"))
	s.check(err)
	s.check(syscall.Kill(pid, syscall.SIGKILL))
}

// Cut stops the packets of every connection, as a sleep does.
func (s *Server) Cut() { s.Write("link.cut", "") }

// Mend lets them pass again.
func (s *Server) Mend() { s.check(os.Remove(s.Dir + "/link.cut")) }

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}
