//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/testbed"
)

// A box is another machine: a real sshd, which listens on no socket, and an instance behind it.
type box struct {
	t         testing.TB
	near, far *testbed.Instance
	name, dir string
}

type boxOptions struct {
	name       string
	bare       bool // the program is not installed there
	passphrase string
	unknownKey bool // ssh asks whether to trust it
	trip       time.Duration
	rate       float64 // bytes a second
	before     string  // a command that runs sshd
	sshd, ssh  string  // more lines for each config
}

func newBox(t testing.TB, near *testbed.Instance, o boxOptions) *box {
	b := &box{t: t, near: near, far: testbed.NewInstance(t), name: "box", dir: testbed.TempDir(t)}
	if o.name != "" {
		b.name = o.name
	}
	if o.rate == 0 {
		o.rate = 1e9
	}
	// sshd needs this folder only as root, who can make it.
	_ = os.MkdirAll("/run/sshd", 0o755)
	b.makeKey("host", "")
	b.makeKey("user", o.passphrase)
	if !o.unknownKey {
		b.write("known", b.name+" "+b.read("host.pub"))
	}
	b.write("sshd", fmt.Sprintf(`HostKey %[1]s/host
AuthorizedKeysFile %[1]s/user.pub
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
AcceptEnv *
SetEnv HOME=%[2]s BORINGTERMINAL_DIR=%[3]s SHELL=/bin/bash DBUS_SYSTEM_BUS_ADDRESS=unix:path=/nonexistent
%[4]s
`, b.dir, b.far.Home, b.far.Dir, o.sshd))
	self, _ := os.Executable()
	b.write("ssh", fmt.Sprintf(`%[1]s
ProxyCommand %[2]s slowlink %[3]s %[4]f %[5]s/link %[6]s /usr/sbin/sshd -i -E %[5]s/log -f %[5]s/sshd
IdentityFile %[5]s/user
IdentitiesOnly yes
UserKnownHostsFile %[5]s/known
GlobalKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
`, o.ssh, self, o.trip, o.rate, b.dir, o.before))
	if !o.bare {
		b.must(os.MkdirAll(b.far.Home+"/.local/bin", 0o700))
		b.must(os.Symlink(b.far.Binary, b.far.Home+"/.local/bin/boringterminal"))
	}
	t.Cleanup(func() { near.Try("host", "remove", b.name) }) // or it would start the far service again
	return b
}

func (b *box) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *box) makeKey(name, passphrase string) {
	os.Remove(b.dir + "/" + name)
	testbed.Output(b.t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", b.dir+"/"+name))
}

func (b *box) write(name, text string) { testbed.WriteFile(b.t, b.dir+"/"+name, text, 0o600) }

func (b *box) read(name string) string {
	text, _ := os.ReadFile(b.dir + "/" + name)
	return string(text)
}

func (b *box) sshCommand() []string { return []string{"ssh", "-F", b.dir + "/ssh", b.name} }

// addArgs returns the arguments that add the box.
func (b *box) addArgs(flags ...string) []string {
	return append(append(append([]string{"host", "add", b.name}, flags...), "--"), b.sshCommand()...)
}

func (b *box) add(flags ...string) *box {
	b.t.Helper()
	b.near.Run(b.addArgs(flags...)...)
	return b
}

func (b *box) open(command ...string) int {
	b.t.Helper()
	return b.near.Open(append([]string{"--host", b.name, "--"}, command...)...)
}

func (b *box) link() remote.Link { return remote.LinkTo(paths.In(b.near.Dir), b.name) }

// logins counts those that sshd has accepted.
func (b *box) logins() int { return strings.Count(b.read("log"), "Accepted publickey") }

// received returns how many bytes the present connection has brought.
func (b *box) received() int64 {
	info, err := os.Stat(b.dir + "/link.bytes")
	b.must(err)
	return info.Size()
}

// drop ends the connection at once. cut only stops its packets, as a sleep does.
func (b *box) drop() {
	pid, err := strconv.Atoi(b.read("link.pid"))
	b.must(err)
	b.must(syscall.Kill(pid, syscall.SIGKILL))
}

func (b *box) cut()  { b.write("link.cut", "") }
func (b *box) mend() { b.must(os.Remove(b.dir + "/link.cut")) }

type listedHost struct {
	Name, State, Error, Version string
	ID, Sessions                int
}

func (b *box) listed() listedHost {
	var hosts []listedHost
	b.must(json.Unmarshal([]byte(b.near.Run("host", "list", "--json")), &hosts))
	for _, h := range hosts {
		if h.Name == b.name {
			return h
		}
	}
	return listedHost{}
}

func (b *box) await(state string) {
	b.t.Helper()
	testbed.Await(b.t, "the link's state", state, func() string { return b.listed().State })
}

// answer waits for the host's row to ask a question that holds text, and types a line there.
func (b *box) answer(text, line string) {
	b.t.Helper()
	testbed.Eventually(b.t, "a question with "+text, func() bool {
		var rows []struct {
			ID       int
			Question string
		}
		b.must(json.Unmarshal([]byte(b.near.Run("list", "--json")), &rows))
		id := b.listed().ID
		for _, row := range rows {
			if row.ID == id {
				return strings.Contains(row.Question, text)
			}
		}
		return false
	})
	b.near.Send(b.listed().ID, line)
}

// installed returns the files that an installation has left.
func (b *box) installed() []string {
	files, _ := filepath.Glob(b.far.Dir + "/bin/*/*")
	if len(files) == 0 && exists(b.far.Dir+"/bin") {
		return []string{"an empty folder"}
	}
	return files
}

// standIn puts a script first in the PATH of the box's logins.
func (b *box) standIn(name, script string) {
	testbed.WriteFile(b.t, b.dir+"/"+name, "#!/bin/sh\n"+script+"\n", 0o700)
	b.write("sshd", strings.Replace(b.read("sshd"), "SetEnv ", "SetEnv PATH="+b.dir+":/usr/bin:/bin ", 1))
}
