package cli

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"boringterminal/internal/osc7501"
	"boringterminal/internal/session"
	"boringterminal/internal/testbed"
	"boringterminal/internal/vt/grid"
	"boringterminal/internal/vt/parser"
)

// TestReplaySurvivesFloods goes past the limits of docs/limits.md, and checks what is kept
// and that the terminal carries on.
func TestReplaySurvivesFloods(t *testing.T) {
	t.Parallel()
	const rows, scrollback, many = 24, 100, 20_000
	in := testbed.NewInstance(t)
	in.WriteConfig(fmt.Sprintln("scrollback =", scrollback))
	numbered := func(piece func(i int) string) string {
		var out strings.Builder
		for i := range many {
			out.WriteString(piece(i))
		}
		return out.String()
	}
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	endless := strings.Repeat("1", parser.MaxString+1)
	var zeros bytes.Buffer
	deflate := zlib.NewWriter(&zeros)
	_, _ = deflate.Write(make([]byte, 1<<20))
	_ = deflate.Close()

	type result = session.ReplayResult
	blank := func(r result) bool { return strings.Join(r.Screen, "")+r.Replies == "" }
	full := func(r result) bool { return len(r.History) == scrollback }
	for name, flood := range map[string]struct {
		input string
		holds func(result) bool
	}{
		"random bytes": {string(noise) + "\x18\x1bc", func(r result) bool { return strings.Join(r.Screen, "") == "" }},
		"OSC":          {"\x1b]9;" + endless + "\a", func(r result) bool { return blank(r) && !r.Dot() }},
		"APC":          {"\x1b_Gi=1;" + endless + "\x1b\\", blank},
		"CSI":          {"\x1b[" + strings.Repeat("0;", many) + "c", blank},
		"cluster": {"e" + strings.Repeat("\u0301", many), func(r result) bool {
			return r.Screen[0] == "e"+strings.Repeat("\u0301", grid.MaxCluster-1)
		}},
		"line": {strings.Repeat("x", 1<<20), full},
		"counts": {"x\x1b[999999999b\x1b[999999999S\x1b[999999999L\x1b[999999999@", func(r result) bool {
			return len(r.History) == rows+32+1 // a screenful, 32 more rows and a part of one
		}},
		"clusters": {numbered(func(i int) string { return string(rune(0x4e00+i)) + "\u0301" }), full},
		"links": {numbered(func(i int) string { return fmt.Sprintf("\x1b]8;;http://a/%d\ax", i) }), func(r result) bool {
			return len(r.Links) == rows*80 && r.Links[rows*80-1].URI == fmt.Sprint("http://a/", many-1)
		}},
		"records": {numbered(func(i int) string { return fmt.Sprintf("\x1b]7501;state=error:id=%d\a", i) }), func(r result) bool {
			return len(r.Records) == osc7501.MaxRecords && r.Records[0].ID == fmt.Sprint(many-osc7501.MaxRecords)
		}},
		"compressed image": {"\x1b_Gi=1,s=1,v=1,o=z;" + base64.StdEncoding.EncodeToString(zeros.Bytes()) + "\x1b\\", func(r result) bool {
			return strings.HasPrefix(r.Replies, "\x1b_Gi=1;EINVAL")
		}},
		"queries": {strings.Repeat("\x1b]7501;?\a", 4*many), func(r result) bool {
			return len(r.Replies) > 1<<20 && len(r.Replies) <= 4<<20
		}},
	} {
		var got result
		out := pipe(t, in, flood.input+"\x1b]2;alive\a", "replay", "--json")
		if err := json.Unmarshal([]byte(out), &got); err != nil || got.Title != "alive" || !flood.holds(got) {
			t.Errorf("%s: %v, got %.400s", name, err, out)
		}
	}
}
