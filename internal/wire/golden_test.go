package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"reflect"
	"testing"

	"boringterminal/internal/view"
)

// The files in testdata are what the first release's window and commands said to its service, and heard.
// Each packet must still be read, and written again with every field that it had.
func TestFirstReleasePackets(t *testing.T) {
	for _, client := range []string{"window", "commands"} {
		eachPacket(t, "testdata/release1-"+client+".requests", func(_ Kind, payload []byte) {
			if err := rewritten[Request](t, payload).Validate(); err != nil {
				t.Errorf("%s: %v", payload, err)
			}
		})
	}
	eachPacket(t, "testdata/release1-commands.replies", func(_ Kind, payload []byte) { rewritten[Message](t, payload) })

	frames, screens := Assembler{Limit: MaxFrame}, map[ID]*view.Screen{}
	eachPacket(t, "testdata/release1-window.replies", func(kind Kind, payload []byte) {
		if kind == KindControl {
			rewritten[Message](t, payload)
			return
		}
		frame, _, err := frames.AddData(payload)
		if again := bytes.Join(frame.Pieces(), nil); err != nil || !bytes.Equal(again, Packet(kind, payload)) {
			t.Fatalf("the frame %q became %q (%v)", payload, again, err)
		}
		if frame.First {
			screens[frame.ID] = new(view.Screen)
		}
		if err := screens[frame.ID].Apply(frame.Data); err != nil {
			t.Error(err)
		}
	})
	if got := screens[3].Lines[1].String(); got != "right" {
		t.Errorf("the right pane's second row is %q", got)
	}
}

// eachPacket checks the hellos in a file, and calls f with every other packet.
func eachPacket(t *testing.T, file string, f func(Kind, []byte)) {
	data, err := os.ReadFile(file)
	for stream := bytes.NewReader(data); err == nil; {
		var kind Kind
		var payload []byte
		switch kind, payload, err = ReadPacket(stream); {
		case err != nil:
		case kind == KindHello:
			rewritten[Hello](t, payload)
		default:
			f(kind, payload)
		}
	}
	if err != io.EOF {
		t.Fatalf("%s: %v", file, err)
	}
}

func rewritten[T Hello | Request | Message](t *testing.T, payload []byte) *T {
	value, err := Decode[T](payload)
	if err != nil {
		t.Fatalf("%s: %v", payload, err)
	}
	again, _ := json.Marshal(value)
	var old, now any
	if json.Unmarshal(payload, &old) != nil || json.Unmarshal(again, &now) != nil || !keeps(now, old) {
		t.Errorf("%s\nbecame %s", payload, again)
	}
	return value
}

// keeps reports whether the JSON value now is old, but for added fields.
func keeps(now, old any) bool {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			if field, has := fields[name]; !has || !keeps(field, value) {
				return false
			}
		}
		return fields != nil
	case []any:
		items, ok := now.([]any)
		for i := 0; ok && i < min(len(items), len(old)); i++ {
			ok = keeps(items[i], old[i])
		}
		return ok && len(items) == len(old)
	}
	return reflect.DeepEqual(now, old)
}
