package config

import (
	"strings"
	"testing"
)

func TestEditor(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	for value, want := range map[string]string{
		"code --goto {file}:{line}":  "code|--goto|/a b;{line}:7",
		"gvim  +{line}":              "gvim|+7|/a b;{line}",
		`"/My Apps/ed" -w {file}`:    "/My Apps/ed|-w|/a b;{line}",
		`“/My Apps/ed” '-w' # "so"`:  "/My Apps/ed|-w|/a b;{line}",
		`/My\ Apps/ed`:               "/My Apps/ed|/a b;{line}",
		`"/My Apps/ed"`:              "/My Apps/ed|/a b;{line}",
		`"/bin/ed -w {file}"`:        "/bin/ed|-w|/a b;{line}",
		`"flatpak run ed" # it's so`: "flatpak|run|ed|/a b;{line}",
		`vi -c 'b #' a#b "{file}"`:   "vi|-c|b #|a#b|/a b;{line}",
		`/o'brien/ed -w`:             "/o'brien/ed|-w|/a b;{line}",
		`~/ed`:                       "/home/ann/ed|/a b;{line}",
		`"/My Apps/ed -w`:            "config line 1: editor: a quote is not closed",
		"# none":                     "",
		"":                           "",
		"{file} +{line}":             "config line 1: editor: that would run the file; start with the editor's name",
	} {
		c, problems := Parse([]byte("editor = " + value))
		got := strings.Join(c.Editor.Command("/a b;{line}", 7), "|")
		for _, p := range problems {
			got += p.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", value, got, want)
		}
	}
}

func TestShellKeepsTheQuotesOfItsWords(t *testing.T) {
	for value, want := range map[string]string{
		`"/bin/dash" -l`:           `"/bin/dash" -l`,
		`“/My Apps/sh” "-l" # why`: `"/My Apps/sh" "-l"`,
		`sh -c 'echo # x'`:         `sh -c 'echo # x'`,
		`"/bin/dash -l"`:           "/bin/dash -l",
		`'/My Apps/sh'`:            "/My Apps/sh",
		`""`:                       "",
	} {
		if c, problems := Parse([]byte("shell = " + value)); c.Shell != want || problems != nil {
			t.Errorf("%s gives %s and %v, want %s", value, c.Shell, problems, want)
		}
	}
}
