package vt

import (
	"slices"
	"strings"
	"testing"

	"boringterminal/internal/input"
)

func TestReplies(t *testing.T) {
	for input, want := range map[string]string{
		"⟦c⟦1c":                  "⟦?64;6;21;22;28;52c",
		"⟦>c⟦=c":                 "⟦>41;10;0c^P!|00000000⟫",
		"⟦>q":                    "^P>|boringterminal 1.2.3⟫",
		"⟦5n⟦2;3H⟦6n⟦?6n":        "⟦0n⟦2;3R⟦?2;3;1R",
		"⟦2;3r⟦?6h⟦2;2H⟦6n":      "⟦2;2R",
		"⟦?15n⟦?63;7n⟦?996n⟦?1n": "⟦?13n^P7!~0000⟫⟦?997;1n",
		"⟦14t⟦16t⟦18t":           "⟦4;64;48t⟦6;16;8t⟦8;4;6t",
		"⟪2;secret⟫⟦20t⟦21t⟦8;9;9t⟦18t":               "⟦8;4;6t",
		"⟦?7$p⟦?1$p⟦?9999$p⟦4$p⟦1$p":                  "⟦?7;1$y⟦?1;2$y⟦?9999;0$y⟦4;2$y⟦1;4$y",
		"⟦?1049h⟦?1049$p⟦?2027$p":                     "⟦?1049;1$y⟦?2027;1$y",
		"⟦?7s⟦?7l⟦?7r⟦?7$p":                           "⟦?7;1$y",
		"⟦2;3H⟦?1048s⟦H⟦?1048r⟦6n":                    "⟦2;3R",
		"⟦>4;2m⟦>4;1n⟦?4m":                            "⟦>4;0m",
		"⟦?0m⟦?1m⟦?2m⟦?9m":                            "⟦>0;0m⟦>1;2m⟦>2;2m",
		"⟦>4;2m⟦?1;9;4m":                              "⟦>1;2m⟦>4;2m",
		"⟦>4;2m⟦>m⟦?4m":                               "⟦>4;0m",
		"⟦>4;2m⟦>0;0m⟦>1m⟦>n⟦?4m":                     "⟦>4;2m",
		"⟪04;01;?⟫⟪011;?⟫":                            "⟪4;1;rgb:cdcd/0000/0000⟫⟪11;rgb:0000/0000/0000⟫",
		"⟦62\"p⟦?7$p":                                 "",
		"⟦?1004h⟦?1004h":                              "⟦O",
		"⟦?2048h":                                     "⟦48;4;6;64;48t",
		"⟦1;4:3;91m^P$qm⟫":                            "^P1$r0;1;4:3;91m⟫",
		"⟦2;3r^P$qr⟫⟦5 q^P$q q⟫":                      "^P1$r2;3r⟫^P1$r5 q⟫",
		"^P$qrm -rf⟫":                                 "^P0$r⟫",
		"^P+q436f;5463;6c73;zz⟫":                      "^P1+r436f=323536⟫^P1+r5463⟫^P0+r⟫^P0+r⟫",
		"⟦>1u⟦=2;2u⟦?u⟦=1;3u⟦?u⟦<9u⟦?u":               "⟦?3u⟦?2u⟦?0u",
		"⟦>1u⟦?1049h⟦?u⟦?1049l⟦?u":                    "⟦?0u⟦?1u",
		"⟦>4;2m⟦?4m⟦>4m⟦?4m":                          "⟦>4;2m⟦>4;0m",
		"⟪4;1;#f00;2;rgb:f/80/1234⟫⟪4;1;?;2;?\a":      "⟪4;1;rgb:f0f0/0000/0000\a⟪4;2;rgb:ffff/8080/1212\a",
		"⟪4;1;blue⟫⟪104;1⟫⟪4;1;?⟫":                    "⟪4;1;rgb:cdcd/0000/0000⟫",
		"⟪10;red;Dark Blue⟫⟪110⟫⟪10;?;?⟫":             "⟪10;rgb:e5e5/e5e5/e5e5⟫⟪11;rgb:0000/0000/8b8b⟫",
		"⟪10;green;Gray⟫⟪10;?;?⟫":                     "⟪10;rgb:0000/ffff/0000⟫⟪11;rgb:bebe/bebe/bebe⟫",
		"⟪11;nonsense⟫⟪11;?⟫":                         "⟪11;rgb:0000/0000/0000⟫",
		"⟪52;c;?⟫":                                    "",
		"⟪99;i=Open_tui-1.2+:p=?;⟫":                   "⟪99;i=Open_tui-1.2+:p=?;o=always:p=title,body⟫",
		"⟪99;i=" + strings.Repeat("a", 65) + ":p=?;⟫": "⟪99;i=0:p=?;o=always:p=title,body⟫",
		"⟪99;i=rm x:p=?;⟫":                            "⟪99;i=0:p=?;o=always:p=title,body⟫",
		"A⟦1mB⟦7;1;1;1;1;3*y":                         "^P7!~FEDD⟫",
	} {
		expect(t, input, string(run(6, 4, input).TakeReplies()), short.Replace(want))
	}
}

func TestChecksumsNeedTheOption(t *testing.T) {
	term := New(6, 4, Options{})
	term.send("⟦1;1;1;1;1;1*y")
	expect(t, "reply", string(term.TakeReplies()), "")
}

func TestChangesAreReportedOnlyOnRequest(t *testing.T) {
	for modes, want := range map[string]string{
		"":                  "",
		"⟦?1004;2031;2048h": "⟦I⟦?997;2n⟦48;5;7;80;56t",
	} {
		term := run(6, 4, modes)
		term.TakeReplies()
		for range 2 {
			term.SetFocused(true)
			term.SetTheme(xtermPalette, false)
			term.Resize(7, 5)
		}
		expect(t, modes, string(term.TakeReplies()), short.Replace(want))
	}
}

func TestEvents(t *testing.T) {
	for input, want := range map[string]string{
		"\a⟪0;title\a": "bell",
		"⟪9;4 tests⟫⟪9;13;x⟫⟪9;9;/tmp⟫⟪9;12⟫":          "notify 4 tests|notify 13;x",
		"⟪9;4;1;400⟫⟪9;4;3⟫⟪9;4⟫⟪9;4;7⟫":               "progress 1 100|progress 3 -1|progress 0 -1",
		"⟪777;notify;a;b;c⟫⟪777;notify;a⟫⟪777;x⟫":      "notify a: b;c|notify a",
		"⟪99;i=1:d=0;a⟫⟪99;i=1:p=body:e=1;Yg==⟫":       "notify a: b",
		"⟪99;i=1:d=0;a⟫⟪99;i=1:p=close;⟫⟪99;p=?;⟫":     "",
		"⟪99;i=1:d=0;a⟫⟪99;i=2;b⟫⟪99;i=1:p=body;c⟫":    "notify b|notify a: c",
		"⟪9;a\u009b\x7fb\xff⟫":                         "notify ab�",
		"⟪133;A⟫⟪133;A;k=s⟫⟪133;P;k=i⟫⟪133;B⟫":         "prompt",
		"⟪133;C;cmdline_url=a%20b%0Ac⟫⟪133;D;2;aid=7⟫": "start a b c|end 2 true",
		"⟪133;D⟫⟪133;D;aid=7⟫":                         "end 0 false|end 0 false",
		"⟦?2026h⟪133;A⟫⟪133;C⟫⟪133;D⟫⟦?2026l⟦?2026l":   "frame",
		"⟦?2026h⟪133;D;137⟫⟪133;A⟫":                    "frame|end 137 true|prompt",
		"⟪7501;a\r\nb⟫⟪7501;?⟫⟪7501;c\x18⟪7501;d⟦m":    "report ab",
		"⟪52;c;aGk=⟫⟪52;p;G2hp⟫⟪52;c;!⟫":               `clipboard "hi" false|clipboard "hi" true`,
		"⟪52;pc;YQ==⟫⟪52;pp0;Yg==⟫":                    `clipboard "a" false|clipboard "a" true|clipboard "b" true`,
		"⟪52;;YQ==⟫⟪52;s0;Yg==⟫":                       `clipboard "a" false|clipboard "b" false`,
		"⟪52;q;YQ==⟫⟪52;07;YQ==⟫⟪52;x;YQ==⟫":           "",
		"^c": "reset",
		"⟪9;" + strings.Repeat("x", 9<<20) + "\a⟪9;y\a": "notify y",
	} {
		var heard recorder
		New(6, 4, options(&heard)).send(input)
		expect(t, input[:min(len(input), 60)], strings.Join(heard.events, "|"), want)
	}
}

func TestNotificationChunksMayCutBase64Anywhere(t *testing.T) {
	for _, encoded := range []string{"w6l0w6k=", "w6l0w6k", "w6k=dA==w6k="} {
		for size := 1; size <= 4; size++ {
			var heard recorder
			term := New(6, 4, options(&heard))
			for _, part := range []string{"title", "body"} {
				for chunk := range slices.Chunk([]byte(encoded), size) {
					term.send("⟪99;i=1:d=0:e=1:p=" + part + ";" + string(chunk) + "⟫")
					var err error
					if term, err = Restore(term.snapshotBytes(), options(&heard)); err != nil {
						t.Fatal(err)
					}
				}
			}
			term.send("⟪99;i=1:p=icon;⟫")
			expect(t, encoded, strings.Join(heard.events, "|"), "notify été: été")
		}
	}
}

func TestMouseModesAreSavedAsTwoSettings(t *testing.T) {
	for sequences, want := range map[string][2]int{
		"⟦?1000;1006s⟦?1002;1015h⟦?1000;1006r":             {0, 0},
		"⟦?1002;1006h⟦?1003;1015s⟦?1003;1015h⟦?1003;1015r": {1002, 1006},
		"⟦?1003h⟦?1003s⟦?1000h⟦?1000s⟦?1000l⟦?1000;1003r":  {1000, 0},
		"⟦?1000s⟦?1000;1006h⟦?1000r":                       {0, 1006},
	} {
		m := run(6, 4, sequences).InputModes()
		expect(t, sequences, [2]int{int(m.MouseTracking), int(m.MouseEncoding)}, want)
	}
}

func TestTitle(t *testing.T) {
	for input, want := range map[string]string{
		"⟪2;✳ a;b\a⟪1;icon\a":                  "✳ a;b",
		"⟪0;a⟫⟦22t⟪0;b⟫⟦23t⟦23t":               "a",
		"⟪0;a⟫⟦22;2t⟪0;b⟫⟦22;1t⟦23;2t":         "a",
		"⟪0;a⟫⟦22t⟪0;b⟫⟦23;3t":                 "b",
		"⟪2;  a b  ⟫":                          "a b",
		"⟪02;a⟫":                               "a",
		"⟪00;a⟫":                               "a",
		"⟪;a⟫":                                 "a",
		"⟪0;a⟫⟦22;1t⟪0;b⟫⟦23;1t":               "b",
		"⟪2;" + strings.Repeat("界", 999) + "⟫": strings.Repeat("界", maxTitle/3),
	} {
		expect(t, input, run(6, 4, input).Title(), want)
	}
}

func TestCwd(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///a%20b%2541":         "/a b%41",
		"file://BOX.example/a":       "/a",
		"file://box/a":               "/a",
		"kitty-shell-cwd:///50%25#x": "/50%25#x",
		"file://elsewhere/a":         "/old",
		"file://box.example.evil/a":  "/old",
		"file:///a%0Ab":              "/old",
		"file:///a%zz":               "/old",
		"file://localhost":           "/old",
		"https://localhost/a":        "/old",
		"/no/scheme":                 "/old",
	} {
		expect(t, uri, run(6, 4, "⟪7;file:///old⟫⟪7;"+uri+"⟫").Cwd(), want)
	}
}

func TestCwdReportsKeepTheirHost(t *testing.T) {
	for uri, want := range map[string]CwdReport{
		"file://Elsewhere/a%20b":                    {"Elsewhere", "/a b", 2},
		"file://box.local/a":                        {"", "/a", 2},
		"file:///old":                               {"", "/old", 2},
		"file://else%1Bwhere/a":                     {"", "/old", 1},
		"file://" + strings.Repeat("h", 256) + "/a": {"", "/old", 1},
	} {
		term, err := Restore(run(6, 4, "⟪7;file:///old⟫⟪7;"+uri+"⟫").snapshotBytes(), options(nil))
		expect(t, "error", err, nil)
		expect(t, uri, term.CwdReport(), want)
	}
}

func TestResumeReportsAreDispatched(t *testing.T) {
	var bodies []string
	term := New(6, 4, Options{Resume: func(body []byte) { bodies = append(bodies, string(body)) }})
	term.send("⟪7577;pid=1:clear=1\a⟪7577;a;b⟫⟪75770;c⟫")
	expect(t, "bodies", strings.Join(bodies, "|"), "pid=1:clear=1|a;b")
	expect(t, "replies", string(term.TakeReplies()), "")
}

func TestAKilledCommandLeavesNoInputModes(t *testing.T) {
	const on = "⟪133;C⟫⟦?1;1003;1006h^=⟦>4;2m⟦>5u"
	set := input.Modes{
		AppCursor: true, AppKeypad: true, AltSendsEscape: true, AlternateScroll: true,
		ModifyOtherKeys: 2, Kitty: 5, MouseTracking: 1003, MouseEncoding: 1006,
	}
	expect(t, "exit 1", run(6, 4, on+"⟪133;D;1⟫").InputModes(), set)
	expect(t, "exit 128", run(6, 4, on+"⟪133;D;128⟫").InputModes(), run(6, 4, "").InputModes())
}
