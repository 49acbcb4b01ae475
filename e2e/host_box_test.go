//go:build linux

package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"boringterminal/internal/paths"
	"boringterminal/internal/remote"
	"boringterminal/internal/testbed"
	"boringterminal/internal/testbed/sshd"
)

func init() { programs[sshd.ProxyName] = sshd.Proxy }

// A box is another machine: an instance behind a real sshd.
type box struct {
	t         testing.TB
	server    *sshd.Server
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
	sshd, ssh  string  // more lines for each config
}

func newBox(t testing.TB, near *testbed.Instance, o boxOptions) *box {
	b := &box{t: t, near: near, far: testbed.NewInstance(t), name: cmp.Or(o.name, "box")}
	b.server = sshd.New(t, b.name, b.far, sshd.Options{
		Passphrase: o.passphrase, UnknownKey: o.unknownKey, Trip: o.trip, Rate: o.rate, ServerConfig: o.sshd, ClientConfig: o.ssh,
	})
	b.dir = b.server.Dir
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

func (b *box) makeKey(name, passphrase string) { b.server.MakeKey(name, passphrase) }
func (b *box) write(name, text string)         { b.server.Write(name, text) }
func (b *box) read(name string) string         { return b.server.Read(name) }
func (b *box) sshCommand() []string            { return b.server.Command() }
func (b *box) logins() int                     { return b.server.Logins() }
func (b *box) received() int64                 { return b.server.Received() }
func (b *box) drop()                           { b.server.Drop() }
func (b *box) cut()                            { b.server.Cut() }
func (b *box) mend()                           { b.server.Mend() }
func (b *box) listed() testbed.Host            { return b.near.Host(b.name) }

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

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
