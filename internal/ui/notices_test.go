package ui

import (
	"errors"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/config"
	"boringterminal/internal/wire"
)

func TestARefusedCopyIsNotCalledCopied(t *testing.T) {
	for name, run := range map[string]func(*rig){
		"the selection":   func(r *rig) { r.Do(action.Copy) },
		"the last output": func(r *rig) { r.Do(action.CopyLastOutput) },
		"a program's":     func(r *rig) { r.Handle(wire.Clipboard{Text: "text"}) },
	} {
		r := newRig(t, action.Linux, 1)
		r.host.copyErr = errors.New("too much")
		run(r)
		if r.settle(); !strings.Contains(r.text(), "|Too much|") || strings.Contains(r.text(), "Copied") {
			t.Errorf("%s: the window shows %s", name, r.text())
		}
	}
}

func TestABadShellIsReportedOnceAndUntilTheSettingChanges(t *testing.T) {
	r, cfg := newRig(t, action.Linux, 2), config.Default()
	r.Handle(wire.Notice{ID: 1, Text: "cannot run zhs", Shell: "zhs"})
	r.Handle(wire.Notice{ID: 2, Text: "cannot run zhs", Shell: "zhs"})
	for _, step := range []struct {
		shell string
		shown int
	}{{"zhs", 1}, {"zsh", 0}} {
		cfg.Shell = step.shell
		if r.Configure(cfg, nil); strings.Count(r.text(), "run zhs") != step.shown {
			t.Errorf("with %s the window shows %s", step.shell, r.text())
		}
	}
}
