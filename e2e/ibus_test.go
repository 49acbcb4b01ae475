//go:build linux

package e2e

import (
	"os"
	"strings"
	"testing"

	"boringterminal/internal/testbed"
)

func TestJapaneseThroughIBus(t *testing.T) {
	t.Parallel()
	in := testbed.NewInstance(t)
	display := testbed.NewDisplay(t, testbed.DisplayOptions{})
	daemon := in.StartAnthy(display)
	// The session draws nothing after "ready", so what appears is the composition.
	window := in.Launch(display, "-e", "sh", "-c", `stty raw -echo; echo "ready $XMODIFIERS"; exec cat >received`)
	in.AwaitText(in.Focused().ID, "ready @im=ibus")
	received := func() string {
		data, _ := os.ReadFile(in.Home + "/received")
		return string(data)
	}

	// The window connects in the background, and until then keys go straight
	// through. Enter commits the あ or follows the a.
	testbed.Eventually(t, "the input method", func() bool {
		before := received()
		window.Type("a\n")
		testbed.Eventually(t, "the probe", func() bool { return len(received()) >= len(before+"a\r") })
		return strings.HasSuffix(received(), "あ")
	})
	probes := received()
	since := func() string { return strings.TrimPrefix(received(), probes) }

	blank := window.Screenshot()
	awaitDrawn := func(what string, narrowest, widest int) {
		testbed.Eventually(t, what, func() bool {
			changed := window.Screenshot().Diff(blank).Size()
			return narrowest <= changed.X && changed.X <= widest && changed.Y < 30
		})
	}
	window.Type("nihongo")
	awaitDrawn("the four kana to be drawn", 60, 72)
	// Anthy commits what it last showed, so nothing if Enter comes before it has shown the conversion.
	window.Key("space")
	awaitDrawn("the three kanji to be drawn", 44, 52)
	if since() != "" {
		t.Fatalf("the shell received %q during the composition", since())
	}
	window.Key("Return", "ctrl+a")
	testbed.Await(t, "what the shell received", "日本語\x01", since)

	window.Key("Return")
	testbed.Await(t, "what the shell received", "日本語\x01\r", since)

	if _, err := os.Stat(in.Home + "/.anthy"); err != nil {
		t.Errorf("Anthy keeps its files outside the test's home: %v", err)
	}
	daemon.Stop()
	window.Type("ok\n")
	testbed.Await(t, "what the shell received without IBus", "日本語\x01\rok\r", since)
}
