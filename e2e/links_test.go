//go:build linux

package e2e

import (
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestLinksInRealOutput(t *testing.T) {
	d := newDesk(t)
	testbed.WriteFile(t, d.Home+"/src/app.ts", "", 0o600)
	testbed.WriteFile(t, d.Home+"/my docs/plan.md", "", 0o600)
	testbed.WriteFile(t, d.Bin+"/edit", "#!/bin/sh\nxdg-open \"edit ${1#$HOME/} $2\"\n", 0o700)
	d.WriteConfig("editor = " + d.Bin + "/edit {file} {line}\n")
	broken := "https://example.test/" + strings.Repeat("x", cols-len("https://example.test/")-2)
	cases := []struct {
		text string
		col  int
		want string
	}{
		{"Update(src/app.ts)", 9, "edit src/app.ts 1"},
		{`  File "src/app.ts", line 12, in main`, 23, "edit src/app.ts 12"},
		{"src/app.ts(7,3): error", 2, "edit src/app.ts 7"},
		{"see my docs/plan.md:4 for more", 14, "edit my docs/plan.md 4"},
		{"请看src/app.ts:9的实现", 6, "edit src/app.ts 9"},
		{"it is in my docs/", 13, "file://" + d.Home + "/my%20docs"},
		{"https://example.test/7에서 확인", 3, "https://example.test/7"},
		{"['https://example.test/a','b']", 5, "https://example.test/a"},
		{"● " + broken + `\r\n  tail`, 5, broken + "tail"},
	}
	var output string
	for _, c := range cases {
		output += c.text + `\r\n`
	}
	id := d.record(output)

	var want []string
	for row, c := range cases {
		d.win.Move(d.at(c.col, row), "keydown", "ctrl", "click", "1", "keyup", "ctrl")
		want = append(want, c.want)
		d.awaitOpened(want...)
		testbed.Await(t, "the number of sessions once an editor has closed", 1, func() int { return len(d.List()) })
		d.awaitFocus(id)
		d.awaitColour(red)
	}
}
