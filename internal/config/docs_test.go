package config

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"boringterminal/internal/action"
)

func TestManualListsEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	var wanted []string
	for _, s := range settings {
		wanted = append(wanted, "`"+s.key+"`")
	}
	mac, linux := action.NewKeymap(action.Mac), action.NewKeymap(action.Linux)
	for _, a := range action.All() {
		if a.ID.Number() <= 1 {
			label := strings.TrimSuffix(a.Label, "…")
			wanted = append(wanted, fmt.Sprintf("| `key-%s` | %s | %s | %s |", a.ID, label, mac.Display(a.ID), linux.Display(a.ID)))
		}
	}
	for _, want := range wanted {
		if !strings.Contains(string(manual), want) {
			t.Errorf("the manual lacks %s", want)
		}
	}
}
