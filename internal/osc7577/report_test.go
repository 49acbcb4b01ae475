package osc7577

import (
	"encoding/base64"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"
)

const (
	token = "dummy-token-replace-me"
	head  = "pid=7:time=1795543200:"
)

var now = time.Unix(1795543200, 0)

func signed(text string) []byte { return []byte(text + signatureKey + sign(text, token)) }

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func bodyOf(sequence string) []byte {
	return []byte(strings.TrimSuffix(strings.TrimPrefix(sequence, "\x1b]7577;"), "\x1b\\"))
}

func TestTheProtocolsExamples(t *testing.T) {
	for body, report := range map[string]Report{
		"pid=74877:time=1795543200:clear=1:mac=c30603369f98fef581a4098be889175b0c74f0641e49f8b25f4326cb38f97c93": {},
		"pid=74877:time=1795543200:argv=bGF6eWdpdA==:cwd=L2hvbWUvdXNlci9zcmMvcHJvamVjdA==" +
			":mac=35cb909805c380336efd3689a125acc774a9dec8422a1d21492ebec06ca758e1": {Argv: []string{"lazygit"}, Cwd: "/home/user/src/project"},
	} {
		report.PID, report.Time = 74877, now.Unix()
		if got, ok := Parse([]byte(body), token, now); !ok || !reflect.DeepEqual(got, report) {
			t.Errorf("%s gave %+v, %t", body, got, ok)
		}
		if got, err := Format(report, token); got != "\x1b]7577;"+body+"\x1b\\" {
			t.Errorf("%+v gave %q, %v", report, got, err)
		}
	}
}

func TestIgnored(t *testing.T) {
	good := head + "argv=dmk"
	for what, body := range map[string][]byte{
		"a query":             []byte("?"),
		"no signature":        []byte(good),
		"another token":       []byte(good + signatureKey + sign(good, "other")),
		"upper case":          []byte(good + signatureKey + strings.ToUpper(sign(good, token))),
		"a pair after it":     append(signed(good), ":x=1"...),
		"a changed command":   []byte(head + "argv=cm0" + signatureKey + sign(good, token)),
		"61 seconds old":      signed("pid=7:time=1795543139:argv=dmk"),
		"61 seconds ahead":    signed("pid=7:time=1795543261:argv=dmk"),
		"no time":             signed("pid=7:argv=dmk"),
		"a time that wraps":   signed("pid=7:time=18446744075505094816:argv=dmk"),
		"no owner":            signed("time=1795543200:argv=dmk"),
		"owner 0":             signed("pid=0:time=1795543200:argv=dmk"),
		"a group for owner":   signed("pid=-7:time=1795543200:argv=dmk"),
		"an owner that wraps": signed("pid=4294967303:time=1795543200:argv=dmk"),
	} {
		if report, ok := Parse(body, token, now); ok {
			t.Errorf("%s gave %+v", what, report)
		}
	}
	if _, ok := Parse([]byte(good+signatureKey+sign(good, "")), "", now); ok {
		t.Error("a session with no token took a report that anyone can sign")
	}
}

func TestRejected(t *testing.T) {
	for _, pairs := range []string{
		"argv=dmk:oops", "argv=dmk:=1", "argv=dmk:", "argv=dmk:argv=dmk", "argv=dmk:x=1:x=1", "argv=dmk:mac=00", "argv=dmk:pid=7",
		"argv=dmk:clear=1", "x=1", "argv=", "argv=,dmk", "argv=d!k", "argv=dm\nk", "argv=dmk==", "argv=dmk," + b64("\xff"),
		"argv=dmk," + b64("a\nb"), "argv=dmk," + b64("\x7f"), "argv=dmk," + b64("\u009b"), "argv=" + b64("./vi"), "argv=" + b64("bin/vi"),
		"argv=dmk:cwd=" + b64("src"), "argv=dmk:cwd=", "argv=dmk:cwd=!", "argv=dmk:cwd=" + b64("/a\x1b"), "argv=dmk:need=cwd,env",
		"argv=dmk" + strings.Repeat(",", maxArgs), "argv=dmk," + strings.Repeat("YWFh", maxBody/4),
	} {
		if got, ok := Parse(signed(head+pairs), token, now); !ok || !reflect.DeepEqual(got, Report{PID: 7, Time: now.Unix()}) {
			t.Errorf("%.40q gave %+v, %t", pairs, got, ok)
		}
	}
}

func TestAccepted(t *testing.T) {
	for text, want := range map[string][]string{
		head + "argv=dmk": {"vi"},
		head + "argv=dmk=,,YQ:later=x:need=argv,cwd":        {"vi", "", "a"},
		head + "argv=" + b64("/a b/東") + "," + b64("$(x);"): {"/a b/東", "$(x);"},
		"argv=dmk:time=1795543140:pid=7":                    {"vi"},
		"pid=7:time=1795543260:argv=dmk":                    {"vi"},
		head + "argv=dmk" + strings.Repeat(",", maxArgs-1):  append([]string{"vi"}, make([]string, maxArgs-1)...),
	} {
		if got, ok := Parse(signed(text), token, now); !ok || !reflect.DeepEqual(got.Argv, want) {
			t.Errorf("%.60q gave %q, %t", text, got.Argv, ok)
		}
	}
}

func TestFormatSaysWhatATerminalWouldReject(t *testing.T) {
	for want, report := range map[string]Report{
		"bare name": {Argv: []string{"./vi"}},
		"word 2":    {Argv: []string{"vi", "secret\n"}},
		"absolute":  {Argv: []string{"vi"}, Cwd: "src"},
		"8 KiB":     {Argv: []string{"vi", strings.Repeat("secret", maxBody/6)}},
		"257 words": {Argv: strings.Fields(strings.Repeat("a ", maxArgs+1))},
	} {
		if _, err := Format(report, token); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTokens(t *testing.T) {
	if first := NewToken(); first == NewToken() || !regexp.MustCompile(`^[\w-]{22,64}$`).MatchString(first) {
		t.Errorf("the token is %q", first)
	}
}

// Whatever is accepted is safe to show and survives being written again, and nothing is without the token.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"argv=dmk=,YQ:cwd=Lw:need=cwd", "clear=1", "argv=Li92aQ:x"} {
		f.Add(head + seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, ok := Parse(signed(text), "another-token", now); ok {
			t.Fatal("it was taken under another token")
		}
		report, ok := Parse(signed(text), token, now)
		if !ok || len(text) > maxBody/2 { // padding may take a longer one over the limit
			return
		}
		if strings.ContainsAny(strings.Join(report.Argv, "")+report.Cwd, "\x00\n\r\x1b\x7f\u009b") {
			t.Fatalf("%+v holds a control character", report)
		}
		sequence, err := Format(report, token)
		if again, ok := Parse(bodyOf(sequence), token, now); !ok || !reflect.DeepEqual(again, report) {
			t.Fatalf("%+v came back as %+v (%v)", report, again, err)
		}
	})
}
