package cli

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

// A replayCase is a line of testdata/*.jsonl. Only the fields in Expect are
// compared: an object by the keys given, and the screen without its trailing
// empty rows. The keys replies_match and replies_lack hold regular expressions.
type replayCase struct {
	Name, Size, Input string
	Expect            map[string]any
}

func TestReplayCases(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	files, _ := filepath.Glob("testdata/*.jsonl")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var c replayCase
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			var got map[string]any
			out := pipe(t, in, c.Input, "replay", "--json", "--size", cmp.Or(c.Size, "80x24"))
			if err := json.Unmarshal([]byte(out), &got); err != nil {
				t.Fatalf("%s: %s: %v", file, c.Name, err)
			}
			for key, want := range c.Expect {
				if value, ok := meets(got, key, want); !ok {
					t.Errorf("%s: %s: %s is %#v, want %#v", file, c.Name, key, value, want)
				}
			}
		}
	}
}

func meets(result map[string]any, key string, want any) (got any, ok bool) {
	replies, _ := result["replies"].(string)
	switch key {
	case "replies_match":
		return replies, regexp.MustCompile("(?s)^(?:" + want.(string) + ")$").MatchString(replies)
	case "replies_lack":
		return replies, !regexp.MustCompile(want.(string)).MatchString(replies)
	case "screen":
		rows, _ := result[key].([]any)
		for len(rows) > 0 && rows[len(rows)-1] == "" {
			rows = rows[:len(rows)-1]
		}
		return rows, reflect.DeepEqual(rows, want)
	}
	if fields, isObject := want.(map[string]any); isObject {
		object, _ := result[key].(map[string]any)
		for name, value := range fields {
			if !reflect.DeepEqual(object[name], value) {
				return object, false
			}
		}
		return object, true
	}
	return result[key], reflect.DeepEqual(result[key], want)
}

func TestReplayText(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	testbed.WriteFile(t, in.Home+"/recording", "one\r\ntwo\x1b]2;a\u202eb\a\x1b]9;Built\a", 0o600)
	equal(t, "output", in.Run("replay", "recording"),
		"one\ntwo\n\nstate: needs-you\nreason: notification\nmessage: Built\ntitle: a\\u202eb\n")
	equal(t, "service pid", in.ServicePid(), 0)
}
