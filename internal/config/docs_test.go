package config

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"boringterminal/internal/action"
)

func manualPage(t *testing.T, name string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestManualListsEverySetting(t *testing.T) {
	page := manualPage(t, "configuration.md")
	for _, s := range settings {
		if !strings.Contains(page, "`"+s.key+"`") {
			t.Errorf("docs/configuration.md lacks %s", s.key)
		}
	}
}

func TestManualListsEveryShortcut(t *testing.T) {
	linux, mac := action.NewKeymap(action.Linux), action.NewKeymap(action.Mac)
	var table strings.Builder
	for _, a := range action.All() {
		if a.ID.Number() <= 1 { // one row stands for the nine numbered sessions
			label := strings.TrimSuffix(a.Label, "…")
			fmt.Fprintf(&table, "| %s | %s | %s | `%s` |\n", label, linux.Display(a.ID), mac.Display(a.ID), a.ID)
		}
	}
	if !strings.Contains(manualPage(t, "shortcuts.md"), "---|\n"+table.String()+"\n") {
		t.Errorf("the table in docs/shortcuts.md should be:\n%s", table.String())
	}
}
