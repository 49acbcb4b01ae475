//go:build linux

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestAHostFromTheWindow(t *testing.T) {
	d := newDesk(t)
	box := newBox(t, d.Instance, boxOptions{unknownKey: true})
	ssh, err := exec.LookPath("ssh")
	box.must(err)
	testbed.WriteFile(t, d.Bin+"/ssh", fmt.Sprintf("#!/bin/sh\nexec %s -F %s/ssh \"$@\"\n", ssh, box.dir), 0o700)
	testbed.WriteFile(t, d.Home+"/.ssh/config", "Host box\n", 0o600)
	testbed.WriteFile(t, box.far.Home+"/notes.txt", "", 0o600)
	d.WriteConfig("editor = sh -c 'echo \"editing $1 at $2\"; exec cat' sh {file} {line}\n")
	row := d.shell() + 1

	d.win.Key("ctrl+shift+p")
	d.win.Type("add host\nbox\n")
	d.awaitFocus(row)
	d.AwaitText(row, "fingerprint")
	d.win.Type("yes\n")
	box.await("connected")

	d.win.Key("ctrl+shift+t")
	d.win.Type("clear; echo \"~/notes.txt:7 in $HOME\"\n")
	far := row + 1
	d.awaitFocus(far)
	d.AwaitText(far, "~/notes.txt:7 in "+box.far.Home)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	box.must(err)
	url := "http://" + listener.Addr().String()
	box.must(listener.Close())
	d.win.Type("clear; echo '~/notes.txt:7'; echo " + url + "; " + printRed + "; echo\n")
	d.awaitColour(red)
	d.win.Move(d.at(3, 1), "keydown", "ctrl", "click", "1", "keyup", "ctrl")
	d.awaitOpened(url)
	if _, err := net.Listen("tcp", listener.Addr().String()); err == nil {
		t.Error("nothing listens on the link's port")
	}
	d.win.Move(d.at(3, 0), "keydown", "ctrl", "click", "1", "keyup", "ctrl")
	d.awaitFocus(far + 1)
	d.AwaitText(far+1, "editing "+box.far.Home+"/notes.txt at 7")

	const picture = "\x89PNG\r\n\x1a\npixels"
	d.display.SetSelectionData("clipboard", "image/png", []byte(picture))
	d.win.Key("ctrl+shift+v", "x")
	d.AwaitText(far+1, ".png x")
	words := strings.Fields(d.Text(far + 1))
	path := words[len(words)-2]
	if data, _ := os.ReadFile(path); string(data) != picture || !strings.HasPrefix(path, box.far.Dir) {
		t.Errorf("pasted %s, which holds %q", path, data)
	}

	box.cut()
	box.drop()
	testbed.Eventually(t, "the row to be unreachable", func() bool { return strings.Contains(d.Run("list", "--json"), `"unreachable":true`) })
	d.win.Type("lost")
	box.mend()
	testbed.Eventually(t, "keys to pass again", func() bool {
		d.win.Type("y")
		return strings.Contains(d.Try("get", fmt.Sprint(far+1)).Stdout, ".png xy")
	})
}
