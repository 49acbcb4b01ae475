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

// A stop is a shell, where it opens, what is typed in it, and how it ends up.
type stop struct {
	title, folder, command string
	place                  string // a flag of open; a pane is put by the stop before it
	state, shows           string
}

var stops = []stop{
	{"", "api", "git log --oneline --graph", "", "idle", "Start the project"},
	{"dev server", "web", "./serve", "--below", "working", "Listening"},
	{"fix login", "api", "./agent login", "--beside", "working", "Run the migration?"},
	{"rate limits", "api", "./agent limits", "", "working", "Editing"},
	{"tests", "web", "make test", "", "needs-you", "Error 1"},
	{"backup", "web", "exit 0", "", "exited", ""},
	{"deploy", "infra", "./deploy", "--host", "needs-you", "Approve eu-west?"},
	{"changelog", "docs", "./agent", "--host", "needs-you", "Wrote"},
}

// seen is the stop that is looked at and left unanswered, for its ring.
const seen = 2

const hostName = "box"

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
		far := testbed.NewInstanceOf(t, path)
		furnish(t, far)
		display := testbed.NewDisplay(t, testbed.DisplayOptions{Width: int(1400 * *scale), Height: int(900 * *scale), Scale: *scale})
		picture := tour(t, in, far, display)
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

// open starts the stops' shells. The host is a second instance, reached with env in place of ssh.
func open(t testbed.T, in, far *testbed.Instance, size string) (ids []int) {
	in.Run(append([]string{"host", "add", hostName, "--install", "--", "env", "-i"}, far.Env...)...)
	t.Cleanup(func() { in.Try("host", "remove", hostName) })
	for i, s := range stops {
		args, home := []string{"--size", size, "--title", s.title}, in.Home
		switch s.place {
		case "--host":
			args, home = append(args, s.place, hostName), far.Home
		case "--below", "--beside":
			args = append(args, s.place, strconv.Itoa(ids[i-1]))
		}
		ids = append(ids, in.Open(append(args, "--cwd", filepath.Join(home, s.folder))...))
	}
	return ids
}

func tour(t testbed.T, in, far *testbed.Instance, display *testbed.Display) testbed.Picture {
	const size = "100x26"
	ids := open(t, in, far, size)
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
		in.AwaitText(ids[i], s.shows)
	}
	focus(seen)
	focus(0)
	for i, s := range stops {
		in.AwaitState(ids[i], s.state)
	}

	picture := window.Screenshot()
	testbed.Eventually(t, "a steady picture with a dot", func() bool {
		time.Sleep(300 * time.Millisecond)
		last := picture
		picture = window.Screenshot()
		return picture.Diff(last).Empty() && picture.Count(testbed.Orange) > 0
	})
	return picture
}
