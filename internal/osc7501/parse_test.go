package osc7501

import (
	"encoding/base64"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

var rep = strings.Repeat

var goodReports = map[string]Record{
	"state=error":                          {State: Error},
	"::stray:=7:state=idle::":              {State: Idle},
	"  state = done : app = make ":         {State: Done, App: "make"},
	"state=working:state=error":            {State: Error},
	"state=done:state=err!":                {State: Done},
	"state=done:id":                        {State: Done},
	"state=done:id=one:id=a/b.c":           {State: Done, ID: "a/b.c"},
	"state=done:id=q/r/s/t/u/v/w/x":        {State: Done, ID: "q/r/s/t/u/v/w/x"},
	"state=idle:" + rep("k", 16) + "=1":    {State: Idle},
	"state=idle:" + rep("k", 40):           {State: Idle},
	"state=idle:app=make:app=my make":      {State: Idle, App: "make"},
	"state=idle:app=make:app=a/b":          {State: Idle},
	"state=blocked:kind=auth:progress=0":   {State: Blocked, Kind: Auth, Progress: Percent{0, true}},
	"state=blocked:kind=auth:kind=captcha": {State: Blocked},
	"state=error:kind=auth:progress=80":    {State: Error},
	"state=working:progress=00042":         {State: Working, Progress: Percent{42, true}},
	"state=working:progress=101":           {State: Working},
	"state=working:progress=+9":            {State: Working},
	"state=working:progress=":              {State: Working},
	"state=done:msg=b2s:title=eg==":        {State: Done, Msg: "ok", Title: "z"},
	"state=done:msg=x:msg=b2s=":            {State: Done, Msg: "ok"},
	"state=done:msg=b2s=:msg=":             {State: Done},
	"state=done:msg=all good":              {State: Done},
	"state=done:msg=b2\r\ns=":              {State: Done, Msg: "ok"},
	"state=done:msg=" + b64("\u00a0€"):     {State: Done, Msg: "\u00a0€"},
	"state=clear:id=ci":                    {State: Clear, ID: "ci"},

	"state=working:progress=18446744073709551658": {State: Working},
	"state=done:msg=" + b64(rep("x", maxMsg)):     {State: Done, Msg: rep("x", maxMsg)},
	"state=done:title=" + b64(rep("x", maxTitle)): {State: Done, Title: rep("x", maxTitle)},
	"state=done:pad=" + rep("p", 4072) + "\n":     {State: Done},
}

var droppedReports = []string{
	"", "?", "app=make", "state=paused", "state=Done", "STATE=done", "state=\u00a0done",
	"state=done;app=make", "state=done:state=paused",
	"state=idle:" + rep("K", 17) + "=1",
	"state=idle:app=" + rep("m", 33) + "!:app=make",
	"state=done:id=", "state=done:id=/ci", "state=done:id=a//b", "state=clear:id=job#4", "state=done:id=ci/:id=ci",
	"state=done:id=" + rep("s", 33), "state=done:id=q/r/s/t/u/v/w/x/y",
	"state=done:id=" + rep(rep("a", 32)+"/", 3) + rep("d", 30),
	"state=done:title=eg=", "state=done:title=eh==", "state=done:msg=eg==eg==", "state=done:msg=Pz8_", "state=done:msg=====",
	"state=done:msg=" + b64("a\n"), "state=done:msg=" + b64("\x7f"), "state=done:msg=" + b64("\u009f"),
	"state=done:msg=" + b64("\xe2\x82"), "state=done:msg=" + b64("\xed\xa0\x80"), "state=clear:msg=x",
	"state=done:msg=" + b64(rep("x", maxMsg+1)),
	"state=done:msg=" + b64(rep("x", maxMsg+1)) + ":msg=b2s=",
	"state=done:title=" + b64(rep("x", maxTitle)) + "eA",
	"state=done:pad=" + rep("p", 4073),
}

func TestParse(t *testing.T) {
	for body, want := range goodReports {
		if got, ok := Parse([]byte(body)); !ok || got != want {
			t.Errorf("Parse(%.60q) = %+v, %v; want %+v", body, got, ok, want)
		}
	}
	for _, body := range droppedReports {
		if got, ok := Parse([]byte(body)); ok {
			t.Errorf("Parse(%.60q) = %+v; want it dropped", body, got)
		}
	}
}

var typical = []byte("state=working:id=agent/7:app=claude-code:progress=40:msg=" + b64("Reading internal/vt/parser/parser.go"))

func TestParseAllocatesOnce(t *testing.T) {
	if n := testing.AllocsPerRun(100, func() { Parse(typical) }); n > 1 {
		t.Errorf("Parse allocates %v times", n)
	}
}

func BenchmarkParse(b *testing.B) {
	b.SetBytes(int64(len(typical)))
	for b.Loop() {
		Parse(typical)
	}
}

// bodyOf strips the introducer and terminator from what Format wrote.
func bodyOf(t *testing.T, sequence string) []byte {
	t.Helper()
	body, starts := strings.CutPrefix(sequence, "\x1b]7501;")
	body, ends := strings.CutSuffix(body, "\x1b\\")
	if !starts || !ends || strings.ContainsFunc(body, unicode.IsControl) {
		t.Fatalf("%q is not one OSC 7501 sequence", sequence)
	}
	return []byte(body)
}

func TestFormatMendsText(t *testing.T) {
	sequence, err := Format(Record{State: Done, Msg: "a\nb\x1b[0m\xff", Title: "x" + rep("€", 100)})
	if err != nil {
		t.Fatal(err)
	}
	want := Record{State: Done, Msg: "a b [0m\ufffd", Title: "x" + rep("€", 63)}
	if got, ok := Parse(bodyOf(t, sequence)); !ok || got != want {
		t.Errorf("read back %+v, %v; want %+v", got, ok, want)
	}
}

func TestFormatNamesTheBadField(t *testing.T) {
	for want, r := range map[string]Record{
		"unknown state":  {State: "paused"},
		"bad id":         {State: Done, ID: "a:state=clear"},
		"bad app":        {State: Done, App: "my app"},
		"unknown kind":   {State: Blocked, Kind: "captcha"},
		"a kind goes":    {State: Done, Kind: Auth},
		"bad progress":   {State: Working, Progress: Percent{101, true}},
		"progress goes ": {State: Idle, Progress: Percent{1, true}},
	} {
		if _, err := Format(r); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Format(%+v) fails with %v; want %q", r, err, want)
		}
	}
}

// FuzzParse checks that whatever is accepted is within the limits, is plain text, and
// survives being written and read again.
func FuzzParse(f *testing.F) {
	for body := range goodReports {
		f.Add([]byte(body))
	}
	for _, body := range droppedReports {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		r, ok := Parse(body)
		if wrapped, wrappedOK := Parse([]byte(strings.ReplaceAll(string(body), "=", "\n=\r"))); wrapped != r || wrappedOK != ok {
			t.Fatalf("C0 bytes turned %+v into %+v", r, wrapped)
		}
		if !ok {
			return
		}
		text := r.ID + r.App + r.Title + r.Msg
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || len(r.Msg) > maxMsg || len(r.Title) > maxTitle {
			t.Fatalf("accepted %+v", r)
		}
		sequence, err := Format(r)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Parse(bodyOf(t, sequence)); again != r {
			t.Fatalf("%+v came back as %+v", r, again)
		}
	})
}
