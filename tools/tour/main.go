// Command tour runs a morning's sessions in the real program on a virtual
// display, prints their states and saves a screenshot.
package main

import (
	"embed"
	"flag"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"boringterminal/internal/testbed"
)

// home holds the projects, and the scripts that stand in for agents and servers.
//
//go:embed all:home
var home embed.FS

// A stop is a shell, what is typed in it, and how it ends up.
type stop struct {
	title, folder, command string
	state, shows           string
}

var stops = []stop{
	{"", "api", "git log --oneline --graph --decorate", "idle", "Start the project"},
	{"fix login", "api", "./agent login", "needs-you", "Run the migration?"},
	{"rate limits", "api", "./agent limits", "working", "Editing"},
	{"tests", "web", "make test", "needs-you", "Error 1"},
	{"dev server", "web", "./serve", "working", "Listening"},
	{"deploy", "infra", "./deploy", "needs-you", "Approve eu-west?"},
	{"changelog", "docs", "./agent", "needs-you", "Wrote"},
	{"backup", "infra", "exit 0", "exited", ""},
}

// seen is the stop that is looked at and left unanswered, for its ring.
const seen = 5

func main() {
	binary := flag.String("binary", "build/boringterminal", "the `program` to show")
	screenshot := flag.String("screenshot", "build/tour.png", "the `file` to write")
	theme := flag.String("theme", "dark", "light or dark")
	scale := flag.Float64("scale", 1, "the display's scale")
	flag.Parse()
	testbed.Main(func(t testbed.T) {
		path, err := filepath.Abs(*binary)
		if err != nil {
			t.Fatalf("%v", err)
		}
		in := testbed.NewInstanceOf(t, path)
		in.WriteConfig("theme = " + *theme + "\n")
		furnish(t, in)
		display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: int(1400 * *scale), Height: int(900 * *scale), Scale: *scale})
		picture := tour(t, in, display)
		fmt.Print(in.Run("list"))
		if err := picture.Save(*screenshot); err != nil {
			t.Fatalf("%v", err)
		}
		fmt.Println("Screenshot:", *screenshot)
	})
}

// furnish copies the projects into the instance's home and makes them repositories.
func furnish(t testbed.T, in *testbed.Instance) {
	files, err := fs.Sub(home, "home")
	if err == nil {
		err = os.CopyFS(in.Home, files)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	setup := exec.Command("sh", "-e", ".setup")
	setup.Dir, setup.Env = in.Home, in.Env
	testbed.Output(t, setup)
}

func tour(t testbed.T, in *testbed.Instance, display *testbed.Display) testbed.Picture {
	const size = "100x24"
	var ids []int
	for _, s := range stops {
		args := []string{"--size", size, "--cwd", filepath.Join(in.Home, s.folder)}
		if s.title != "" {
			args = append(args, "--title", s.title)
		}
		ids = append(ids, in.Open(args...))
	}
	focus := func(i int) {
		in.Run("focus", strconv.Itoa(ids[i]))
		testbed.Await(t, "the focused session", ids[i], func() int { return in.Focused().ID })
	}
	window := in.Launch(display, "--size", size)
	window.Move(window.Bounds().Size().Add(image.Pt(9, 9)))
	focus(0)
	for i, s := range stops {
		in.AwaitText(ids[i], "$")
		in.Send(ids[i], s.command)
	}
	for i, s := range stops {
		in.AwaitText(ids[i], s.shows)
		in.AwaitState(ids[i], s.state)
	}
	focus(seen)
	focus(0)
	window.Type("boringterminal list\n")
	in.AwaitText(ids[0], stops[len(stops)-1].title)
	in.AwaitState(ids[0], "idle")

	picture := window.Screenshot()
	testbed.Eventually(t, "a steady picture with a dot", func() bool {
		time.Sleep(300 * time.Millisecond)
		last := picture
		picture = window.Screenshot()
		return picture.Diff(last).Empty() && picture.Count(testbed.Orange) > 0
	})
	return picture
}
