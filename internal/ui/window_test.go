package ui

import (
	"errors"
	"image"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"boringterminal/internal/action"
	"boringterminal/internal/attention"
	"boringterminal/internal/client"
	"boringterminal/internal/config"
	"boringterminal/internal/input"
	"boringterminal/internal/kit"
	"boringterminal/internal/kit/kittest"
	"boringterminal/internal/ui/notice"
	"boringterminal/internal/wire"
)

func press(code input.Code, mods input.Mods) input.Key { return input.Key{Code: code, Mods: mods} }

func TestIdleWindowSetsNoTimerAndSendsNothing(t *testing.T) {
	onBoth(t, 3, func(t *testing.T, r *rig) {
		r.print(1, "$ ")
		shows := r.far.shows
		if next := r.Update(); !next.IsZero() || r.far.shows != shows {
			t.Errorf("next update at %v, after %d more shows", next, r.far.shows-shows)
		}
		r.wantSent("")
	})
}

func TestSwitchWaitsBrieflyForTheFirstFrame(t *testing.T) {
	onBoth(t, 3, func(t *testing.T, r *rig) {
		r.chord(action.Session2)
		if next := r.Update(); r.Drawable() || next != time.Now().Add(50*time.Millisecond) {
			t.Errorf("drawable %v, next update at %v", r.Drawable(), next)
		}
		if r.print(2, ""); !r.Drawable() {
			t.Error("not drawable with the frame")
		}
		r.chord(action.Session3)
		if time.Sleep(time.Until(r.Update())); !r.Drawable() {
			t.Error("a session that sends no frame freezes the window")
		}
	})
}

func TestFrameFromBeforeASwitchIsDropped(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.print(1, "")
		r.chord(action.Session2)
		r.chord(action.Session1)
		r.Handle(client.Frame{Viewer: r.stage.ID(), ID: 1, Data: []byte("R\x02\x05\x00")}) // row 5 of a screen that is gone
		r.Credit(false)
		r.wantSent("")
		if text := r.text(); strings.Contains(text, "Cannot draw") {
			t.Errorf("the window shows %s", text)
		}
	})
}

func TestOnlyANewerLayoutIsLeftAlone(t *testing.T) {
	for blob, wantKept := range map[string]bool{`{"version":99}`: true, `damaged`: false} {
		far := &fakeService{windows: []byte(blob)}
		if text := launch(t, action.Linux, far, 0, 0).text(); (string(far.windows) == blob) != wantKept || !strings.Contains(text, "saved") {
			t.Errorf("%s: saved %q and showed %s", blob, far.windows, text)
		}
	}
}

func TestCredits(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.print(1, "")
		r.Handle(client.Frame{Viewer: r.stage.ID(), ID: 1})
		r.Credit(true)
		r.wantSent("1 credit")
		r.Key(press('a', 0))
		r.wantSent("1 press a, 1 credit")
		r.Credit(false)
		r.wantSent("")
	})
}

func TestReleaseFollowsItsPress(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.Key(press('a', 0))
		r.chord(action.Session2)
		for _, k := range []input.Key{{Code: 'a', Action: input.Repeat}, {Code: 'a', Action: input.Release}, {Code: '2', Action: input.Repeat}, {Code: '2', Action: input.Release}} {
			r.Key(k)
		}
		r.wantSent("1 press a, 1 release a")
	})
}

func TestHeldEnterAnswersNoDialog(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.far.sessions[0].Command = "make"
		r.settle()
		r.chord(action.CloseSession)
		r.Key(input.Key{Code: input.KeyEnter, Action: input.Repeat})
		if r.settle(); !strings.Contains(r.text(), "|Close “s1”?|") {
			t.Fatalf("the window shows %s", r.text())
		}
		r.Key(press(input.KeyEnter, 0))
		r.Key(input.Key{Code: input.KeyEnter, Action: input.Repeat})
		r.settle()
		r.wantSent("")
		if r.shown().Selected != 2 || r.system().hidden {
			t.Errorf("selected %d, window closed %v", r.shown().Selected, r.system().hidden)
		}
	})
}

func TestDropQuotesPathsInThePaneUnderThePointer(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.chord(action.Pair)
		r.settle()
		r.Pointer(kit.Pointer{Action: input.Motion, At: kittest.Middle(r.stage.Get(1).Grid)})
		r.Drop([]string{"/a/b.png", "/c d/$(e)"})
		r.wantSent("1 paste /a/b.png '/c d/$(e)' ")
	})
}

func TestDragPastTheEdgeScrollsUntilReleased(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.print(1, "")
		grid := r.stage.Get(1).Grid
		r.Pointer(kit.Pointer{Button: input.ButtonLeft, At: kittest.Middle(grid)})
		r.Pointer(kit.Pointer{Action: input.Motion, At: grid.Min.Sub(image.Pt(0, 2*r.viewport.cell.Y))})
		r.Update()
		time.Sleep(time.Until(r.Update()))
		r.Update()
		r.wantSent("1 select-begin 0, 1 select-extend 0, 1 select-extend -3, 1 select-extend -3")
		r.Pointer(kit.Pointer{Action: input.Release, Button: input.ButtonLeft})
		if next := r.Update(); !next.IsZero() {
			t.Errorf("a timer is left for %v", next)
		}
	})
}

func TestProblemsStayUntilMended(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.all.Configure(config.Parse([]byte("\nfont-sise = 9")))
		r.Handle(client.Lost{Err: errors.New("lost the service")})
		time.Sleep(time.Hour)
		for _, want := range []string{"line 2", "font-size", "|Lost the service|Reconnecting…|"} {
			if text := r.text(); !strings.Contains(text, want) {
				t.Errorf("no %q in %s", want, text)
			}
		}
		r.all.Configure(config.Default(), nil)
		r.Handle(client.Reconnected{})
		time.Sleep(notice.Time)
		if text := r.text(); text != "|+|New Session|s1|" {
			t.Errorf("the window still shows %s", text)
		}
	})
}

func TestQueryShowsInANarrowPane(t *testing.T) {
	for _, width := range []int{260, 480} {
		onBoth(t, 1, func(t *testing.T, r *rig) {
			r.chord(action.Pair)
			r.settle()
			r.Resize(image.Pt(width, 320))
			r.chord(action.Find)
			r.Key(input.Key{Text: "needle"})
			r.Update()
			if at := kittest.Find(r.Draw(), "needle"); at.Empty() || !at.In(image.Rectangle{Max: r.viewport.size}) || r.router.Dest().Field.Caret.Min.X != at.Max.X {
				t.Errorf("in %d pixels the query is at %v", width, at)
			}
		})
	}
}

func TestLongFailedCommandKeepsItsCode(t *testing.T) {
	for message, want := range map[string]string{
		"make: exit 2":                         "|make: exit 2|",
		"go test -race ./internal/...: exit 1": "|exit 1|go test -race ./internal/...|",
	} {
		onBoth(t, 2, func(t *testing.T, r *rig) {
			r.far.sessions[1].Reason = attention.Reason{Source: attention.FromCommand, Message: message}
			if r.settle(); !strings.Contains(r.text(), want) {
				t.Errorf("no %s in %s", want, r.text())
			}
		})
	}
}

func TestRowStaysLitUnderItsMenu(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		row := kittest.Middle(kittest.Find(r.Draw(), "s2"))
		r.Pointer(kit.Pointer{Button: input.ButtonRight, At: row})
		r.Pointer(kit.Pointer{Action: input.Motion, At: row.Add(image.Pt(40, 60))})
		if text := r.text(); !strings.Contains(text, "|✕|s2|") || !strings.Contains(text, "|Close Session|") {
			t.Errorf("the window shows %s", text)
		}
	})
}

func TestClickInTheTextLeavesItsGroupCollapsed(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.commands.SetGroup(1, "g")
		r.settle()
		r.chord(action.ToggleGroup)
		r.settle()
		r.Pointer(kit.Pointer{Button: input.ButtonLeft, At: kittest.Middle(r.stage.Get(1).Grid)})
		if r.settle(); !r.roster.Layout.Group("g").Collapsed {
			t.Error("the group opened")
		}
	})
}

func TestSecureInputNeedsTheKeyboard(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.far.sessions[0].Password = true
		r.settle()
		focused := r.host.secure
		r.Focus(false)
		if r.Update(); !focused || r.host.secure || r.shown().Keyboard {
			t.Errorf("secure when focused %v, and when not %v", focused, r.host.secure)
		}
	})
}

func TestSizeForIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t, action.Linux, 1)
		r.SetScale(rapid.SampledFrom([]float64{1, 1.25, 1.5, 2}).Draw(t, "scale"))
		r.viewport.chosen.Width, r.viewport.chosen.Hidden = rapid.IntRange(0, 600).Draw(t, "width"), rapid.Bool().Draw(t, "hidden")
		cols, rows := rapid.IntRange(2, 400).Draw(t, "cols"), rapid.IntRange(1, 120).Draw(t, "rows")
		r.Resize(r.viewport.sizeFor(cols, rows))
		if r.Update(); r.shown().Panes[0] != (wire.Pane{ID: 1, Cols: cols, Rows: rows}) {
			t.Fatalf("got %+v", r.shown().Panes[0])
		}
	})
}

func inBubble(t *testing.T, check func(*rapid.T)) {
	rapid.Check(t, func(t *rapid.T) { rapid.SyncTest(t, check) })
}

// Whatever is pressed, dragged, resized or closed, in any order, the window
// draws, and ends up showing sessions that exist.
func TestAnyEventsLeaveTheWindowConsistent(t *testing.T) {
	codes := []input.Code{input.KeyEnter, input.KeyEscape, input.KeyTab, input.KeyUp, input.KeyDown, 'a'}
	inBubble(t, func(t *rapid.T) {
		r := newRig(t, rapid.SampledFrom([]action.System{action.Linux, action.Mac}).Draw(t, "system"), 4)
		point := func(t *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(-5, 9).Draw(t, "x")*r.viewport.size.X/8, rapid.IntRange(-1, 12).Draw(t, "y")*r.viewport.size.Y/12)
		}
		t.Repeat(map[string]func(*rapid.T){
			"action": func(t *rapid.T) { r.Do(rapid.SampledFrom(action.All()).Draw(t, "action").ID) },
			"key":    func(t *rapid.T) { r.Key(input.Key{Code: rapid.SampledFrom(codes).Draw(t, "key"), Text: "a"}) },
			"pointer": func(t *rapid.T) {
				r.Pointer(kit.Pointer{
					Action: rapid.SampledFrom([]input.Action{input.Press, input.Release, input.Motion}).Draw(t, "what"),
					Button: input.Button(rapid.IntRange(1, 3).Draw(t, "button")), At: point(t),
				})
			},
			"resize": func(t *rapid.T) {
				r.Resize(image.Pt(rapid.IntRange(1, 900).Draw(t, "width"), rapid.IntRange(1, 600).Draw(t, "height")))
			},
			"close": func(t *rapid.T) {
				r.settle()
				_ = r.far.CloseSession(t.Context(), wire.ID(rapid.IntRange(1, 6).Draw(t, "id")))
				r.Handle(r.far.list())
			},
			"frame":  func(*rapid.T) { r.print(r.current(), "\x1b[?1002hhttps://a.test") },
			"":       func(*rapid.T) { r.Window = r.all.Front() },
			"answer": func(*rapid.T) { r.settle() },
			"block": func(t *rapid.T) {
				r.settle()
				for i := range r.far.sessions {
					r.far.sessions[i].Blocked = rapid.Bool().Draw(t, "blocked")
				}
			},
			"draw": func(*rapid.T) { r.text() },
		})
		r.settle()
		if !r.router.Expire(time.Now()).IsZero() {
			t.Fatal("keys are still held")
		}
		for _, w := range r.all.list {
			r.Window = w
			if r.far.layout.Has(r.current()) == (len(r.far.sessions) == 0) {
				t.Fatalf("session %d of %v is selected", r.current(), r.far.layout.Order())
			}
			for _, p := range r.shown().Panes {
				if !r.far.layout.Has(p.ID) || p.Cols < 2 || p.Rows < 1 {
					t.Fatalf("showing %+v of %v", p, r.far.layout.Order())
				}
			}
		}
	})
}

func TestClosingNamesJobs(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.far.sessions[0].Jobs = []string{"nvim", "make"}
		r.settle()
		r.chord(action.CloseSession)
		r.settle()
		r.wantText("|Close “s1”?|", "nvim, make.")
	})
}

func TestARowSteppedOverIsNotSeen(t *testing.T) {
	onBoth(t, 4, func(t *testing.T, r *rig) {
		seen := func(want bool) {
			t.Helper()
			if r.shown().Keyboard != want {
				t.Errorf("session %d is seen: %v", r.shown().Selected, !want)
			}
		}
		r.chord(action.NextSession)
		r.Key(press(input.KeyLeftCtrl, 0))
		r.wait(seenDelay - time.Millisecond)
		seen(false)
		r.chord(action.NextSession)
		r.wait(seenDelay - time.Millisecond)
		seen(false)
		r.wait(time.Until(r.Update()))
		seen(true)
		r.chord(action.NextSession)
		r.write("y")
		seen(true)
		r.chord(action.PreviousSession, action.Session1)
		seen(true)
	})
}

func TestResume(t *testing.T) {
	onBoth(t, 4, func(t *testing.T, r *rig) {
		for i := range 3 {
			r.far.sessions[i].Resumable = true
		}
		r.settle()
		r.wantText(r.Keymap().Display(action.Resume)+" resumes", "all 3|")
		r.chord(action.Resume)
		r.settle()
		if left := r.roster.Resumable(); len(left) != 2 || left[0].ID != 2 {
			t.Errorf("still offered: %v", left)
		}
		r.Pointer(kit.Pointer{Button: input.ButtonRight, At: kittest.Middle(kittest.Find(r.Draw(), "s2"))})
		r.Pointer(kit.Pointer{Button: input.ButtonLeft, At: kittest.Middle(kittest.Find(r.Draw(), "Resume All"))})
		r.settle()
		r.chord(action.ResumeAll)
		r.wantText("No session has anything to resume")
	})
}

func TestTitleCountsDotsWhereNoDockDoes(t *testing.T) {
	onBoth(t, 2, func(t *testing.T, r *rig) {
		r.far.sessions[1].Reason.Source = attention.FromBell
		for shown, want := range map[bool]string{true: "s1", false: "(1) s1"} {
			r.all.SetBadgeShown(shown)
			if r.settle(); r.system().chrome.Title != want {
				t.Errorf("the title is %q, want %q", r.system().chrome.Title, want)
			}
		}
	})
}

func TestFullScreenAndAFolderFromTheDock(t *testing.T) {
	onBoth(t, 1, func(t *testing.T, r *rig) {
		r.chord(action.FullScreen)
		r.OpenFolder("/srv")
		if r.settle(); !r.system().fullScreen || r.current() != 2 || r.far.opened[1].Cwd != "/srv" {
			t.Errorf("full screen %v, session %d of %+v", r.system().fullScreen, r.current(), r.far.opened)
		}
	})
}

func TestClosingASessionJustOpenedReturnsToTheOneBefore(t *testing.T) {
	for _, c := range []struct {
		actions []action.ID
		want    wire.ID
	}{
		{[]action.ID{action.NewSession}, 1},
		{[]action.ID{action.NewSession, action.GoBack, action.GoBack}, 3},
		{[]action.ID{action.NextSession}, 3},
	} {
		onBoth(t, 3, func(t *testing.T, r *rig) {
			for _, id := range append(c.actions, action.CloseSession) {
				r.Do(id)
				r.settle()
			}
			if r.current() != c.want {
				t.Errorf("after %v session %d is selected, want %d", c.actions, r.current(), c.want)
			}
		})
	}
}
