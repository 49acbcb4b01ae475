package cli

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"boringterminal/internal/attention"
	"boringterminal/internal/session"
	"boringterminal/internal/wire"
)

func TestManualNamesEveryJSONField(t *testing.T) {
	page, err := os.ReadFile("../../docs/scripting.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, printed := range []any{wire.Change{}, attention.Reason{}, listedHost{}, wire.Status{}, session.ReplayResult{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(printed)) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "" && !strings.Contains(string(page), "`"+name+"`") {
				t.Errorf("docs/scripting.md lacks the field %s of %T", name, printed)
			}
		}
	}
}
