package config

import (
	"strings"
	"testing"
)

func TestEditor(t *testing.T) {
	for value, want := range map[string]string{
		"code --goto {file}:{line}": "code|--goto|/a b;{line}:7",
		"gvim  +{line}":             "gvim|+7|/a b;{line}",
		"":                          "",
		"{file} +{line}":            "config line 1: editor: that would run the file; start with the editor's name",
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
