package ui

import (
	"errors"
	"strings"
	"testing"

	"boringterminal/internal/action"
	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/view"
	"boringterminal/internal/vt"
)

func TestARefusedCopyIsNotCalledCopied(t *testing.T) {
	for name, run := range map[string]func(*rig){
		"the selection":   func(r *rig) { r.chord(action.Copy) },
		"the last output": func(r *rig) { r.chord(action.CopyLastOutput) },
		"a program's":     func(r *rig) { r.Handle(client.Clipboard{Text: "text"}) },
	} {
		onBoth(t, 1, func(t *testing.T, r *rig) {
			r.host.copyErr = errors.New("too much")
			run(r)
			if r.settle(); !strings.Contains(r.text(), "|Too much|") || strings.Contains(r.text(), "Copied") {
				t.Errorf("%s: the window shows %s", name, r.text())
			}
		})
	}
}

func TestNoticesThatStayGiveWayToADialog(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.Handle(client.Notice{Text: "A problem"})
		if r.Do(action.RemoveWorktree); strings.Contains(r.text(), "A problem") {
			t.Errorf("with a dialog the window shows %s", r.text())
		}
		if r.Key(press(input.KeyEscape, 0)); !strings.Contains(r.text(), "A problem") {
			t.Errorf("after it the window shows %s", r.text())
		}
	})
}

func TestABadShellIsReportedOnceAndUntilTheSettingChanges(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		cfg := config.Default()
		r.Handle(client.Notice{ID: 1, Text: "cannot run zhs", Shell: "zhs"})
		r.Handle(client.Notice{ID: 2, Text: "cannot run zhs", Shell: "zhs"})
		for _, step := range []struct {
			shell string
			shown int
		}{{"zhs", 1}, {"zsh", 0}} {
			cfg.Shell = step.shell
			if r.all.Configure(cfg, nil); strings.Count(r.text(), "run zhs") != step.shown {
				t.Errorf("with %s the window shows %s", step.shell, r.text())
			}
		}
	})
}

func TestCopyLastOutputSaysThatItsStartIsGone(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		term := vt.New(80, 3, vt.Options{})
		_, _ = term.Write([]byte("\x1b]133;A\a$ \x1b]133;B\aseq\r\n\x1b]133;C\a1\r\n2\r\n3\r\n4\r\n\x1b[3J\x1b]133;D;0\a\x1b]133;A\a$ "))
		r.far.answer = view.New(term).Do(view.Command{Op: view.LastOutputState})
		r.chord(action.CopyLastOutput)
		r.settle()
		r.wantText("Copied only the last 2 lines")
		if strings.TrimSpace(r.host.clipboard) != "3\n4" {
			t.Errorf("copied %q", r.host.clipboard)
		}
	})
}
