//go:build linux

package e2e

import (
	"bytes"
	"context"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"boringterminal/internal/testbed"
)

func TestHostFromFirstLoginToRestart(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	near.Setenv("ONLY_HERE", "private")
	b := newBox(t, near, boxOptions{
		bare: true, passphrase: "open sesame", unknownKey: true,
		ssh:  "RemoteCommand false\nRequestTTY force\nSendEnv OSC7577_TOKEN",
		sshd: `ForceCommand exec fish -c "$SSH_ORIGINAL_COMMAND"`,
	})
	b.must(os.MkdirAll(b.far.Home+"/.config/fish", 0o700))
	testbed.WriteFile(t, b.far.Home+"/.config/fish/config.fish", `echo Welcome; echo Permission denied >&2; printf '\0\e[1mno line end'`, 0o600)

	// One question is answered where the command was typed, and the others in the host's row.
	adding := near.Open(append([]string{"--", "sh", "-c", `boringterminal "$@"; echo "status $?"; read -r _`, "sh"}, b.addArgs()...)...)
	b.answer("continue connecting", "yes")
	near.AwaitText(adding, "Enter passphrase")
	near.Send(adding, "open sesame")
	b.answer("Install Boring Terminal", "y")
	near.AwaitText(adding, "status 0")
	if shown := near.Text(adding) + near.Text(b.listed().ID); strings.Contains(shown, "sesame") {
		t.Errorf("the passphrase was shown: %s", shown)
	}

	id := b.open()
	near.Send(id, `echo "<$HOME|${ONLY_HERE-}>"; false`)
	near.AwaitText(id, "<"+b.far.Home+"|>")
	near.AwaitState(id, "needs-you")
	near.Send(id, "type -a boringterminal")
	near.AwaitText(id, b.installed()[0])

	if list := near.Run("list", "--json"); strings.Contains(list, `"password":true`) {
		t.Errorf("a connected host seems to ask for a password: %s", list)
	}

	near.Run("service", "upgrade")
	b.far.Run("service", "upgrade")
	b.await("connected")
	near.Send(id, "echo after-$((1+1))")
	near.AwaitText(id, "after-2")
	if n := b.logins(); n != 1 {
		t.Errorf("it logged in %d times", n)
	}

	b.must(syscall.Kill(near.ServicePid(), syscall.SIGTERM))
	testbed.Await(t, "the service's pid", 0, near.ServicePid)
	near.Open("cat")
	b.answer("Enter passphrase", "open sesame")
	b.await("connected")
	near.AwaitText(id, "after-2")

	near.Run("host", "remove", b.name)
	if sessions := b.far.List(); len(sessions) != 1 || len(b.installed()) != 1 {
		t.Errorf("the host is left with %v and %v", sessions, b.installed())
	}
}

func TestHostKeepsRunningThroughASleep(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{}).add()
	id := b.open()
	near.AwaitText(id, "$")

	b.cut()
	late := testbed.Start(t, near.Command("send", strconv.Itoa(id), "--enter", "echo re''played"))
	b.far.Send(b.far.List()[0].ID, "sh -c 'exit 7'")
	b.await("retrying")
	if s := near.Session(id); s.State != "idle" || !strings.Contains(near.Run("list", "--json"), `"unreachable":true`) {
		t.Errorf("the session shows as %+v", s)
	}
	late.Wait()
	b.mend()
	b.await("connected")
	near.AwaitState(id, "needs-you")
	near.Send(id, "echo aw''ake")
	near.AwaitText(id, "awake")
	if text := near.Text(id); strings.Contains(text, "played") {
		t.Errorf("keys were replayed: %s", text)
	}
}

func TestHostLosesNoLineToThirtyCuts(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{}).add()
	id := b.open("sh", "-c", `n=0; until [ -e "$HOME/stop" ]; do echo $((n+=1)); sleep 0.05; done; echo "end $((n+1))"; read -r _`)
	for logins := 1; logins <= 30; logins++ {
		b.drop()
		testbed.Eventually(t, "another login", func() bool {
			return near.Try("host", "connect", b.name).Code == 0 && b.logins() > logins && b.listed().State == "connected"
		})
	}
	testbed.WriteFile(t, b.far.Home+"/stop", "", 0o600)
	near.AwaitText(id, "end")
	for i, line := range strings.Split(strings.TrimSpace(near.Text(id)), "\n") {
		if strings.TrimPrefix(line, "end ") != strconv.Itoa(i+1) {
			t.Fatalf("line %d is %q", i+1, line)
		}
	}
}

func TestHostFailuresAreOneLineAndLeaveNothing(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(b *box){
		"Permission denied (publickey)": func(b *box) { b.write("user.pub", "") },
		"Host key verification failed":  func(b *box) { b.makeKey("host", ""); b.write("ssh", b.read("ssh")+"StrictHostKeyChecking yes") },
		"no build for linux-riscv64":    func(b *box) { b.standIn("uname", `[ "$1" = -s ] && echo Linux || echo riscv64`) },
		"No space left on device":       func(b *box) { b.standIn("gzip", "exec cat >/dev/full") },
		"the copy arrived damaged":      func(b *box) { b.standIn("gzip", "cat >/dev/null; echo other") },
		"it printed: Account expired":   func(b *box) { b.write("sshd", b.read("sshd")+"ForceCommand echo Account expired") },
		"--install":                     func(*box) {},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			near := testbed.NewInstance(t)
			b := newBox(t, near, boxOptions{bare: true})
			spoil(b)
			r := near.Try(b.addArgs("--install=" + strconv.FormatBool(want != "--install"))...)
			if r.Code != 1 || !strings.Contains(r.Stderr, want) || strings.Count(r.Stderr, "\n") != 1 {
				t.Errorf("host add gave %+v", r)
			}
			testbed.Eventually(t, "nothing to be left", func() bool { return len(b.installed()) == 0 && len(near.List()) == 0 })
		})
	}
}

func TestHostIsNotTriedAgainAfterARefusal(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{}).add()
	key := b.read("user.pub")
	b.write("user.pub", "")
	b.drop()
	b.await("failed")
	near.AwaitState(b.listed().ID, "needs-you")
	b.write("user.pub", key)
	near.Send(b.listed().ID, "")
	b.await("connected")
}

func TestHostIsNotTriedAgainAfterAJumpHostsRefusal(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b, jump := newBox(t, near, boxOptions{}).add(), newBox(t, near, boxOptions{name: "jump"})
	jump.write("user.pub", "")
	b.write("ssh", "ProxyCommand "+strings.Join(jump.sshCommand(), " ")+" -W %h:%p\n")
	b.drop()
	b.await("failed")
	if line := b.listed().Error; !strings.HasSuffix(line, "@jump: Permission denied (publickey).") {
		t.Errorf("it says %q", line)
	}
}

func TestInterruptingHostAddForgetsOnlyANewHost(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{passphrase: "open sesame"})
	add := func(keys string) {
		id := near.Open(append([]string{"--", "boringterminal"}, b.addArgs()...)...)
		near.AwaitText(id, "Enter passphrase")
		near.Run("send", strconv.Itoa(id), keys)
		near.AwaitState(id, "exited")
	}
	if add("\x03"); b.listed().ID != 0 {
		t.Errorf("the new host stays: %+v", b.listed())
	}
	add("open sesame\r")
	b.drop()
	b.await("retrying")
	if add("\x03"); b.listed().ID == 0 {
		t.Error("the host is forgotten")
	}
}

func TestHostFilesAndPorts(t *testing.T) {
	t.Parallel()
	b := newBox(t, testbed.NewInstance(t), boxOptions{}).add()
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Deadline)
	defer cancel()
	data := bytes.Repeat([]byte("picture\x00"), 200<<10)
	path, err := b.link().Upload(ctx, "../a b\n.png", bytes.NewReader(data), int64(len(data)))
	if got, _ := os.ReadFile(path); err != nil || !bytes.Equal(got, data) || !strings.HasSuffix(path, "/a b_.png") {
		t.Errorf("the upload is %q, of %d bytes: %v", path, len(got), err)
	}
	if _, err := b.link().Upload(ctx, "short", bytes.NewReader(data), int64(len(data))+1); err == nil {
		t.Error("half a file was uploaded")
	}
	testbed.Eventually(t, "half a file to go", func() bool { left, _ := os.ReadDir(b.far.Dir + "/uploads"); return len(left) == 1 })

	if path, folder, err := b.link().Stat(ctx, "/", "~/.profile"); path != b.far.Home+"/.profile" || folder || err != nil {
		t.Errorf("~/.profile is %q, %v, %v", path, folder, err)
	}
	if _, _, err := b.link().Stat(ctx, b.far.Home, "absent"); err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("a missing file gave %v", err)
	}

	// Both ends share one loopback here, so a server there is a clash. Package relay tests the rest.
	server, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	defer server.Close()
	if err := b.link().Forward(ctx, server.Addr().(*net.TCPAddr).Port); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a clash gave %v", err)
	}
}

func TestHostAgentOutlastsAConnection(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{ssh: "ForwardAgent yes"})
	near.Setenv("SSH_AUTH_SOCK", b.dir+"/agent")
	testbed.Start(t, exec.Command("ssh-agent", "-D", "-a", b.dir+"/agent"))
	testbed.Eventually(t, "the agent", func() bool { return exists(b.dir + "/agent") })
	id := b.add().open()
	b.drop()
	testbed.Eventually(t, "another login", func() bool { return b.logins() == 2 && b.listed().State == "connected" })
	near.Send(id, "ssh-add -l")
	near.AwaitText(id, "has no identities")
}

func TestHostIsUpgradedLiveWithConsent(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstanceOf(t, buildVersion(t, "99.0.0"))
	b := newBox(t, near, boxOptions{}).add()
	id := b.open()
	near.Send(id, "kept=yes")
	b.answer("Upgrade it to 99.0.0", "y")
	testbed.Eventually(t, "the new version", func() bool { return strings.Contains(b.far.Try("service", "status").Stdout, "99.0.0") })
	b.await("connected")
	near.Send(id, `echo "<$kept>"`)
	near.AwaitText(id, "<yes>")
	if n := b.logins(); n != 1 {
		t.Errorf("it logged in %d times", n)
	}
}

func buildVersion(t *testing.T, version string) string {
	path := testbed.TempDir(t) + "/boringterminal"
	flags := "-s -w -X boringterminal/internal/version.Version=" + version
	testbed.Output(t, exec.Command("go", "build", "-pgo=off", "-ldflags", flags, "-o", path, "boringterminal/cmd/boringterminal"))
	return path
}

func TestHostUsesAControlMasterUntilThatHangs(t *testing.T) {
	t.Parallel()
	near := testbed.NewInstance(t)
	b := newBox(t, near, boxOptions{})
	b.write("ssh", b.read("ssh")+"ControlPath "+b.dir+"/master")
	master := testbed.Start(t, exec.Command("ssh", "-F", b.dir+"/ssh", "-MN", b.name))
	t.Cleanup(master.Kill)
	testbed.Eventually(t, "the master", func() bool { return exists(b.dir + "/master") })
	if b.add(); b.logins() != 1 {
		t.Errorf("it logged in beside the master: %s", b.read("log"))
	}
	master.Signal(syscall.SIGSTOP)
	testbed.Eventually(t, "a login of its own", func() bool { return b.logins() == 2 && b.listed().State == "connected" })
}
